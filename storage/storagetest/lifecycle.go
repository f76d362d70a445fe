package storagetest

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

func testOddValues(f fixture) {
	long := strings.Repeat("long", 20_000)
	texts := []string{"\x00", "a\x00", "a\x00b", "a", "A", " a ", `"/\?#%*,`, "..", "_id", "服务\U0010FFFF", "line\n", long, long + "1", long + "2"}
	numbers := []int64{math.MinInt64, math.MaxInt64, 0, -1, 1<<53 + 1, 1 << 53, math.MaxInt64 - 1}
	var rows []storage.Row
	for i, text := range texts {
		rows = append(rows, storage.Row{
			Time: epoch, Key: text, Body: []byte{0, 0xff, byte(i)},
			Values: []storage.Value{{Text: text}, {Text: text}, {Int: numbers[i%len(numbers)]}, {}},
		})
	}
	empty := storage.Row{Values: make([]storage.Value, 4)}
	large := Row(1)
	large.Body = []byte(strings.Repeat(long, 30))
	all := append(slices.Clone(rows), empty, large)
	f.put(all...)

	f.expect(storage.Query{}, all...)
	f.expect(where(storage.TextIs("service", "")), empty)
	for _, row := range rows {
		f.expect(storage.Query{Key: row.Key}, row)
		f.expect(where(storage.TextIs("service", row.Key)), row)
		f.expect(where(storage.TextIs("id", row.Key)), row)
	}
	for _, n := range numbers {
		f.expect(where(storage.IntIs("latency", storage.Equal, n)), only(all, func(r storage.Row) bool { return r.Values[2].Int == n })...)
	}
	for descending, want := range map[bool]int64{false: math.MinInt64, true: math.MaxInt64} {
		order := &storage.Order{Column: "latency", Descending: descending}
		require.Equal(f, []int64{want, want}, f.sortValues(order, f.scan(storage.Query{Order: order, Limit: 2})))
	}
}

func testOwnership(f fixture) {
	given := firstRows(600)
	f.put(given...)
	for _, row := range given {
		clear(row.Body)
		clear(row.Values)
	}
	kept := f.scan(storage.Query{Key: "key-1"})
	f.put(Row(600))
	f.expect(storage.Query{}, firstRows(601)...)
	require.Equal(f, describe(Row(1)), describe(kept...))
}

func testSeparateModels(f fixture) {
	m := Model(f.model.Kind)
	m.Name += "_2"
	other := f.with(m)
	other.seq = new(uint64)
	f.put(Row(0))
	other.put(Row(1))
	require.NoError(f, f.backend.Ensure(f.Context(), f.model, m))
	f.expect(storage.Query{}, Row(0))
	require.NoError(f, f.backend.Expire(f.Context(), f.model, epoch+9*day))
	f.expect(storage.Query{})
	other.expect(storage.Query{}, Row(1))
}

func testAddedColumns(f fixture) {
	f.put(Row(0))
	m := Model(f.model.Kind)
	m.Columns = slices.Concat([]storage.Column{{Name: "zone", Type: storage.Text}}, m.Columns, []storage.Column{{Name: "size", Type: storage.Int}})
	f = f.with(m)
	old, young := Row(0), Row(1)
	old.Values = slices.Concat([]storage.Value{{}}, old.Values, []storage.Value{{}})
	young.Values = slices.Concat([]storage.Value{{Text: "west"}}, young.Values, []storage.Value{{Int: -5}})
	f.put(young)

	f.expect(storage.Query{}, old, young)
	f.expect(where(storage.TextIs("zone", "")), old)
	f.expect(where(storage.TextIs("zone", "west")), young)
	f.expect(where(storage.TextIs("service", "service-0")), old)
	f.expect(where(storage.IntIs("size", storage.AtLeast, 0)), old)
	f.expect(where(storage.IntIs("size", storage.AtMost, -1)), young)
	require.Equal(f, describe(young, old), describe(f.scan(storage.Query{Order: &storage.Order{Column: "size"}})...))
	require.Equal(f, describe(old, young), describe(f.scan(storage.Query{Order: &storage.Order{Column: "size", Descending: true}})...))
	if m.Kind != storage.Records {
		require.Equal(f, describe(old), describe(*f.get(idsOf(old)...)[0]))
	}
}

func testExpire(f fixture) {
	const before = epoch + day/2
	rows := firstRows(6)
	for i, age := range []int64{5 * day, day + 1, 1, 0, -1, -2 * day} {
		rows[i].Time = before - age
	}
	require.NoError(f, f.backend.Expire(f.Context(), f.model, before))
	f.put(rows...)
	require.NoError(f, f.backend.Expire(f.Context(), f.model, 0))
	f.expect(storage.Query{}, rows...)

	require.NoError(f, f.backend.Expire(f.Context(), f.model, before))
	f.expect(storage.Query{From: before}, rows[3:]...)
	f.expect(storage.Query{To: before - day})
	if f.model.Kind == storage.Entities {
		f.expect(storage.Query{To: before})
	}
	f.put(rows[0])
	f.expect(storage.Query{To: before - day}, rows[0])
}

func testCancelledContext(f fixture) {
	f.put(firstRows(3)...)
	ctx, cancel := context.WithCancel(f.Context())
	cancel()
	_, err := storage.Collect(f.backend.Scan(ctx, f.model, storage.Query{}))
	require.ErrorIs(f, err, context.Canceled)
	require.ErrorIs(f, f.write(ctx, Row(3)), context.Canceled)
	require.ErrorIs(f, f.backend.Expire(ctx, f.model, 1), context.Canceled)
	if f.model.Kind != storage.Records {
		_, err = f.backend.Get(ctx, f.model, idsOf(Row(0)))
		require.ErrorIs(f, err, context.Canceled)
		require.ErrorIs(f, f.backend.Delete(ctx, f.model, idsOf(Row(0))), context.Canceled)
	}

	// A scan that is cancelled midway may finish, but must not pass off a part as the whole.
	ctx, cancel = context.WithCancel(f.Context())
	defer cancel()
	count := 0
	for _, err = range f.backend.Scan(ctx, f.model, storage.Query{To: Row(3).Time}) {
		cancel()
		count++
	}
	if err == nil {
		require.Equal(f, 3, count)
	} else {
		require.ErrorIs(f, err, context.Canceled)
	}
}

func testMisuse(f fixture) {
	for _, q := range []storage.Query{
		where(storage.TextIs("missing", "")),
		where(storage.IntIs("service", storage.AtLeast, 1)),
		{Order: &storage.Order{Column: "service"}},
	} {
		_, err := storage.Collect(f.backend.Scan(f.Context(), f.model, q))
		require.Error(f, err, "query %v", q)
	}
	require.ErrorContains(f, f.backend.Ensure(f.Context(), &storage.Model{Name: "../up", Kind: f.model.Kind}), "../up")
	require.ErrorContains(f, f.write(f.Context(), storage.Row{Key: "short"}), "0 values for 4 columns")
	negative := Row(0)
	negative.Time = -1
	require.ErrorContains(f, f.write(f.Context(), negative), "negative time")
	if f.model.Kind == storage.Records {
		require.Error(f, f.backend.Delete(f.Context(), f.model, idsOf(Row(0))))
	} else {
		require.Error(f, f.backend.Append(f.Context(), f.model, 1, numbered(1, firstRows(1))))
	}
	f.expect(storage.Query{})
}
