package graphql

import (
	"cmp"
	"context"

	"github.com/windhover-apm/windhover/core/topology"
	"github.com/windhover-apm/windhover/oal/entity"
)

type graph[Node any] struct {
	untraced

	Nodes []Node
	Calls []call
}

type serviceNode struct {
	ID     id
	Name   string
	Type   *string
	IsReal bool
	Layers []string
}

// childNode is an instance or an endpoint.
type childNode struct {
	ID, ServiceID     id
	Name, ServiceName string
	Type              *string
	IsReal            bool
}

type call struct {
	ID, Source, Target                 id
	SourceComponents, TargetComponents []id
	DetectPoints                       []string
}

type graphArgs struct {
	debugArgs

	Duration duration
}

type globalGraphArgs struct {
	graphArgs

	Layer *string
}

func (r *resolver) GetGlobalTopology(ctx context.Context, args globalGraphArgs) (*graph[serviceNode], error) {
	return r.serviceGraph(ctx, args.Duration, func(n *topology.Node) bool { return inLayer(n.Layers, orZero(args.Layer)) })
}

type serviceGraphArgs struct {
	graphArgs

	ServiceID  id
	ServiceIDs []id
	Service    serviceCondition
	Services   []serviceCondition
}

func (r *resolver) GetServiceTopology(ctx context.Context, args serviceGraphArgs) (*graph[serviceNode], error) {
	return r.serviceGraph(ctx, args.Duration, among(args.ServiceID))
}

func (r *resolver) GetServiceTopologyByName(ctx context.Context, args serviceGraphArgs) (*graph[serviceNode], error) {
	return r.serviceGraph(ctx, args.Duration, among(args.Service.id()))
}

func (r *resolver) GetServicesTopology(ctx context.Context, args serviceGraphArgs) (*graph[serviceNode], error) {
	return r.serviceGraph(ctx, args.Duration, among(args.ServiceIDs...))
}

func (r *resolver) GetServicesTopologyByNames(ctx context.Context, args serviceGraphArgs) (*graph[serviceNode], error) {
	return r.serviceGraph(ctx, args.Duration, among(each(args.Services, serviceCondition.id)...))
}

func among(ids ...id) func(*topology.Node) bool {
	chosen := make(map[id]bool, len(ids))
	for _, i := range ids {
		chosen[i] = true
	}
	return func(n *topology.Node) bool { return chosen[id(n.ID)] }
}

func (r *resolver) serviceGraph(ctx context.Context, d duration, chosen func(*topology.Node) bool) (*graph[serviceNode], error) {
	during, err := r.timeRange(d)
	if err != nil {
		return nil, err
	}
	g, err := r.topology.Services(ctx, during, chosen)
	return newGraph(g, func(n *topology.Node) serviceNode {
		return serviceNode{
			ID: id(n.ID), Name: n.Service.Name, Type: orNull(n.Type), IsReal: !n.Service.Virtual,
			Layers: each(n.Layers, entity.Layer.String),
		}
	}), err
}

type instanceGraphArgs struct {
	graphArgs

	ClientServiceID, ServerServiceID id
	ClientService, ServerService     serviceCondition
}

func (r *resolver) GetServiceInstanceTopology(ctx context.Context, args instanceGraphArgs) (*graph[childNode], error) {
	client, clientErr := entity.ParseService(string(args.ClientServiceID))
	server, serverErr := entity.ParseService(string(args.ServerServiceID))
	during, rangeErr := r.timeRange(args.Duration)
	if err := cmp.Or(clientErr, serverErr, rangeErr); err != nil {
		return nil, err
	}
	g, err := r.topology.Instances(ctx, client, server, during)
	return newGraph(g, func(n *topology.Node) childNode {
		node := newChildNode(n)
		node.Type = new("")
		return node
	}), err
}

func (r *resolver) GetServiceInstanceTopologyByName(ctx context.Context, args instanceGraphArgs) (*graph[childNode], error) {
	args.ClientServiceID, args.ServerServiceID = args.ClientService.id(), args.ServerService.id()
	return r.GetServiceInstanceTopology(ctx, args)
}

type endpointGraphArgs struct {
	graphArgs

	EndpointID id
	Endpoint   endpointCondition
}

func (r *resolver) GetEndpointDependencies(ctx context.Context, args endpointGraphArgs) (*graph[childNode], error) {
	g, err := r.endpointGraph(ctx, args)
	return newGraph(g, newChildNode), err
}

func (r *resolver) GetEndpointDependenciesByName(ctx context.Context, args endpointGraphArgs) (*graph[childNode], error) {
	args.EndpointID = args.Endpoint.id()
	return r.GetEndpointDependencies(ctx, args)
}

func (r *resolver) GetEndpointTopology(ctx context.Context, args endpointGraphArgs) (*graph[serviceNode], error) {
	g, err := r.endpointGraph(ctx, args)
	return newGraph(g, func(n *topology.Node) serviceNode {
		return serviceNode{ID: id(n.ID), Name: n.Name, Type: new(""), IsReal: true}
	}), err
}

func (r *resolver) endpointGraph(ctx context.Context, args endpointGraphArgs) (topology.Graph, error) {
	endpoint, idErr := entity.Parse(entity.ScopeEndpoint, string(args.EndpointID))
	during, rangeErr := r.timeRange(args.Duration)
	if err := cmp.Or(idErr, rangeErr); err != nil {
		return topology.Graph{}, err
	}
	return r.topology.Endpoint(ctx, endpoint.Service, endpoint.Name, during)
}

func newGraph[Node any](g topology.Graph, newNode func(*topology.Node) Node) *graph[Node] {
	return &graph[Node]{Nodes: each(g.Nodes, newNode), Calls: each(g.Calls, newCall)}
}

func newChildNode(n *topology.Node) childNode {
	return childNode{ID: id(n.ID), Name: n.Name, ServiceID: id(n.Service.ID()), ServiceName: n.Service.Name, IsReal: !n.Service.Virtual}
}

func newCall(c *topology.Call) call {
	toID := func(name string) id { return id(name) }
	out := call{
		ID: id(c.ID), Source: id(c.Source.ID), Target: id(c.Target.ID),
		SourceComponents: each(c.SourceComponents, toID), TargetComponents: each(c.TargetComponents, toID),
	}
	if c.Client {
		out.DetectPoints = append(out.DetectPoints, "CLIENT")
	}
	if c.Server {
		out.DetectPoints = append(out.DetectPoints, "SERVER")
	}
	return out
}
