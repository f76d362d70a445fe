package graphql

import (
	"context"

	"github.com/windhover-apm/windhover/core/mqe"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// entityInput is the input Entity.
type entityInput struct {
	Scope                                                                       *string
	Normal, DestNormal                                                          *bool
	ServiceName, ServiceInstanceName, EndpointName, ProcessName                 *string
	DestServiceName, DestServiceInstanceName, DestEndpointName, DestProcessName *string
}

func (e entityInput) subject() mqe.Entity {
	return mqe.Entity{
		ServiceName: orZero(e.ServiceName), Normal: e.Normal,
		ServiceInstanceName: orZero(e.ServiceInstanceName), EndpointName: orZero(e.EndpointName),
		DestServiceName: orZero(e.DestServiceName), DestNormal: e.DestNormal,
		DestServiceInstanceName: orZero(e.DestServiceInstanceName), DestEndpointName: orZero(e.DestEndpointName),
	}
}

type expressionArgs struct {
	debugArgs

	Expression string
	Entity     entityInput
	Duration   duration
	DumpDBRsp  *bool
}

type expressionResult struct {
	untraced

	Type    mqe.Type
	Results []expressionSeries
	Error   *string
}

type expressionSeries struct {
	Metric struct{ Labels []keyValue }
	Values []expressionValue
}

type expressionValue struct {
	ID, TraceID *id
	Owner       *owner
	Value       *string
}

type owner struct {
	Scope                                          *entity.Scope
	ServiceID, ServiceInstanceID, EndpointID       *id
	ServiceName, ServiceInstanceName, EndpointName *string
	Normal                                         *bool
}

func (r *resolver) ExecExpression(ctx context.Context, args expressionArgs) (expressionResult, error) {
	during, err := r.timeRange(args.Duration)
	if err != nil {
		return expressionResult{}, err
	}
	result, err := r.mqe.Execute(ctx, args.Expression, args.Entity.subject(), during)
	return expressionResult{Type: result.Type, Results: each(result.Series, newExpressionSeries), Error: orNull(result.Error)}, err
}

func newExpressionSeries(s mqe.Series) (out expressionSeries) {
	out.Metric.Labels = each(s.Labels, func(l agg.Label) keyValue { return keyValue{Key: l.Key, Value: new(l.Value)} })
	out.Values = each(s.Values, func(v mqe.Value) expressionValue {
		value := expressionValue{ID: orNull(id(v.ID)), TraceID: orNull(id(v.TraceID)), Owner: newOwner(v.Owner)}
		if v.Valid {
			value.Value = new(mqe.Format(v.Number))
		}
		return value
	})
	return out
}

func newOwner(e *entity.Entity) *owner {
	if e == nil {
		return nil
	}
	o := &owner{Scope: &e.Scope}
	if !e.Scope.IsRelation() {
		o.ServiceID, o.ServiceName, o.Normal = new(id(e.Service.ID())), &e.Service.Name, new(!e.Service.Virtual)
	}
	switch e.Scope {
	case entity.ScopeInstance:
		o.ServiceInstanceID, o.ServiceInstanceName = new(id(e.ID())), &e.Name
	case entity.ScopeEndpoint:
		o.EndpointID, o.EndpointName = new(id(e.ID())), &e.Name
	}
	return o
}
