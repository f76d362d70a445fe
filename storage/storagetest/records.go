package storagetest

import (
	"math"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/windhover-apm/windhover/storage"
)

func testRepeatedAppend(f fixture) {
	rows := firstRows(10)
	records := numbered(1, rows)
	records[9].Seq = math.MaxUint64
	for _, cut := range [][2]int{{0, 0}, {0, 4}, {0, 4}, {0, 2}, {2, 7}, {0, 10}, {9, 10}} {
		require.NoError(f, f.backend.Append(f.Context(), f.model, math.MaxUint64, records[cut[0]:cut[1]]))
	}
	f.expect(storage.Query{}, rows...)

	// Equal content under another origin is another record.
	require.NoError(f, f.backend.Append(f.Context(), f.model, 0, records[:1]))
	f.expect(storage.Query{Key: rows[0].Key}, rows[0], rows[0])
}

func testConcurrentAppend(f fixture) {
	const origins, batch = 4, 5
	rows := firstRows(origins * 20 * batch)
	var group errgroup.Group
	for origin, own := range slices.Collect(slices.Chunk(rows, len(rows)/origins)) {
		group.Go(func() error {
			for records := range slices.Chunk(numbered(1, own), batch) {
				if err := f.backend.Append(f.Context(), f.model, uint64(origin), records); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for range 20 {
		seen := describe(f.scan(storage.Query{})...)
		require.Len(f, slices.Compact(slices.Sorted(slices.Values(seen))), len(seen), "a row was seen twice")
	}
	require.NoError(f, group.Wait())
	f.expect(storage.Query{}, rows...)
}

func testTerms(f fixture) {
	long := strings.Repeat("x", 40_000)
	rows := firstRows(8)
	for i, body := range []string{"a=1 b=2 a=1", "a=2 b=1", "ab=c", "a=bc", "A=1 empty=", "long=" + long + "1", "long=" + long + "2 " + long + "=k", "a=b=c"} {
		rows[i].Body = []byte(body)
	}
	f.put(rows...)
	terms := func(pairs ...string) (q storage.Query) {
		for pair := range slices.Chunk(pairs, 2) {
			q.Terms = append(q.Terms, storage.Term{Key: pair[0], Value: pair[1]})
		}
		return q
	}
	f.expect(terms("a", "1"), rows[0])
	f.expect(terms("a", "1", "b", "2", "a", "1"), rows[0])
	f.expect(terms("a", "1", "b", "1"))
	f.expect(terms("ab", "c"), rows[2])
	f.expect(terms("empty", ""), rows[4])
	f.expect(terms("long", long+"1"), rows[5])
	f.expect(terms("long", long))
	f.expect(terms(long, "k"), rows[6])
	f.expect(terms("a", "b=c"), rows[7])
	f.expect(terms("a=b", "c"))

	q := terms("a", "2")
	q.SkipBody = true
	require.Equal(f, idsOf(rows[1]), idsOf(f.scan(q)...))
}
