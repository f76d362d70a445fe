package mqe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

// order is the sign that a comparison is multiplied by.
type order int

const (
	ascending  order = 1
	descending order = -1
)

func (o order) numbers(a, b float64) int { return int(o) * cmp.Compare(a, b) }

// sortedBy sorts stably, and computes each item's key only once.
func sortedBy[T, K any](items []T, key func(T) K, compare func(a, b K) int) []T {
	type keyed struct {
		item T
		key  K
	}
	all := make([]keyed, len(items))
	for i, item := range items {
		all[i] = keyed{item, key(item)}
	}
	slices.SortStableFunc(all, func(a, b keyed) int { return compare(a.key, b.key) })
	for i := range all {
		items[i] = all[i].item
	}
	return items
}

// sortValues compiles sort_values(x, limit, order, reducer), whose reducer is avg unless given.
func sortValues(args *arguments) evaluator {
	x, limit, direction, r := args.expression(), args.integer(0), args.order(), reducer("avg")
	if args.more() {
		r = reducer(args.word("avg", "sum", "count", "max", "min", "latest"))
	}
	return x.then(func(x Result) (Result, error) {
		if x.labeled {
			rank := func(s Series) float64 { return r.apply(s.Values).Number }
			x.Series = sortedBy(x.Series, rank, direction.numbers)[:min(limit, len(x.Series))]
		}
		return x, nil
	})
}

// sortLabelValues compiles sort_label_values(x, order, name, ...).
func sortLabelValues(args *arguments) evaluator {
	x, direction, names := args.expression(), args.order(), args.labelNames()
	compare := func(a, b []agg.Label) int {
		return int(direction) * slices.CompareFunc(a, b, func(a, b agg.Label) int { return strings.Compare(a.Value, b.Value) })
	}
	return x.then(func(x Result) (Result, error) {
		x.Series = sortedBy(x.Series, func(s Series) []agg.Label { return pick(s.Labels, names) }, compare)
		return x, nil
	})
}
