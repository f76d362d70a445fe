package storagetest

import (
	"errors"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/windhover-apm/windhover/storage"
)

func testUpdate(f fixture) {
	rows := firstRows(4)
	f.put(rows[2], rows[0])
	changed := Row(2)
	changed.Body, changed.Values[2].Int = []byte("changed"), 99
	seen := make([][]string, len(rows))
	require.NoError(f, f.backend.Update(f.Context(), f.model, idsOf(rows...), func(i int, stored *storage.Row) (*storage.Row, error) {
		if stored != nil {
			seen[i] = describe(*stored)
		}
		return []*storage.Row{nil, nil, &changed, &rows[3]}[i], nil
	}))
	require.Equal(f, [][]string{describe(rows[0]), nil, describe(rows[2]), nil}, seen)

	got := f.get(idsOf(rows[3], rows[1], rows[2], rows[0], rows[3])...)
	require.Nil(f, got[1])
	require.Equal(f, describe(rows[3], changed, rows[0], rows[3]), describe(*got[0], *got[2], *got[3], *got[4]))
	f.expect(where(storage.IntIs("latency", storage.Equal, 99)), changed)
	f.expect(where(storage.IntIs("latency", storage.Equal, 2)))
	f.put()
	f.get()
}

func testIdentity(f fixture) {
	early, late := Row(0), Row(0)
	late.Time += 3 * day
	f.put(early)
	f.put(late)
	got := *f.get(idsOf(early)...)[0]
	if f.model.Kind == storage.Series {
		f.expect(storage.Query{}, early, late)
		require.Equal(f, describe(early), describe(got))
	} else {
		f.expect(storage.Query{}, late)
		f.expect(storage.Query{To: late.Time})
		require.Equal(f, describe(late), describe(got))
	}
}

func testFailedUpdate(f fixture) {
	row, failure := Row(0), errors.New("refused")
	f.put(row)
	err := f.backend.Update(f.Context(), f.model, idsOf(row), func(int, *storage.Row) (*storage.Row, error) { return nil, failure })
	require.ErrorIs(f, err, failure)
	f.expect(storage.Query{}, row)
	f.put(row)
}

func testConcurrentUpdate(f fixture) {
	const writers, rounds = 4, 10
	rows := firstRows(5)
	var group errgroup.Group
	for range writers {
		group.Go(func() error {
			next := Row(0) // reused, as the contract allows
			for range rounds {
				err := f.backend.Update(f.Context(), f.model, idsOf(rows...), func(i int, stored *storage.Row) (*storage.Row, error) {
					next.Time, next.Key, next.Values[2].Int = rows[i].Time, rows[i].Key, int64(i)
					if stored != nil {
						next.Values[2].Int += stored.Values[2].Int
					}
					return &next, nil
				})
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(f, group.Wait())
	for i, row := range f.get(idsOf(rows...)...) {
		require.Equal(f, int64(i*writers*rounds), row.Values[2].Int)
	}
}

func testDelete(f fixture) {
	rows := firstRows(4)
	f.put(rows[:3]...)
	require.NoError(f, f.backend.Delete(f.Context(), f.model, idsOf(rows[1], rows[3])))
	require.NoError(f, f.backend.Delete(f.Context(), f.model, nil))
	f.expect(storage.Query{}, rows[0], rows[2])
	require.Nil(f, f.get(idsOf(rows[1])...)[0])
	f.put(rows[1])
	f.expect(storage.Query{}, rows[:3]...)
}

func testKeyPrefix(f fixture) {
	long := strings.Repeat("é", 20_000)
	keys := []string{"a", "a.", "a.b", "a*", "ab", "A.b", "b", long, long + "a", long + "b"}
	var rows []storage.Row
	for i, key := range slices.Concat(keys, keys[2:7]) {
		row := Row(i / len(keys))
		if row.Key = key; f.model.Kind == storage.Series || i < len(keys) {
			rows = append(rows, row)
		}
	}
	f.put(rows...)
	for _, prefix := range append(keys, "c", "é") {
		for _, order := range append(everyOrder(), nil) {
			f.expect(storage.Query{KeyPrefix: prefix, Order: order}, only(rows, func(r storage.Row) bool { return strings.HasPrefix(r.Key, prefix) })...)
		}
	}
	f.expect(storage.Query{Key: "b", KeyPrefix: "a"})
}
