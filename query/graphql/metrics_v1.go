package graphql

import (
	"context"
	"strconv"

	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/agg"
)

type metricByIDArgs struct {
	Metric      metricCondition
	Duration    duration
	NumOfLinear int32
	LinearIndex []int32
}

func (a metricByIDArgs) v2() metricArgs { return metricArgs{Condition: a.Metric, Duration: a.Duration} }

type batchArgs struct {
	Metric struct {
		Name string
		IDs  []id
	}
	Duration duration
}

func (r *resolver) GetValues(ctx context.Context, args batchArgs) (*intValues, error) {
	if err := checkSeries("ids", len(args.Metric.IDs)); err != nil {
		return nil, err
	}
	out := &intValues{}
	for _, subject := range args.Metric.IDs {
		mean, err := r.ReadNullableMetricsValue(ctx, metricArgs{Condition: metricCondition{Name: args.Metric.Name, ID: &subject}, Duration: args.Duration})
		if err != nil {
			return nil, err
		}
		mean.ID = subject
		out.Values = append(out.Values, mean)
	}
	return out, nil
}

func (r *resolver) GetLinearIntValues(ctx context.Context, args metricByIDArgs) (*intValues, error) {
	line, err := r.ReadMetricsValues(ctx, args.v2())
	return line.Values, err
}

func (r *resolver) GetMultipleLinearIntValues(ctx context.Context, args metricByIDArgs) ([]intValues, error) {
	if err := checkSeries("numOfLinear", int(args.NumOfLinear)); err != nil {
		return nil, err
	}
	for i := range args.NumOfLinear {
		args.LinearIndex = append(args.LinearIndex, i)
	}
	return r.GetSubsetOfMultipleLinearIntValues(ctx, args)
}

func (r *resolver) GetSubsetOfMultipleLinearIntValues(ctx context.Context, args metricByIDArgs) (found []intValues, err error) {
	if err := checkSeries("linearIndex", len(args.LinearIndex)); err != nil {
		return nil, err
	}
	buckets, err := r.buckets(ctx, args.v2(), agg.Labeled)
	lines := splitLines(buckets)
	for _, position := range args.LinearIndex {
		if position >= 0 && int(position) < len(lines) {
			found = append(found, lines[position].intValues)
		}
	}
	return found, err
}

type thermodynamic struct {
	Nodes     [][]*int32
	AxisYStep int32
}

func (r *resolver) GetThermodynamic(ctx context.Context, args metricByIDArgs) (*thermodynamic, error) {
	heat, err := r.ReadHeatMap(ctx, args.v2())
	out := &thermodynamic{}
	if n := len(heat.Buckets); n > 1 {
		low, _ := strconv.ParseFloat(heat.Buckets[n-2].Min, 64) // An open end counts as 0.
		high, _ := strconv.ParseFloat(heat.Buckets[n-2].Max, 64)
		out.AxisYStep = int32(high - low)
	}
	for x, column := range heat.Values {
		for y, count := range column.Values {
			out.Nodes = append(out.Nodes, []*int32{new(int32(x)), new(int32(y)), new(int32(min(count, 1<<31-1)))})
		}
	}
	return out, err
}

// topArgs are the arguments of the five rankings, and the input TopNRecordsCondition.
type topArgs struct {
	Name, MetricName, Order string
	ServiceID               id
	TopN                    int32
	Duration                duration
}

func (a topArgs) v2() rankArgs {
	parent, _ := a.ServiceID.service() // Without an ID there is no name, and so no parent.
	return rankArgs{rankCondition{
		Name: a.Name + a.MetricName, Order: a.Order, TopN: a.TopN, ParentService: &parent.Name, Normal: new(!parent.Virtual),
	}, a.Duration}
}

type topEntity struct {
	Name  string
	ID    id
	Value long
}

// GetServiceTopN ranks everything, as the metric's name decides the scope.
func (r *resolver) GetServiceTopN(ctx context.Context, args topArgs) ([]topEntity, error) {
	top, err := r.rank(ctx, args.v2())
	return each(top, func(t metric.Ranked) topEntity { return topEntity{t.Name, id(t.Entity.ID()), long(t.Value)} }), err
}

func (r *resolver) GetAllServiceInstanceTopN(ctx context.Context, args topArgs) ([]topEntity, error) {
	return r.GetServiceTopN(ctx, args)
}

func (r *resolver) GetAllEndpointTopN(ctx context.Context, args topArgs) ([]topEntity, error) {
	return r.GetServiceTopN(ctx, args)
}

func (r *resolver) GetServiceInstanceTopN(ctx context.Context, args topArgs) ([]topEntity, error) {
	if _, isService := args.ServiceID.service(); !isService {
		return nil, nil
	}
	return r.GetServiceTopN(ctx, args)
}

func (r *resolver) GetEndpointTopN(ctx context.Context, args topArgs) ([]topEntity, error) {
	return r.GetServiceInstanceTopN(ctx, args)
}

type topRecord struct {
	Statement, TraceID *string
	Latency            long
}

func (r *resolver) GetTopNRecords(ctx context.Context, args struct{ Condition topArgs }) ([]topRecord, error) {
	found, err := r.ReadSampledRecords(ctx, args.Condition.v2())
	return each(found, func(s slowRecord) topRecord {
		latency, _ := strconv.Atoi(*s.Value) // It was written from an integer.
		return topRecord{Statement: &s.Name, TraceID: new(string(s.ID)), Latency: long(latency)}
	}), err
}
