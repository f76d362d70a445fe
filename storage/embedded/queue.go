package embedded

import (
	"container/heap"
	"slices"
)

// rank is a place in the order of a search. The least comes first.
type rank [4]int64

func (r *rank) compare(other *rank) int { return slices.Compare(r[:], other[:]) }

type ranked[T any] struct {
	rank rank
	item T
}

// queue hands out the item of least rank first.
type queue[T any] []ranked[T]

func (q *queue[T]) add(r rank, item T) {
	*q = append(*q, ranked[T]{r, item})
	heap.Fix(q, q.Len()-1) // heap.Push would allocate
}

func (q *queue[T]) take() T {
	first := (*q)[0].item
	heap.Pop(q)
	return first
}

// keep drops all but the first n items, and returns the rank of the last one kept.
func (q *queue[T]) keep(n int) rank {
	slices.SortFunc(*q, func(a, b ranked[T]) int { return a.rank.compare(&b.rank) })
	*q = (*q)[:n]
	return (*q)[n-1].rank
}

func (q *queue[T]) Len() int           { return len(*q) }
func (q *queue[T]) Less(i, j int) bool { return (*q)[i].rank.compare(&(*q)[j].rank) < 0 }
func (q *queue[T]) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue[T]) Push(any)           { panic("queue: use add") }

func (q *queue[T]) Pop() any {
	*q = (*q)[:len(*q)-1]
	return nil
}
