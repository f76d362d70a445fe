package mqe

import (
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

func labelOf(labels []agg.Label, key string) (value string, found bool) {
	for _, label := range labels {
		if label.Key == key {
			return label.Value, true
		}
	}
	return "", false
}

// appendKey identifies a list of labels. Each text ends with a byte that UTF-8 never has.
func appendKey(key []byte, labels []agg.Label) []byte {
	for _, label := range labels {
		key = append(append(append(append(key, label.Key...), 0xff), label.Value...), 0xff)
	}
	return key
}

// setKey identifies labels in whatever order.
func setKey(labels []agg.Label) string {
	byKey := func(a, b agg.Label) int { return strings.Compare(a.Key, b.Key) }
	return string(appendKey(nil, slices.SortedStableFunc(slices.Values(labels), byKey)))
}

// pick returns the named labels in the order named, with an empty value for a missing one.
func pick(labels []agg.Label, names []string) (picked []agg.Label) {
	for _, name := range names {
		value, _ := labelOf(labels, name)
		picked = append(picked, agg.Label{Key: name, Value: value})
	}
	return picked
}

// relabels compiles relabels(x, key='a,b', newKey='c,d'). With its own errors it returns x, for the UI to draw.
func relabels(args *arguments) evaluator {
	list := func() *pair { return args.pair("name='values'", func(p *pair) bool { return !p.Negated }) }
	x, from, to := args.expression(), list(), list()
	olds, news := strings.Split(from.value(), ","), strings.Split(to.value(), ",")
	// Each whole list may also be one value that has commas.
	whole := agg.Label{Key: from.Key, Value: from.value()}
	renamed := map[agg.Label]agg.Label{whole: {Key: to.Key, Value: to.value()}}
	for i := range min(len(olds), len(news)) {
		renamed[agg.Label{Key: from.Key, Value: olds[i]}] = agg.Label{Key: to.Key, Value: news[i]}
	}
	hasWhole := func(s Series) bool { return len(olds) > 1 && slices.Contains(s.Labels, whole) }
	return x.then(func(x Result) (Result, error) {
		switch {
		case !x.labeled:
			return x, misfit("relabels needs a labelled value")
		case len(x.Series) == 0 || strings.TrimSpace(from.value()) == "" || strings.TrimSpace(to.value()) == "":
			return x, nil
		case len(olds) != len(news) && !slices.ContainsFunc(x.Series, hasWhole):
			return x, misfit("relabels has %d values to replace, and %d to replace them with", len(olds), len(news))
		}
		for i, s := range x.Series {
			x.Series[i].Labels = slices.Clone(s.Labels)
			for j, label := range s.Labels {
				if replacement, found := renamed[label]; found && (label == whole || len(olds) == len(news)) {
					x.Series[i].Labels[j] = replacement
				}
			}
		}
		return x, nil
	})
}

// aggregateLabels compiles aggregate_labels(x, sum) and aggregate_labels(x, sum(name, ...)).
func aggregateLabels(args *arguments) evaluator {
	x := args.expression()
	how := args.operand("one of avg, sum, max, min", func(o *operand) bool {
		return o.Selector == nil && slices.Contains([]string{"avg", "sum", "max", "min"}, o.Name)
	})
	var names []string
	if how.Arguments != nil {
		names = args.compiler.arguments(how).labelNames()
	}
	r := reducer(how.Name)
	return x.then(func(x Result) (Result, error) {
		if !x.labeled {
			return x, misfit("aggregate_labels needs a labelled value")
		}
		if len(x.Series) == 0 {
			return x, nil
		}
		known := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
			_, found := labelOf(x.Series[0].Labels, name)
			return !found
		})
		result := Result{Type: x.Type, labeled: len(known) > 0}
		for _, members := range groupBy(x.Series, known) {
			result.Series = append(result.Series, Series{pick(members[0].Labels, known), r.across(members)})
		}
		return result, nil
	})
}

// groupBy returns the groups in the order of their first members.
func groupBy(all []Series, names []string) (groups [][]Series) {
	places := map[string]int{}
	for _, s := range all {
		key := setKey(pick(s.Labels, names))
		place, seen := places[key]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[key] = place
		}
		groups[place] = append(groups[place], s)
	}
	return groups
}

// across reduces several series point by point. A gap in all of them stays one, even for a sum.
func (r reducer) across(members []Series) []Value {
	values := slices.Clone(members[0].Values)
	var column []Value
	for i := range values {
		column = column[:0]
		for _, s := range members {
			if s.Values[i].Valid {
				column = append(column, s.Values[i])
			}
		}
		if len(column) > 0 {
			values[i] = values[i].with(r.apply(column))
		}
	}
	return values
}
