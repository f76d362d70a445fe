package graphql

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

// labeledLine is the series of one set of labels.
type labeledLine struct {
	labels []agg.Label
	intValues
}

// labelText is {p=50}, or the bare value of the unnamed label.
func labelText(labels []agg.Label) string {
	if len(labels) == 1 && labels[0].Key == "_" {
		return labels[0].Value
	}
	return "{" + strings.Join(each(labels, func(l agg.Label) string { return l.Key + "=" + l.Value }), ",") + "}"
}

// number is the value of the only label, and the lowest there is if that is no number.
func (l labeledLine) number() float64 {
	if len(l.labels) == 1 {
		if n, err := strconv.ParseFloat(l.labels[0].Value, 64); err == nil {
			return n
		}
	}
	return math.Inf(-1)
}

// splitLines makes a line of each set of labels that any bucket has, in the order of the labels.
func splitLines(buckets []bucket) []labeledLine {
	gaps := each(buckets, func(b bucket) intValue { return intValue{ID: b.id, IsEmptyValue: true} })
	lines := map[string]labeledLine{}
	for i, b := range buckets {
		for _, s := range orZero(b.Result).Series {
			text := labelText(s.Labels)
			if _, seen := lines[text]; !seen {
				lines[text] = labeledLine{s.Labels, intValues{slices.Clone(gaps)}}
			}
			lines[text].Values[i] = intValue{ID: b.id, Value: long(s.Value)}
		}
	}
	return slices.SortedFunc(maps.Values(lines), func(a, b labeledLine) int {
		return cmp.Or(cmp.Compare(a.number(), b.number()), strings.Compare(labelText(a.labels), labelText(b.labels)))
	})
}

func (r *resolver) ReadLabeledMetricsValues(ctx context.Context, args metricArgs) (found []metricsValues, err error) {
	if err := checkSeries("labels", len(args.Labels)); err != nil {
		return nil, err
	}
	buckets, err := r.buckets(ctx, args, agg.Labeled)
	lines := splitLines(buckets)
	wanted := slices.DeleteFunc(args.Labels, func(label string) bool { return label == "" })
	if len(wanted) == 0 {
		return each(lines, func(l labeledLine) metricsValues { return metricsValues{new(labelText(l.labels)), &l.intValues} }), err
	}
	for _, label := range wanted {
		if i := findLine(lines, label); i >= 0 {
			found = append(found, metricsValues{&label, &lines[i].intValues})
		}
	}
	return found, err
}

// findLine looks for a label's text or value. Old clients ask for percentiles by position, from 0.
func findLine(lines []labeledLine, label string) int {
	i := slices.IndexFunc(lines, func(l labeledLine) bool {
		return labelText(l.labels) == label || len(l.labels) == 1 && l.labels[0].Value == label
	})
	position, err := strconv.Atoi(label)
	if i < 0 && err == nil && position >= 0 && position < len(lines) && strings.HasPrefix(labelText(lines[position].labels), "{p=") {
		return position
	}
	return i
}

type heatMap struct {
	Values  []heatMapColumn
	Buckets []heatMapBucket
}

type heatMapColumn struct {
	ID     id
	Values []long
}

type heatMapBucket struct{ Min, Max string }

func (r *resolver) ReadHeatMap(ctx context.Context, args metricArgs) (*heatMap, error) {
	buckets, err := r.buckets(ctx, args, agg.HeatMap)
	lines, out := splitLines(buckets), &heatMap{}
	for i, line := range lines {
		bounds := heatMapBucket{Min: labelText(line.labels), Max: "infinite+"}
		if math.IsInf(line.number(), -1) {
			bounds.Min = "infinite-"
		}
		if i+1 < len(lines) {
			bounds.Max = labelText(lines[i+1].labels)
		}
		out.Buckets = append(out.Buckets, bounds)
	}
	for i, b := range buckets {
		out.Values = append(out.Values, heatMapColumn{b.id, each(lines, func(l labeledLine) long { return l.Values[i].Value })})
	}
	return out, err
}
