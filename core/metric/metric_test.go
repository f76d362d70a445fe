package metric

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

var (
	latency = agg.Metric{Name: "latency", Scope: entity.ScopeService, Function: agg.FuncLongAvg}
	size    = agg.Metric{Name: "size", Scope: entity.ScopeService, Function: agg.FuncLongAvg}
	shop    = entity.Entity{Scope: entity.ScopeService, Service: entity.Service{Name: "shop"}}
)

func sample(table agg.Table, e entity.Entity, at time.Time, value int64) {
	row := table.Row(e, at.UnixMilli())
	if row.States[0] == nil {
		row.States[0] = new(agg.LongAvg)
	}
	row.States[0].(*agg.LongAvg).Add(value)
}

func series(t *testing.T, s *Store, m agg.Metric, step calendar.Step, start, end string) (values []any) {
	r, err := s.calendar.ParseRange(step, start, end)
	require.NoError(t, err)
	results, err := s.Series(t.Context(), m, shop, r)
	require.NoError(t, err)
	for _, result := range results {
		if result == nil {
			values = append(values, nil)
		} else {
			values = append(values, int(result.Value))
		}
	}
	return values
}

func TestRollUpsMergeStatesInTheCalendarsZone(t *testing.T) {
	n := streamtest.New(t)
	n.Calendar.Zone = time.FixedZone("", 5*3600+1800)
	s := New(n.Registry, n.Backend, n.Calendar, []calendar.Step{calendar.Hour, calendar.Day})
	latencies, sizes := s.NewTable([]agg.Metric{latency}), s.NewTable([]agg.Metric{size})
	n.Start()
	at := func(hour, minute int) time.Time { return time.Date(2026, 1, 15, hour, minute, 30, 0, n.Calendar.Zone) }

	n.Analyse(func() {
		sample(latencies, shop, at(9, 57), 10)
		sample(latencies, shop, at(9, 59), 100)
		sample(latencies, shop, at(10, 0), 279)
		sample(sizes, shop, at(9, 58), 7)
	})
	n.Analyse(func() { sample(latencies, shop, at(9, 57), 11) }) // late

	require.Equal(t, []any{10, nil, 100, 279}, series(t, s, latency, calendar.Minute, "2026-01-15 0957", "2026-01-15 1000"))
	require.Equal(t, []any{40, 279}, series(t, s, latency, calendar.Hour, "2026-01-15 09", "2026-01-15 10"))
	require.Equal(t, []any{nil, 100}, series(t, s, latency, calendar.Day, "2026-01-14", "2026-01-15"))
	require.Equal(t, []any{7, nil}, series(t, s, size, calendar.Hour, "2026-01-15 09", "2026-01-15 10"))

	redefined := latency
	redefined.Function = agg.FuncMax
	require.Equal(t, []any{nil}, series(t, s, redefined, calendar.Day, "2026-01-15", "2026-01-15"))
}

func TestAStepThatIsNotKeptIsAnError(t *testing.T) {
	n := streamtest.New(t)
	s := New(n.Registry, n.Backend, n.Calendar, []calendar.Step{calendar.Hour})
	_, err := s.Series(t.Context(), latency, shop, calendar.Range{Step: calendar.Day})
	require.ErrorContains(t, err, "downsampling")
}

func TestDeltasMergeOnceInAnyInterleaving(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var row *storage.Row
		var sent [3]uint64
		want := map[string]int64{}
		for range rapid.IntRange(1, 30).Draw(t, "deliveries") {
			origin := rapid.IntRange(0, len(sent)-1).Draw(t, "origin")
			number := rapid.Uint64Range(1, sent[origin]+1).Draw(t, "epoch")
			name, sum := fmt.Sprint("m", number%3), agg.Sum{}
			sum.Add(int64(number))
			if number > sent[origin] {
				sent[origin] = number
				want[name] += int64(number)
			}
			delta := storage.Row{Values: make([]storage.Value, 2), Body: field{[]byte(name), agg.FuncSum, sum.Encode(nil)}.append(nil)}
			merged, err := new(Store).mergeDelta(row, delta, stream.Epoch{Origin: uint64(origin), Number: number})
			require.NoError(t, err)
			if merged != nil {
				row = merged
			}
		}
		for name, total := range want {
			result, _, err := reader{metric: agg.Metric{Name: name, Function: agg.FuncSum}, state: new(agg.Sum)}.result(*row)
			require.NoError(t, err)
			require.Equal(t, total, result.Value, name)
		}
	})
}

func FuzzStoredRow(f *testing.F) {
	fields := field{[]byte("m"), agg.FuncCount, []byte{1}}.append(nil)
	f.Add(append(beginBody(nil, nil, stream.Epoch{Origin: 1, Number: 1}), fields...))
	f.Fuzz(func(t *testing.T, body []byte) {
		values, epoch := make([]storage.Value, 2), stream.Epoch{Origin: 2, Number: 1}
		delta := storage.Row{Values: values, Body: fields}
		if merged, err := new(Store).mergeDelta(&storage.Row{Values: values, Body: body}, delta, epoch); err == nil && merged != nil {
			again, err := new(Store).mergeDelta(merged, delta, epoch)
			require.NoError(t, err)
			require.Nil(t, again)
		}
	})
}
