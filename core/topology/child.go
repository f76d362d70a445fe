package topology

import (
	"context"
	"slices"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Instances returns the calls between the instances of two services, in both directions.
func (r *Reader) Instances(ctx context.Context, a, b entity.Service, during calendar.Range) (Graph, error) {
	source := relations{entity.ScopeInstanceRelation, [sides]string{"service_instance_relation_client_side", "service_instance_relation_server_side"}}
	edges, err := r.edges(ctx, source, during, metric.Filter{Service: &a, DestService: &b}, metric.Filter{Service: &b, DestService: &a})
	return graphOf(edges), err
}

// Endpoint returns the calls into and out of an endpoint.
func (r *Reader) Endpoint(ctx context.Context, service entity.Service, name string, during calendar.Range) (Graph, error) {
	source := relations{entity.ScopeEndpointRelation, [sides]string{serverSide: "endpoint_relation_server_side"}}
	edges, err := r.edges(ctx, source, during, metric.Filter{Service: &service}, metric.Filter{DestService: &service})
	wanted := end{service, name}
	return graphOf(slices.DeleteFunc(edges, func(e *edge) bool { return e.source() != wanted && e.target() != wanted })), err
}

func graphOf(edges []*edge) Graph {
	b := newBuilder(len(edges))
	for _, e := range edges {
		b.add(e)
	}
	return b.graph(func(*Node) bool { return true })
}
