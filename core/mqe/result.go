package mqe

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Type is the form of a result.
type Type uint8

// The types.
const (
	Unknown Type = iota
	SingleValue
	TimeSeries
	SortedList
	RecordList
)

// String is the type's name in the query API.
func (t Type) String() string {
	return [...]string{"UNKNOWN", "SINGLE_VALUE", "TIME_SERIES_VALUES", "SORTED_LIST", "RECORD_LIST"}[t]
}

func (t Type) isList() bool { return t == SortedList || t == RecordList }

// Result is the answer to an expression.
type Result struct {
	Type Type
	// Series has one element for each set of labels, or exactly one if the result has a type and is not labelled.
	Series []Series
	// Error, unless empty, says why there is no answer.
	Error string
	// labeled holds even when there is no data to show it.
	labeled bool
}

// Series is a run of points, a list or a single value.
type Series struct {
	Labels []agg.Label
	Values []Value
}

// Value is a number and what it belongs to.
type Value struct {
	// ID is a bucket's start in Unix milliseconds, or the name of an item in a list. It is empty for a computed single value.
	ID     string
	Number float64
	// Valid is false at a gap, which the query API shows as null.
	Valid bool
	// Owner is the entity of an item in a sorted list.
	Owner *entity.Entity
	// TraceID is the trace of an item in a record list.
	TraceID string
}

func number(n float64) Value { return Value{Number: n, Valid: true} }

func truth(holds bool) Value {
	if holds {
		return number(1)
	}
	return number(0)
}

func plain(t Type, values ...Value) Result {
	return Result{Type: t, Series: []Series{{Values: values}}}
}

// with returns the value with another's number, or gap.
func (v Value) with(other Value) Value {
	v.Number, v.Valid = other.Number, other.Valid
	return v
}

func (r Result) hasData() bool {
	return slices.ContainsFunc(r.Series, func(s Series) bool {
		return slices.ContainsFunc(s.Values, func(v Value) bool { return v.Valid })
	})
}

// Format writes a number as the query API shows it: with at most three decimals, and no exponent.
func Format(n float64) string {
	switch {
	case math.IsInf(n, 1):
		return "∞"
	case math.IsInf(n, -1):
		return "-∞"
	case math.Abs(n) <= 0.0005: // SkyWalking rounds this one tie down, although its binary value is above it
		n = math.Copysign(0, n)
	case n != math.Trunc(n):
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(n, 'f', 3, 64), "0"), ".")
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}
