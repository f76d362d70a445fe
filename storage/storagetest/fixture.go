package storagetest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

// fixture is one test's backend and model.
type fixture struct {
	*testing.T
	backend storage.Backend
	model   *storage.Model
	seq     *uint64
}

// with returns the fixture for another model on the same backend.
func (f fixture) with(m *storage.Model) fixture {
	require.NoError(f, f.backend.Ensure(f.Context(), m))
	f.model = m
	return f
}

// write stores rows in whichever way the model's kind allows.
func (f fixture) write(ctx context.Context, rows ...storage.Row) error {
	if f.model.Kind != storage.Records {
		return f.backend.Update(ctx, f.model, idsOf(rows...), func(i int, _ *storage.Row) (*storage.Row, error) { return &rows[i], nil })
	}
	records := numbered(*f.seq+1, rows)
	*f.seq += uint64(len(rows))
	return f.backend.Append(ctx, f.model, 1, records)
}

func (f fixture) put(rows ...storage.Row) {
	f.Helper()
	require.NoError(f, f.write(f.Context(), rows...))
}

func (f fixture) scan(q storage.Query) []storage.Row {
	f.Helper()
	rows, err := storage.Collect(f.backend.Scan(f.Context(), f.model, q))
	require.NoError(f, err)
	return rows
}

func (f fixture) get(ids ...storage.ID) []*storage.Row {
	f.Helper()
	rows, err := f.backend.Get(f.Context(), f.model, ids)
	require.NoError(f, err)
	require.Len(f, rows, len(ids))
	return rows
}

// expect requires the query to select just the given rows, in any order.
func (f fixture) expect(q storage.Query, want ...storage.Row) {
	f.Helper()
	require.Equal(f, slices.Sorted(slices.Values(describe(want...))), slices.Sorted(slices.Values(describe(f.scan(q)...))), "query %.200v", q)
}

// describe gives rows a form that compares by content, in which an empty body equals a nil one.
func describe(rows ...storage.Row) []string {
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = fmt.Sprintf("%d %q %q", row.Time, row.Key, row.Body)
		for _, v := range row.Values {
			texts[i] += fmt.Sprintf(" %d%q", v.Int, v.Text)
		}
	}
	return texts
}

func firstRows(n int) []storage.Row {
	rows := make([]storage.Row, n)
	for i := range rows {
		rows[i] = Row(i)
	}
	return rows
}

func only(rows []storage.Row, keep func(storage.Row) bool) []storage.Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row storage.Row) bool { return !keep(row) })
}

func idsOf(rows ...storage.Row) []storage.ID {
	ids := make([]storage.ID, len(rows))
	for i, row := range rows {
		ids[i] = storage.ID{Time: row.Time, Key: row.Key}
	}
	return ids
}

func numbered(first uint64, rows []storage.Row) []storage.Record {
	records := make([]storage.Record, len(rows))
	for i, row := range rows {
		records[i] = storage.Record{Row: row, Seq: first + uint64(i)}
	}
	return records
}

// sortValues returns what the order sorts each row by.
func (f fixture) sortValues(order *storage.Order, rows []storage.Row) []int64 {
	values := make([]int64, len(rows))
	for i, row := range rows {
		if values[i] = row.Time; order.Column != "" {
			values[i] = row.Values[f.model.Column(order.Column)].Int
		}
	}
	return values
}

func where(predicates ...storage.Predicate) storage.Query { return storage.Query{Where: predicates} }

func everyOrder() []*storage.Order {
	return []*storage.Order{{}, {Descending: true}, {Column: "latency"}, {Column: "latency", Descending: true}}
}
