package agg

import (
	"slices"
	"strings"
)

// The number of labels that a row keeps apart: by default, and the most that a rule can ask for.
const (
	DefaultLabelLimit = 50
	MaxLabelLimit     = 10000
)

// OtherLabel stands for all the labels that did not fit under the limit.
const OtherLabel = "_other"

// labels is a sum and a count for each label. Past its limit it keeps the labels that sort first and pools the rest.
// A label that is among the first of all samples is among the first of any part of them, so order never matters.
type labels struct {
	sorted []labeled
	other  LongAvg
	// limit is the lowest of all that were merged, or 0 before the first sample.
	limit int64
}

type labeled struct {
	label string
	LongAvg
}

func (l *labels) restrict(limit int64) {
	if l.limit == 0 || limit < l.limit {
		l.limit = limit
		l.pool(limit)
	}
}

// pool moves all but the first labels to the others.
func (l *labels) pool(keep int64) {
	for int64(len(l.sorted)) > keep {
		last := len(l.sorted) - 1
		l.other.add(l.sorted[last].sum, l.sorted[last].n)
		l.sorted = l.sorted[:last]
	}
}

func (l *labels) add(label string, sum, n int64) {
	i, found := slices.BinarySearchFunc(l.sorted, label, func(e labeled, label string) int {
		return strings.Compare(e.label, label)
	})
	if !found {
		if label == OtherLabel || int64(i) >= l.limit {
			l.other.add(sum, n)
			return
		}
		l.pool(l.limit - 1)
		l.sorted = slices.Insert(l.sorted, i, labeled{label: strings.Clone(label)})
	}
	l.sorted[i].add(sum, n)
}

func (l *labels) all() []labeled {
	if l.other.n == 0 {
		return l.sorted
	}
	return append(slices.Clip(l.sorted), labeled{label: OtherLabel, LongAvg: l.other})
}

// Encode implements State.
func (l *labels) Encode(dst []byte) []byte {
	dst = appendCount(dst, l.limit)
	for _, e := range l.all() {
		dst = e.Encode(appendBytes(dst, e.label))
	}
	return dst
}

// Merge implements State.
func (l *labels) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	limit := d.count()
	d.require(limit <= MaxLabelLimit && (limit > 0) == d.more())
	var entries []labeled
	for d.more() {
		e := labeled{label: string(d.bytes()), LongAvg: LongAvg{sum: d.int(), n: d.count()}}
		d.require(e.n > 0)
		entries = append(entries, e)
	}
	if err := d.finish(); err != nil {
		return err
	}
	for _, e := range entries {
		l.restrict(limit)
		l.add(e.label, e.sum, e.n)
	}
	return nil
}

// Reset implements State.
func (l *labels) Reset() { *l = labels{sorted: l.sorted[:0]} }

func (l *labels) result(value func(LongAvg) int64) Result {
	var result Result
	for _, e := range l.all() {
		result.Series = append(result.Series, Series{Labels: []Label{{Key: "n", Value: e.label}}, Value: value(e.LongAvg)})
	}
	return result
}
