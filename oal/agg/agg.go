// Package agg holds the aggregation functions, one file each.
//
// A function's state merges with others in any order and carries its own parameters,
// so the same code serves L1, L2, roll-ups and queries without knowing the rule.
package agg

import "github.com/windhover-apm/windhover/oal/entity"

// State is what a function remembers of its samples. Each implementation adds a typed method that takes one.
// A state never keeps a string or slice that it is given, as those may alias a large buffer.
type State interface {
	// Encode appends the state's stored form.
	Encode(dst []byte) []byte
	// Merge adds the samples of an encoded state of the same function.
	Merge(encoded []byte) error
	// Reset forgets all samples but keeps the memory.
	Reset()
	// Result computes the metric for a time bucket that is the given number of minutes long.
	Result(minutes int64) Result
}

// Shape is the form of a function's results.
type Shape uint8

// The shapes.
const (
	Plain Shape = iota + 1
	Labeled
	HeatMap
)

// Result is the value of a metric in one time bucket.
type Result struct {
	// Value is set for the Plain shape.
	Value int64
	// Series is set for the Labeled and HeatMap shapes.
	Series []Series
}

// Series is one of the values of a labelled result.
type Series struct {
	// Labels are sorted by key. A heat map has one, under the key "_": the bucket's lower bound.
	Labels []Label
	Value  int64
}

// Label tells the series of a metric apart.
type Label struct{ Key, Value string }

// Metric is a named use of a function on the entities of a scope.
type Metric struct {
	Name     string
	Scope    entity.Scope
	Function Function
	// Decorated says that top-N queries can filter the metric by Row.Layer, as attr0.
	Decorated bool
}

// Row holds the samples of one entity in one minute.
type Row struct {
	// Layer is set by the first sample of a decorated metric.
	Layer entity.Layer
	// States has an element for each metric of the table, nil until its first sample.
	States []State
}

// Table is where the samples of a fixed list of metrics, all of one scope, are aggregated.
type Table interface {
	// Row returns the entity's row for the minute of the given time, in Unix milliseconds.
	// The row is valid until the next call. The entity's strings are not kept.
	Row(e entity.Entity, time int64) *Row
}
