package elasticsearch

import (
	"cmp"
	"container/heap"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/windhover-apm/windhover/storage"
)

// Scan implements storage.Backend.
func (b *Backend) Scan(ctx context.Context, m *storage.Model, q storage.Query) iter.Seq2[storage.Row, error] {
	return func(yield func(storage.Row, error) bool) {
		count := 0
		err := b.scan(ctx, m, q, func(row storage.Row) bool {
			count++
			return yield(row, nil) && count != q.Limit
		})
		if err != nil {
			yield(storage.Row{}, err)
		}
	}
}

func (b *Backend) scan(ctx context.Context, m *storage.Model, q storage.Query, yield func(storage.Row) bool) error {
	if q.Order == nil && m.Kind == storage.Records {
		q.Order = &storage.Order{} // in any order, the copies of a record come together
	}
	f, err := storage.NewFilter(m, q)
	if err = cmp.Or(err, b.check(ctx, m)); err != nil {
		return err
	}
	waiting := &queue{filter: f}
	// A keyed document that is written during the scan may move from one page to a later one.
	seen := map[int64]bool{}
	for h, err := range b.search(ctx, m, f) {
		if err != nil {
			return err
		}
		bound, tie := h.Sort[:len(h.Sort)-1], h.tie()
		if !waiting.release(bound, yield) {
			return nil
		}
		if m.Kind != storage.Records && q.Order != nil {
			if seen[tie] {
				continue
			}
			seen[tie] = true
		}
		entries, err := b.entriesOf(m, h)
		if err != nil {
			return fmt.Errorf("search %s: %w", m.Name, err)
		}
		for i := range entries {
			switch e := &entries[i]; {
			case !f.Match(&e.Row):
			case q.Order != nil:
				heap.Push(waiting, e)
			case !yield(e.Row):
				return nil
			}
		}
	}
	waiting.release(nil, yield)
	return nil
}

// queue holds selected rows until no document that is still to come can have a better one.
type queue struct {
	filter  *storage.Filter
	entries []*entry
	last    *entry
}

// release yields the rows that rank before the bound, or all if it is empty, and reports whether to go on.
func (q *queue) release(bound []int64, yield func(storage.Row) bool) bool {
	for len(q.entries) > 0 && (len(bound) == 0 || q.precedes(q.entries[0], bound)) {
		e, previous := heap.Pop(q).(*entry), q.last
		q.last = e
		isCopy := e.Seq != 0 && previous != nil && previous.Seq == e.Seq && previous.origin == e.origin
		if !isCopy && !yield(e.Row) {
			return false
		}
	}
	return true
}

func (q *queue) precedes(e *entry, bound []int64) bool {
	rank := []int64{e.Time}
	if column := q.filter.OrderColumn; column >= 0 {
		rank = []int64{e.Values[column].Int, e.Time}
	}
	order := slices.Compare(rank, bound)
	return order != 0 && order > 0 == q.filter.Order.Descending
}

func (q *queue) Len() int      { return len(q.entries) }
func (q *queue) Swap(i, j int) { q.entries[i], q.entries[j] = q.entries[j], q.entries[i] }
func (q *queue) Push(e any)    { q.entries = append(q.entries, e.(*entry)) }

func (q *queue) Less(i, j int) bool {
	a, b := q.entries[i], q.entries[j]
	return cmp.Or(q.filter.Compare(&a.Row, &b.Row), cmp.Compare(a.origin, b.origin), cmp.Compare(a.Seq, b.Seq)) < 0
}

func (q *queue) Pop() any {
	last := q.entries[len(q.entries)-1]
	q.entries = q.entries[:len(q.entries)-1]
	return last
}
