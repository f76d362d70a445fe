package mqe

import (
	"context"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/agg"
)

// trend compiles increase(metric, lag) and rate(metric, lag).
func trend(args *arguments) evaluator {
	name, source, lag := args.call.Name, args.metric(), args.integer(1)
	args.compiler.lookback = max(args.compiler.lookback, lag)
	return func(ctx context.Context, q *query) (Result, error) {
		x, err := source.read(ctx, q, q.span.Earlier(lag))
		if err != nil {
			return Result{}, err
		}
		if x.Type != TimeSeries {
			return Result{}, misfit("%s cannot take a heat map", name)
		}
		points, err := q.span.Points()
		if err != nil {
			return Result{}, rangeError{err}
		}
		divisor := 1.0
		if name == "rate" {
			divisor = float64(lag) * q.span.Step.Length().Seconds()
		}
		for i, s := range x.Series {
			x.Series[i].Values = changes(s.Values, len(points), lag, divisor)
		}
		return x, nil
	}
}

// changes compares each of the last count values with the one that is lag places before it.
func changes(values []Value, count, lag int, divisor float64) []Value {
	result := make([]Value, 0, count)
	for i := len(values) - count; i < len(values); i++ {
		var change Value
		if i >= lag {
			change = operator("-").apply(values[i], values[i-lag])
			change.Number /= divisor
		}
		result = append(result, values[i].with(change))
	}
	return result
}

// baseline compiles baseline(metric, kind). There is no baseline server to ask, so it predicts nothing.
func baseline(args *arguments) evaluator {
	source := args.metric()
	args.word("value", "upper", "lower")
	return func(_ context.Context, q *query) (Result, error) {
		m, err := q.lookup(source.name)
		if err != nil {
			return Result{}, err
		}
		values, err := gaps(q.span, func(start int64) string { return timeBucket(q.span, start) })
		if err != nil {
			return Result{}, err
		}
		if m.Function.Shape() == agg.Labeled {
			return Result{Type: TimeSeries, labeled: true}, nil
		}
		return plain(TimeSeries, values...), nil
	}
}

// timeBucket is a bucket's start as the digits of its date and time, down to its step.
func timeBucket(span calendar.Range, start int64) string {
	layouts := [...]string{calendar.Second: "20060102150405", calendar.Minute: "200601021504", calendar.Hour: "2006010215", calendar.Day: "20060102"}
	return span.Calendar.Time(start).Format(layouts[span.Step])
}
