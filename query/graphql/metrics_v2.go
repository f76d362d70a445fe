package graphql

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// maxSeries bounds the labels, positions or IDs that one field names, as each costs a whole series.
const maxSeries = 1000

func checkSeries(argument string, length int) error {
	if length > maxSeries {
		return fmt.Errorf("%s asks for %d series, but the limit is %d", argument, length, maxSeries)
	}
	return nil
}

// metricCondition is a metric and its subject: the input MetricsCondition has an Entity, MetricCondition an ID.
type metricCondition struct {
	Name   string
	Entity entityInput
	ID     *id
}

func (c metricCondition) subject(scope entity.Scope) (entity.Entity, bool) {
	if c.ID != nil {
		return c.ID.entity(scope)
	}
	e, err := c.Entity.subject().Resolve(scope)
	return e, err == nil
}

type metricArgs struct {
	Condition metricCondition
	Labels    []string
	Duration  duration
}

// bucket is a point of a series. Its Result is nil at a gap.
type bucket struct {
	*agg.Result

	// id is the start as yyyyMMddHHmm at every step, which swctl cuts the time of day from.
	id id
}

// buckets gives only gaps for an incomplete entity, and for a metric that is unknown or of another shape.
func (r *resolver) buckets(ctx context.Context, args metricArgs, shape agg.Shape) ([]bucket, error) {
	during, err := r.timeRange(args.Duration)
	if err != nil {
		return nil, err
	}
	starts, err := during.Points()
	buckets := each(starts, func(start int64) bucket { return bucket{id: id(r.core.Calendar.Time(start).Format("200601021504"))} })
	m, known := r.core.Metrics.Lookup(args.Condition.Name)
	if err != nil || !known || m.Function.Shape() != shape {
		return buckets, err
	}
	subject, complete := args.Condition.subject(m.Scope)
	if !complete {
		return buckets, nil
	}
	results, err := r.core.Metrics.Series(ctx, m, subject, during)
	for i, result := range results {
		buckets[i].Result = result
	}
	return buckets, err
}

// intValue is both KVInt and NullableValue.
type intValue struct {
	ID           id
	Value        long
	IsEmptyValue bool
}

func newIntValue(b bucket) intValue {
	return intValue{ID: b.id, Value: long(orZero(b.Result).Value), IsEmptyValue: b.Result == nil}
}

type intValues struct{ Values []intValue }

type metricsValues struct {
	Label  *string
	Values *intValues
}

func (r *resolver) ReadMetricsValues(ctx context.Context, args metricArgs) (metricsValues, error) {
	buckets, err := r.buckets(ctx, args, agg.Plain)
	return metricsValues{Values: &intValues{each(buckets, newIntValue)}}, err
}

func (r *resolver) ReadNullableMetricsValue(ctx context.Context, args metricArgs) (intValue, error) {
	buckets, err := r.buckets(ctx, args, agg.Plain)
	buckets = slices.DeleteFunc(buckets, func(b bucket) bool { return b.Result == nil })
	var sum float64
	for _, b := range buckets {
		sum += float64(b.Value)
	}
	return intValue{Value: long(sum / float64(max(len(buckets), 1))), IsEmptyValue: len(buckets) == 0}, err
}

func (r *resolver) ReadMetricsValue(ctx context.Context, args metricArgs) (long, error) {
	mean, err := r.ReadNullableMetricsValue(ctx, args)
	return mean.Value, err
}

type rankArgs struct {
	Condition rankCondition
	Duration  duration
}

// rankCondition is the input TopNCondition.
type rankCondition struct {
	Name, Order          string
	ParentService, Scope *string
	Normal               *bool
	TopN                 int32
}

// parent is a real service unless the condition says otherwise.
func (c rankCondition) parent() entityInput {
	return entityInput{ServiceName: c.ParentService, Normal: cmp.Or(c.Normal, new(true))}
}

func (r *resolver) rank(ctx context.Context, args rankArgs) ([]metric.Ranked, error) {
	c := args.Condition
	during, rangeErr := r.timeRange(args.Duration)
	m, known := r.core.Metrics.Lookup(c.Name)
	if err := cmp.Or(rangeErr, checkSize("topN", c.TopN, maxPageSize)); err != nil || !known {
		return nil, err
	}
	ranking := metric.Ranking{Limit: int(c.TopN), Descending: c.Order == "DES"}
	if parent, err := c.parent().subject().Resolve(entity.ScopeService); err == nil {
		ranking.Service = &parent.Service
	}
	return r.core.Metrics.Top(ctx, m, during, ranking)
}

func (r *resolver) SortMetrics(ctx context.Context, args rankArgs) ([]slowRecord, error) {
	top, err := r.rank(ctx, args)
	return each(top, func(t metric.Ranked) slowRecord {
		return slowRecord{Name: t.Name, ID: id(t.Entity.ID()), Value: new(strconv.FormatFloat(t.Value, 'f', 0, 64))}
	}), err
}

func (r *resolver) ReadSampledRecords(ctx context.Context, args rankArgs) ([]slowRecord, error) {
	c, records := args.Condition, recordArgs{Duration: args.Duration}
	records.Condition.Name, records.Condition.ParentEntity = c.Name, c.parent()
	records.Condition.TopN, records.Condition.Order = c.TopN, c.Order
	return r.ReadRecords(ctx, records)
}
