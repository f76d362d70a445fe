package mal

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Rule computes one metric.
type Rule struct {
	Metric agg.Metric
	// Line is where the file names it.
	Line  int
	Layer entity.Layer
	// ServerSide is the detect point of a relation.
	ServerSide bool
	// Families are the names that the rule reads.
	Families []string

	samples family
	scope   scope
	// spent are the labels that name the entity.
	spent []string
	// join makes one value of a batch's samples for one series.
	join func([]Sample) float64
	// boundKey is the label with a histogram's bounds, in boundUnit or else the batch's unit.
	boundKey  string
	boundUnit time.Duration
	ranks     []byte
}

// Output is what a rule made of a batch for one entity.
type Output struct {
	*Rule
	// Service and Other are uncut names. Other is the instance, the endpoint or the called service.
	Service, Other string
	// Properties are an instance's, and Component is a relation's, or 0.
	Properties Labels
	Component  int64
	// Time is in Unix milliseconds.
	Time int64

	samples []Sample
	unit    time.Duration
}

func (r *Rule) outputs(e *evaluation, yield func(Output)) {
	for _, samples := range group(r.samples(e), func(key []byte, s Sample) []byte {
		return appendText(appendText(key, r.scope.service.of(s.Labels)), r.scope.other.of(s.Labels))
	}) {
		labels := samples[0].Labels
		o := Output{Rule: r, Service: r.scope.service.of(labels), Other: r.scope.other.of(labels), Time: samples[0].Time, samples: samples, unit: e.BoundUnit}
		if r.boundUnit != 0 {
			o.unit = r.boundUnit
		}
		if r.scope.properties != nil {
			o.Properties, _ = r.scope.properties.call(labels)
		}
		if r.scope.componentKey != "" {
			o.Component, _ = strconv.ParseInt(labels.Get(r.scope.componentKey), 10, 32) // Without one the component is unknown.
		}
		yield(o)
	}
}

// AddTo adds the output to a state of its metric, which it makes if that is nil and there is something to add.
// The error tells of values that were left out.
func (o Output) AddTo(state *agg.State) (err error) {
	series := make([]Sample, 0, len(o.samples))
	for _, s := range o.samples {
		labels, fault := o.seriesOf(s.Labels)
		if fault != nil {
			err = fault
			continue
		}
		series = append(series, Sample{Labels: labels, Value: s.Value, Time: s.Time})
	}
	for _, same := range group(series, func(key []byte, s Sample) []byte { return s.Labels.AppendKey(key) }) {
		value, s := o.join(same), same[0]
		if !(math.Abs(value) < math.MaxInt64) {
			err = fmt.Errorf("the value %g is out of range", value)
			continue
		}
		if *state == nil {
			*state = o.Metric.Function.New()
		}
		switch state := (*state).(type) {
		case agg.Meter:
			state.Observe(whole(value), s.Time)
		case *agg.ByLabels:
			state.Observe(s.Labels, whole(value), s.Time)
		case agg.Buckets:
			state.Observe(nil, o.bound(s), whole(value))
		case *agg.BucketPercentile:
			state.Want(o.ranks)
			state.Observe(s.Labels.without(o.boundKey), o.bound(s), whole(value))
		}
	}
	return err
}

// seriesOf returns the labels that the metric keeps apart, with a histogram's bound in whole milliseconds.
func (o Output) seriesOf(labels Labels) (Labels, error) {
	shape := o.Metric.Function.Shape()
	var kept Labels
	if shape == agg.Labeled {
		kept = labels.without(o.spent...)
	}
	if o.boundKey == "" {
		return kept, nil
	}
	bound, err := strconv.ParseFloat(labels.Get(o.boundKey), 64)
	if err != nil {
		return nil, errors.New("a histogram's sample has no number in its label " + o.boundKey)
	}
	return kept.Set(o.boundKey, strconv.FormatInt(agg.Truncate(bound*float64(o.unit.Milliseconds())), 10)), nil
}

func (o Output) bound(s Sample) int64 {
	bound, _ := strconv.ParseInt(s.Labels.Get(o.boundKey), 10, 64) // seriesOf wrote it.
	return bound
}

// whole rounds as SkyWalking does: nothing is negative, and nothing positive becomes 0.
func whole(value float64) int64 {
	if value <= 0 {
		return 0
	}
	return max(int64(math.Round(value)), 1)
}

func (c *compiler) histogram(f call) {
	c.rule.boundKey = "le"
	if c.takes(f, 0, 1, 2) && len(f.arguments) > 0 {
		c.rule.boundKey = c.text(f.arguments[0])
	}
	if len(f.arguments) == 2 {
		units := map[string]time.Duration{"MILLISECONDS": time.Millisecond, "SECONDS": time.Second, "MINUTES": time.Minute, "HOURS": time.Hour}
		if c.rule.boundUnit = units[c.constant(f.arguments[1], "TimeUnit")]; c.rule.boundUnit == 0 {
			c.lack(f.offset, "the unit %s", f.arguments[1].text)
		}
	}
}

func (c *compiler) percentiles(f call) {
	if !c.takes(f, 1) {
		return
	}
	for _, n := range c.list(f.arguments[0]) {
		rank := c.number(n)
		if rank < 0 || rank > 100 || rank != math.Trunc(rank) {
			c.fail(n.offset, "want a whole rank from 0 to 100, not %g", rank)
		}
		c.rule.ranks = append(c.rule.ranks, byte(rank))
	}
	if c.rule.boundKey == "" || len(c.rule.ranks) == 0 {
		c.fail(f.offset, "histogram_percentile needs a rank, and histogram() before it")
	}
}

// settle fixes the kind of the metric once all calls are known.
func (c *compiler) settle() {
	r := c.rule
	kinds := map[string][4]agg.Function{
		"AVG":         {agg.FuncMeterAvg, agg.FuncAvgByLabels, agg.FuncAvgBuckets, agg.FuncAvgBucketPercentile},
		"SUM":         {agg.FuncSum, agg.FuncSumByLabels, agg.FuncSumBuckets, agg.FuncSumBucketPercentile},
		"SUM_PER_MIN": {agg.FuncSumPerMinute, agg.FuncSumPerMinuteByLabels},
		"MAX":         {agg.FuncMax, agg.FuncMaxByLabels},
		"MIN":         {agg.FuncMin, agg.FuncMinByLabels},
		"LATEST":      {agg.FuncLatest, agg.FuncLatestByLabels},
	}[c.downsampling]
	switch {
	case len(r.ranks) > 0:
		r.Metric.Function = kinds[3]
	case r.boundKey != "":
		r.Metric.Function = kinds[2]
	case slices.ContainsFunc(c.grouped, func(key string) bool { return !slices.Contains(c.scoped, key) }):
		r.Metric.Function = kinds[1]
	default:
		r.Metric.Function = kinds[0]
	}
	r.spent, r.join = c.scoped, reducer(map[string]string{"MAX": "max", "MIN": "min"}[c.downsampling])
	if r.Metric.Function == 0 {
		c.fail(0, "downsampling %s does not apply: want AVG or SUM or, but for a histogram, SUM_PER_MIN, MAX, MIN or LATEST", c.downsampling)
	}
	if r.Metric.Scope == 0 {
		c.fail(0, "the rule names no entity: it or expSuffix must call service, instance, endpoint or serviceRelation")
	}
}
