package record

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

func TestKeepsTheSlowestOfEachMinute(t *testing.T) {
	n := streamtest.New(t)
	s := New(n.Registry, n.Backend)
	n.Start()
	db := entity.Service{Name: "db", Virtual: true}
	// Latencies 0 to 199 come shuffled, over four epochs and twice each. Even ones fall in the first minute.
	for epoch := range int32(8) {
		n.Analyse(func() {
			for i := range int32(50) {
				latency := (epoch%4*50 + i) * 77 % 200
				s.Add(DatabaseStatement, db, Statement{Text: fmt.Sprint(latency), Latency: latency, Time: int64(latency%2*60_000 + latency)})
			}
			s.Add(CacheReadCommand, db, Statement{Latency: 999})
			s.Add(DatabaseStatement, entity.Service{Name: "db"}, Statement{Latency: 999})
		})
	}
	top := func(from, to int64, order Order, n int) (latencies []int32) {
		statements, err := s.Top(t.Context(), DatabaseStatement, db, calendar.Range{From: from, To: to}, order, n)
		require.NoError(t, err)
		for _, statement := range statements {
			require.Equal(t, fmt.Sprint(statement.Latency), statement.Text)
			latencies = append(latencies, statement.Latency)
		}
		return latencies
	}
	require.Equal(t, []int32{199, 198, 197}, top(0, 120_000, SlowestFirst, 3))
	require.Equal(t, []int32{199}, top(0, 120_000, SlowestFirst, 1))
	require.Equal(t, []int32{100, 101, 102}, top(0, 120_000, FastestFirst, 3))
	require.Equal(t, []int32{100}, top(0, 120_000, FastestFirst, 1))
	require.Equal(t, []int32{198, 196}, top(0, 60_000, SlowestFirst, 2))
	require.Equal(t, []int32{152, 150}, top(150, 154, SlowestFirst, 9))
	require.Len(t, top(0, 120_000, SlowestFirst, 1000), 2*Kept)
	require.Empty(t, top(0, 120_000, SlowestFirst, 0))
}

func TestEpochsMergeInAnyOrderAndAnyNumberOfTimes(t *testing.T) {
	statement := rapid.Custom(func(t *rapid.T) Statement {
		return Statement{Latency: rapid.Int32Range(0, 20).Draw(t, "latency"), SpanID: rapid.Int32Range(0, 20).Draw(t, "span")}
	})
	rapid.Check(t, func(t *rapid.T) {
		s := New(&stream.Registry{}, nil)
		var all []Statement
		var deltas []storage.Row
		for _, epoch := range rapid.SliceOfN(rapid.SliceOfN(statement, 30, 120), 1, 4).Draw(t, "epochs") {
			for i, each := range epoch {
				s.Add(DatabaseStatement, entity.Service{Name: " "[:i%2]}, each) // two names with one ID
			}
			all = append(all, epoch...)
			before := len(deltas)
			s.Drain(func(_ *stream.Table, row storage.Row) { deltas = append(deltas, row) })
			require.Len(t, deltas, before+1)
		}
		var row *storage.Row
		for _, delta := range rapid.Permutation(slices.Repeat(deltas, 2)).Draw(t, "order") {
			var err error
			row, err = merge(row, delta, stream.Epoch{})
			require.NoError(t, err)
		}
		require.Equal(t, rowOf(storage.ID{Key: row.Key}, all), row)
	})
}

func TestLookup(t *testing.T) {
	kind, ok := Lookup("top_n_cache_write_command")
	require.True(t, ok)
	require.Equal(t, CacheWriteCommand, kind)
	_, ok = Lookup("service_cpm")
	require.False(t, ok)
}
