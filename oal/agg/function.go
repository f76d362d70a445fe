package agg

import "fmt"

// Function identifies an aggregation function. The numbers are stored, so they never change:
// a function that needs another encoding gets a new number.
type Function uint8

// The functions.
const (
	FuncCount Function = iota + 1
	FuncSum
	FuncCPM
	FuncLongAvg
	FuncDoubleAvg
	FuncMax
	FuncMin
	FuncMaxDouble
	FuncMinDouble
	FuncPercent
	FuncRate
	FuncApdex
	FuncPercentile
	FuncIndexedPercentile
	FuncHistogram
	FuncLabelCount
	FuncLabelAvg
	FuncQuantile
	FuncDistinct

	// Only meter rules use these.

	FuncMeterAvg
	FuncSumPerMinute
	FuncLatest
	FuncAvgByLabels
	FuncSumByLabels
	FuncSumPerMinuteByLabels
	FuncMaxByLabels
	FuncMinByLabels
	FuncLatestByLabels
	FuncAvgBuckets
	FuncSumBuckets
	FuncAvgBucketPercentile
	FuncSumBucketPercentile
)

type definition struct {
	name  string
	shape Shape
	new   func() State
}

var definitions = [...]definition{
	FuncCount:             {"count", Plain, func() State { return new(Count) }},
	FuncSum:               {"sum", Plain, func() State { return new(Sum) }},
	FuncCPM:               {"cpm", Plain, func() State { return new(CPM) }},
	FuncLongAvg:           {"longAvg", Plain, func() State { return new(LongAvg) }},
	FuncDoubleAvg:         {"doubleAvg", Plain, func() State { return new(DoubleAvg) }},
	FuncMax:               {"max", Plain, func() State { return new(Max) }},
	FuncMin:               {"min", Plain, func() State { return new(Min) }},
	FuncMaxDouble:         {"maxDouble", Plain, func() State { return new(MaxDouble) }},
	FuncMinDouble:         {"minDouble", Plain, func() State { return new(MinDouble) }},
	FuncPercent:           {"percent", Plain, func() State { return new(Percent) }},
	FuncRate:              {"rate", Plain, func() State { return new(Rate) }},
	FuncApdex:             {"apdex", Plain, func() State { return new(Apdex) }},
	FuncPercentile:        {"percentile2", Labeled, func() State { return new(Percentile) }},
	FuncIndexedPercentile: {"percentile", Labeled, func() State { return new(IndexedPercentile) }},
	FuncHistogram:         {"histogram", HeatMap, func() State { return new(Histogram) }},
	FuncLabelCount:        {"labelCount", Labeled, func() State { return new(LabelCount) }},
	FuncLabelAvg:          {"labelAvg", Labeled, func() State { return new(LabelAvg) }},
	FuncQuantile:          {"quantile", Labeled, func() State { return new(Quantile) }},
	FuncDistinct:          {"distinct", Labeled, func() State { return new(Distinct) }},

	FuncMeterAvg:             {"avg", Plain, func() State { return new(MeterAvg) }},
	FuncSumPerMinute:         {"sumPerMin", Plain, func() State { return new(SumPerMinute) }},
	FuncLatest:               {"latest", Plain, func() State { return new(Latest) }},
	FuncAvgByLabels:          {"avgLabeled", Labeled, func() State { return byLabels(new(MeterAvg)) }},
	FuncSumByLabels:          {"sumLabeled", Labeled, func() State { return byLabels(new(Sum)) }},
	FuncSumPerMinuteByLabels: {"sumPerMinLabeled", Labeled, func() State { return byLabels(new(SumPerMinute)) }},
	FuncMaxByLabels:          {"maxLabeled", Labeled, func() State { return byLabels(new(Max)) }},
	FuncMinByLabels:          {"minLabeled", Labeled, func() State { return byLabels(new(Min)) }},
	FuncLatestByLabels:       {"latestLabeled", Labeled, func() State { return byLabels(new(Latest)) }},
	FuncAvgBuckets:           {"avgHistogram", HeatMap, func() State { return Buckets{byLabels(new(MeterAvg))} }},
	FuncSumBuckets:           {"sumHistogram", HeatMap, func() State { return Buckets{byLabels(new(Sum))} }},
	FuncAvgBucketPercentile:  {"avgHistogramPercentile", Labeled, func() State { return &BucketPercentile{Buckets: Buckets{byLabels(new(MeterAvg))}} }},
	FuncSumBucketPercentile:  {"sumHistogramPercentile", Labeled, func() State { return &BucketPercentile{Buckets: Buckets{byLabels(new(Sum))}} }},
}

// Functions lists the functions that OAL rules can name.
func Functions() []Function { return span(FuncCount, FuncDistinct) }

// MeterFunctions lists the others.
func MeterFunctions() []Function { return span(FuncMeterAvg, FuncSumBucketPercentile) }

func span(first, last Function) (all []Function) {
	for f := first; f <= last; f++ {
		all = append(all, f)
	}
	return all
}

func (f Function) exists() bool { return f > 0 && int(f) < len(definitions) }

// New returns an empty state of the function, or nil if there is no such function.
func (f Function) New() State {
	if !f.exists() {
		return nil
	}
	return definitions[f].new()
}

// Shape is the form of the function's results, or 0 if there is no such function.
func (f Function) Shape() Shape {
	if !f.exists() {
		return 0
	}
	return definitions[f].shape
}

// String is the function's name in rules.
func (f Function) String() string {
	if !f.exists() {
		return fmt.Sprintf("function %d", uint8(f))
	}
	return definitions[f].name
}
