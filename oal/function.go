package oal

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

// action adds a sample to the state of a metric. Like an expr, it is both Go code (a method call) and a closure.
type action struct {
	code string
	run  func(f *Frame, metric int)
}

func add(run func(*Frame, int), arguments ...string) action {
	return action{"Add(" + strings.Join(arguments, ", ") + ")", run}
}

func (c *checker) function(call *call, input *path) {
	functions := agg.Functions()
	names := make([]string, len(functions))
	for i, f := range functions {
		names[i] = f.String()
	}
	i := slices.Index(names, call.Name)
	if i < 0 {
		c.fail(call.Pos, "unknown function %s; %s", call.Name, suggest(call.Name, names))
		return
	}
	c.metric.Function = functions[i]
	in := inputs{checker: c, call: call, input: input, rest: call.Arguments}
	c.add = bind(functions[i], &in)
	if len(in.rest) > 0 {
		c.fail(in.rest[0].Pos, "too many arguments for %s", call.Name)
	}
}

// bind reads a function's inputs, and hands them to its state. The closures name their state's type,
// so that its Add is inlined or called directly, as it is in generated code.
func bind(function agg.Function, in *inputs) action {
	switch function {
	case agg.FuncCount:
		if len(in.rest) == 0 {
			return add(func(f *Frame, i int) { f.State(i).(*agg.Count).Add() })
		}
		match := in.test()
		return action{"AddIf(" + match.code + ")", func(f *Frame, i int) { f.State(i).(*agg.Count).AddIf(match.eval(f)) }}
	case agg.FuncCPM:
		return add(func(f *Frame, i int) { f.State(i).(*agg.CPM).Add() })
	case agg.FuncSum:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Sum).Add(v.eval(f)) }, v.code)
	case agg.FuncLongAvg:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.LongAvg).Add(v.eval(f)) }, v.code)
	case agg.FuncMax:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Max).Add(v.eval(f)) }, v.code)
	case agg.FuncMin:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Min).Add(v.eval(f)) }, v.code)
	case agg.FuncQuantile:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Quantile).Add(v.eval(f)) }, v.code)
	case agg.FuncDistinct:
		v := in.long()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Distinct).Add(v.eval(f)) }, v.code)
	case agg.FuncDoubleAvg:
		v := in.double()
		return add(func(f *Frame, i int) { f.State(i).(*agg.DoubleAvg).Add(v.eval(f)) }, v.code)
	case agg.FuncMaxDouble:
		v := in.double()
		return add(func(f *Frame, i int) { f.State(i).(*agg.MaxDouble).Add(v.eval(f)) }, v.code)
	case agg.FuncMinDouble:
		v := in.double()
		return add(func(f *Frame, i int) { f.State(i).(*agg.MinDouble).Add(v.eval(f)) }, v.code)
	case agg.FuncPercent:
		match := in.test()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Percent).Add(match.eval(f)) }, match.code)
	case agg.FuncRate:
		a, b := in.test(), in.test()
		return add(func(f *Frame, i int) { f.State(i).(*agg.Rate).Add(a.eval(f), b.eval(f)) }, a.code, b.code)
	case agg.FuncApdex:
		v, service, status := in.int(), in.label("the service's name"), in.test()
		return add(func(f *Frame, i int) {
			f.State(i).(*agg.Apdex).Add(v.eval(f), f.ApdexThreshold(service.eval(f)), status.eval(f))
		}, v.code, "f.ApdexThreshold("+service.code+")", status.code)
	case agg.FuncPercentile:
		v, width := in.int(), in.parameter("the width of a bucket", math.MaxInt32)
		return add(func(f *Frame, i int) { f.State(i).(*agg.Percentile).Add(v.eval(f), width) }, v.code, fmt.Sprint(width))
	case agg.FuncIndexedPercentile:
		v, width := in.int(), in.parameter("the width of a bucket", math.MaxInt32)
		return add(func(f *Frame, i int) { f.State(i).(*agg.IndexedPercentile).Add(v.eval(f), width) }, v.code, fmt.Sprint(width))
	case agg.FuncHistogram:
		v := in.int()
		width, steps := in.parameter("the width of a bucket", agg.MaxHistogramWidth), in.parameter("the number of steps", agg.MaxHistogramSteps)
		return add(func(f *Frame, i int) { f.State(i).(*agg.Histogram).Add(v.eval(f), width, steps) }, v.code, fmt.Sprint(width), fmt.Sprint(steps))
	case agg.FuncLabelCount:
		label, limit := in.label("a label"), int64(agg.DefaultLabelLimit)
		if len(in.rest) > 0 {
			limit = in.parameter("the number of labels", agg.MaxLabelLimit)
		}
		return add(func(f *Frame, i int) { f.State(i).(*agg.LabelCount).Add(label.eval(f), limit) }, label.code, fmt.Sprint(limit))
	case agg.FuncLabelAvg:
		label, v := in.label("a label"), in.amount()
		return add(func(f *Frame, i int) { f.State(i).(*agg.LabelAvg).Add(label.eval(f), v.eval(f)) }, label.code, v.code)
	default:
		in.fail(in.call.Pos, "%s is not available in rules", function)
		return action{}
	}
}
