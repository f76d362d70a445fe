package storagetest

import (
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

func testConditions(f fixture) {
	f.expect(storage.Query{})
	rows := firstRows(60)
	f.put(rows...)
	check := func(q storage.Query, keep func(storage.Row) bool) { f.expect(q, only(rows, keep)...) }
	check(storage.Query{From: epoch + 3000, To: epoch + 5000}, func(r storage.Row) bool { return r.Time == epoch+3000 || r.Time == epoch+4000 })
	check(storage.Query{From: epoch + 49_000}, func(r storage.Row) bool { return r.Time == epoch+49_000 })
	check(storage.Query{From: -1, To: epoch + 1}, func(r storage.Row) bool { return r.Time == epoch })
	check(where(storage.IntIs("latency", storage.AtLeast, 5)), func(r storage.Row) bool { return r.Values[2].Int >= 5 })
	check(where(storage.IntIs("latency", storage.AtMost, 1)), func(r storage.Row) bool { return r.Values[2].Int <= 1 })
	f.expect(where(storage.TextIs("service", "service-1"), storage.IntIs("latency", storage.Equal, 3)), rows[10], rows[31], rows[52])
	f.expect(where(storage.TextIs("id", "id-5")), rows[5])
	f.expect(where(storage.TextIs("service", "service")))
	f.expect(where(storage.TextIs("service", "Service-1")))
	f.expect(storage.Query{Key: "key-1"}, rows[1])
	f.expect(storage.Query{Key: "key-1", From: epoch + 1001})
	f.expect(storage.Query{From: epoch + 5000, To: epoch + 3000})
	f.expect(storage.Query{To: -1})
	require.Len(f, f.scan(storage.Query{Limit: 7}), 7)
	require.Len(f, f.scan(storage.Query{Limit: -1}), len(rows))

	slim := f.scan(storage.Query{Key: "key-1", SkipBody: true})
	require.Len(f, slim, 1)
	slim[0].Body = rows[1].Body
	require.Equal(f, describe(rows[1]), describe(slim...))
}

func testPaging(f fixture) {
	rows := firstRows(1200)
	for batch := range slices.Chunk(rows, 70) {
		f.put(batch...)
	}
	for _, order := range everyOrder() {
		f.expect(storage.Query{Order: order}, rows...)
		all, want := f.scan(storage.Query{Order: order}), f.sortValues(order, rows)
		if slices.Sort(want); order.Descending {
			slices.Reverse(want)
		}
		require.Equal(f, want, f.sortValues(order, all))
		for _, limit := range []int{1, 2, 20, 40, 171, 172, 1199, 1200, 5000} {
			page := f.scan(storage.Query{Order: order, Limit: limit})
			require.Equal(f, describe(all[:min(limit, len(all))]...), describe(page...), "order %+v, limit %d", order, limit)
		}
	}
}

// testLargeScan goes past the 10,000 rows at which search engines stop by default.
func testLargeScan(f fixture) {
	rows := firstRows(12_000)
	f.put(rows...)
	f.expect(storage.Query{}, rows...)
	f.expect(storage.Query{Order: &storage.Order{Column: "latency"}}, rows...)
	require.Len(f, f.scan(storage.Query{Limit: 11_000}), 11_000)
}

func testEarlyStop(f fixture) {
	rows := firstRows(300)
	f.put(rows...)
	for i, order := range append(everyOrder(), nil) {
		scan := f.backend.Scan(f.Context(), f.model, storage.Query{Order: order})
		for _, err := range scan {
			require.NoError(f, err)
			// A scan holds nothing that other calls wait for.
			rows = append(rows, Row(300+i))
			f.put(rows[300+i])
			break
		}
		f.expect(storage.Query{Order: order}, rows...)
	}
}
