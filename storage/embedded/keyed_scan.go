package embedded

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/windhover-apm/windhover/storage"
)

func (s *keyedStore) scan(ctx context.Context, b binding, f *storage.Filter, yield func(storage.Row) bool) error {
	if f.Order == nil || b.Kind == storage.Series && f.OrderColumn < 0 {
		return s.walk(ctx, b, &f.Query, func(row *storage.Row) bool {
			return !f.Match(row) || yield(cloneRow(row, f.SkipBody))
		})
	}
	var rows []*storage.Row
	err := s.walk(ctx, b, &f.Query, func(row *storage.Row) bool {
		if f.Match(row) {
			rows = append(rows, new(cloneRow(row, f.SkipBody)))
		}
		if f.Limit > 0 && len(rows)/2 > f.Limit {
			slices.SortFunc(rows, f.Compare)
			rows = rows[:f.Limit]
		}
		return true
	})
	if err != nil {
		return err
	}
	slices.SortFunc(rows, f.Compare)
	for _, row := range rows {
		if !yield(*row) {
			break
		}
	}
	return nil
}

// walk visits the rows that the query's key, prefix and, for Series, times allow. Series come in
// the query's direction of time. A row is valid only during the call.
func (s *keyedStore) walk(ctx context.Context, b binding, q *storage.Query, visit func(*storage.Row) bool) error {
	prefix := rowKeys.prefix(b.Name)
	lower, upper := prefix, rowKeys.end(b.Name)
	bucketLength := len(prefix) // what the keys of one time have in common; Entities are a single bucket
	if b.Kind == storage.Series {
		bucketLength += 8
		from := max(q.From, 0)
		lower = rowKeys.numbered(b.Name, uint64(from))
		if q.To != 0 {
			upper = rowKeys.numbered(b.Name, uint64(max(q.To, from)))
		}
	}
	return withIterator(s.db, lower, upper, func(it *pebble.Iterator) error {
		var row storage.Row
		for bucket := range buckets(it, bucketLength, b.Kind, q) {
			start := slices.Concat(bucket, []byte(cmp.Or(q.Key, q.KeyPrefix)))
			for it.SeekGE(start); it.Valid() && bytes.HasPrefix(it.Key(), start); it.Next() {
				if q.Key != "" && len(it.Key()) > len(start) {
					break
				}
				if err := cmp.Or(ctx.Err(), b.decodeRow(&row, aliasString(it.Key()[bucketLength:]), it.Value())); err != nil {
					return err
				}
				if !visit(&row) {
					return nil
				}
			}
			if err := cmp.Or(it.Error(), ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// buckets yields the distinct first length bytes of the keys. The caller may move the iterator in between.
func buckets(it *pebble.Iterator, length int, kind storage.Kind, q *storage.Query) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		descending := q.Order != nil && q.Order.Descending
		var bucket []byte
		for more := descending && it.Last() || !descending && it.First(); more; {
			bucket = append(bucket[:0], it.Key()[:length]...)
			if !yield(bucket) || kind != storage.Series {
				return
			}
			if descending {
				more = it.SeekLT(bucket)
			} else {
				time := bucket[length-8:]
				binary.BigEndian.PutUint64(time, binary.BigEndian.Uint64(time)+1)
				more = it.SeekGE(bucket)
			}
		}
	}
}
