package mqe

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/agg"
)

// selector is a metric's name, and the values that some of its labels must have.
type selector struct {
	name   string
	wanted map[string][]string
}

// want adds each value of a list, and also the whole of it, which may be one value that has commas.
func (s selector) want(key, list string) {
	for _, value := range append(strings.Split(list, ","), list) {
		if strings.Trim(value, ", \t\r\n") != "" {
			s.wanted[key] = append(s.wanted[key], strings.TrimSpace(value))
		}
	}
}

func (s selector) matches(labels []agg.Label) bool {
	for key, values := range s.wanted {
		if value, _ := labelOf(labels, key); !slices.Contains(values, value) {
			return false
		}
	}
	return true
}

func (q *query) lookup(name string) (agg.Metric, error) {
	if m, found := q.metrics.Lookup(name); found {
		return m, nil
	}
	if _, found := record.Lookup(name); found {
		return agg.Metric{}, misfit("%s is a list of records, which only top_n reads", name)
	}
	return agg.Metric{}, misfit("unknown metric %s", name)
}

func (s selector) evaluate(ctx context.Context, q *query) (Result, error) {
	return s.read(ctx, q, q.span)
}

func (s selector) read(ctx context.Context, q *query, span calendar.Range) (Result, error) {
	m, err := q.lookup(s.name)
	if err != nil || m.Function.Shape() == agg.HeatMap {
		return Result{}, err
	}
	values, err := gaps(span, func(start int64) string { return strconv.FormatInt(start, 10) })
	if err != nil {
		return Result{}, err
	}
	subject, err := q.about.Resolve(m.Scope)
	if err != nil {
		return Result{}, fmt.Errorf("%s is a metric of scope %s, and %w", m.Name, m.Scope, err)
	}
	buckets, err := q.metrics.Series(ctx, m, subject, span)
	if err != nil {
		return Result{}, err
	}
	if m.Function.Shape() == agg.Labeled {
		return Result{Type: TimeSeries, Series: s.split(buckets, values), labeled: true}, nil
	}
	for i, bucket := range buckets {
		if bucket != nil {
			values[i] = values[i].with(number(float64(bucket.Value)))
		}
	}
	return plain(TimeSeries, values...), nil
}

// gaps returns a null point for each bucket of the range.
func gaps(span calendar.Range, id func(start int64) string) ([]Value, error) {
	points, err := span.Points()
	if err != nil {
		return nil, rangeError{err}
	}
	values := make([]Value, len(points))
	for i, start := range points {
		values[i].ID = id(start)
	}
	return values, nil
}

// split makes a series of each selected set of labels that any bucket has.
func (s selector) split(buckets []*agg.Result, empty []Value) []Series {
	var all []Series
	byLabels := map[string][]Value{} // nil for a set that is not selected
	var key []byte
	for i, bucket := range buckets {
		if bucket == nil {
			continue
		}
		for _, stored := range bucket.Series {
			key = appendKey(key[:0], stored.Labels)
			values, seen := byLabels[string(key)]
			if !seen {
				if s.matches(stored.Labels) {
					values = slices.Clone(empty)
					all = append(all, Series{Labels: stored.Labels, Values: values})
				}
				byLabels[string(key)] = values
			}
			if values != nil {
				values[i] = values[i].with(number(float64(stored.Value)))
			}
		}
	}
	return sortedBy(all, func(s Series) string { return labelText(s.Labels) }, strings.Compare)
}

// labelText is what SkyWalking orders series by.
func labelText(labels []agg.Label) string {
	pairs := make([]string, len(labels))
	for i, label := range labels {
		pairs[i] = label.Key + "=" + label.Value
	}
	return "{" + strings.Join(pairs, ",") + "}"
}
