package oal

import (
	"math"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// feed is the call that gives a rule's state its sample, in both forms. The slot is known once all rules are.
type feed struct {
	// state is the name of the type in agg, and method the Go text that is called on it.
	state, method string
	run           func(c *op.Call, slot int)
}

func feed1[S, A any](state, method string, add func(*S, A), a expr[A]) feed {
	return feed{state, call(method, a.code), func(c *op.Call, slot int) { add(op.State[S](c, slot), a.eval(c)) }}
}

func feed2[S, A, B any](state string, add func(*S, A, B), a expr[A], b expr[B]) feed {
	return feed{state, call("Add", a.code, b.code), func(c *op.Call, slot int) { add(op.State[S](c, slot), a.eval(c), b.eval(c)) }}
}

func feed3[S, A, B, C any](state string, add func(*S, A, B, C), a expr[A], b expr[B], third expr[C]) feed {
	return feed{state, call("Add", a.code, b.code, third.code), func(c *op.Call, slot int) {
		add(op.State[S](c, slot), a.eval(c), b.eval(c), third.eval(c))
	}}
}

// feed checks the function's value and arguments. The first mistake is left in r.err.
func (r *checker) feed(function agg.Function) feed {
	switch function {
	case agg.FuncCount:
		if r.hasArgument() {
			return feed1("Count", "AddIf", (*agg.Count).AddIf, r.condition())
		}
		return feed{"Count", "Add()", func(c *op.Call, slot int) { op.State[agg.Count](c, slot).Add() }}
	case agg.FuncCPM:
		return feed{"CPM", "Add()", func(c *op.Call, slot int) { op.State[agg.CPM](c, slot).Add() }}
	case agg.FuncSum:
		return feed1("Sum", "Add", (*agg.Sum).Add, r.long())
	case agg.FuncLongAvg:
		return feed1("LongAvg", "Add", (*agg.LongAvg).Add, r.long())
	case agg.FuncDoubleAvg:
		return feed1("DoubleAvg", "Add", (*agg.DoubleAvg).Add, r.double())
	case agg.FuncMax:
		return feed1("Max", "Add", (*agg.Max).Add, r.long())
	case agg.FuncMin:
		return feed1("Min", "Add", (*agg.Min).Add, r.long())
	case agg.FuncMaxDouble:
		return feed1("MaxDouble", "Add", (*agg.MaxDouble).Add, r.double())
	case agg.FuncMinDouble:
		return feed1("MinDouble", "Add", (*agg.MinDouble).Add, r.double())
	case agg.FuncPercent:
		return feed1("Percent", "Add", (*agg.Percent).Add, r.condition())
	case agg.FuncRate:
		return feed2("Rate", (*agg.Rate).Add, r.condition(), r.condition())
	case agg.FuncApdex:
		return feed3("Apdex", (*agg.Apdex).Add, r.long(), threshold(r.text()), r.condition())
	case agg.FuncPercentile:
		return feed2("Percentile", (*agg.Percentile).Add, r.long(), r.size(math.MaxInt32))
	case agg.FuncIndexedPercentile:
		return feed2("IndexedPercentile", (*agg.IndexedPercentile).Add, r.long(), r.size(math.MaxInt32))
	case agg.FuncHistogram:
		return feed3("Histogram", (*agg.Histogram).Add, r.long(), r.size(agg.MaxHistogramWidth), r.size(agg.MaxHistogramSteps))
	case agg.FuncLabelCount:
		label, limit := apply1("op.Label", op.Label, r.text()), constant[int64](agg.DefaultLabelLimit)
		if r.hasArgument() {
			limit = r.size(agg.MaxLabelLimit)
		}
		return feed2("LabelCount", (*agg.LabelCount).Add, label, limit)
	case agg.FuncLabelAvg:
		return feed2("LabelAvg", (*agg.LabelAvg).Add, apply1("op.Label", op.Label, r.text()), r.asLong(r.field()))
	case agg.FuncQuantile:
		return feed1("Quantile", "Add", (*agg.Quantile).Add, r.long())
	case agg.FuncDistinct:
		return feed1("Distinct", "Add", (*agg.Distinct).Add, r.long())
	default:
		r.fail(errorAt(r.definition.Function.Pos, "%s is not a function of OAL", function))
		return feed{}
	}
}

func threshold(service expr[source.Text]) expr[int64] {
	return expr[int64]{call("op.Threshold", "c", service.code), func(c *op.Call) int64 { return op.Threshold(c, service.eval(c)) }}
}
