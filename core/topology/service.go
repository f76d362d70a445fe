package topology

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/component"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Reader draws graphs. It is safe for concurrent use.
type Reader struct {
	Metrics    *metric.Store
	Inventory  *inventory.Store
	Components *component.Catalog
}

// Services returns the calls to and from the chosen services.
//
// It draws the whole map first, because an alias may move a call to a chosen service,
// and a node's type may come from a call that is not chosen.
func (r *Reader) Services(ctx context.Context, during calendar.Range, chosen func(*Node) bool) (Graph, error) {
	source := relations{entity.ScopeServiceRelation, [sides]string{"service_relation_client_side", "service_relation_server_side"}}
	var services []inventory.Service
	var reading errgroup.Group
	reading.Go(func() (err error) {
		services, err = r.Inventory.Services(ctx)
		return err
	})
	edges, err := r.edges(ctx, source, during, metric.Filter{})
	if err = cmp.Or(err, reading.Wait()); err != nil {
		return Graph{}, err
	}
	if edges, err = r.applyAliases(ctx, edges, services); err != nil {
		return Graph{}, err
	}

	b := newBuilder(len(edges))
	answering := map[*Node]int32{}
	for _, e := range edges {
		call := b.add(e)
		r.addClientComponents(call, e.reports[clientSide].components)
		r.addServerComponents(call, e.reports[serverSide].components, answering)
	}
	for node, id := range answering {
		node.Type = r.Components.Name(id)
	}
	if user := b.nodes[end{service: entity.Service{Name: entity.User, Virtual: true}}]; user != nil {
		user.Type = "USER"
	}
	b.setLayers(services)
	return b.graph(chosen), nil
}

// applyAliases moves what clients reported under an address, before the service behind it was known.
func (r *Reader) applyAliases(ctx context.Context, edges []*edge, services []inventory.Service) ([]*edge, error) {
	reporting := map[string]bool{}
	for _, service := range services {
		reporting[service.Name] = reporting[service.Name] || !service.Virtual
	}
	dial := func(e *edge) inventory.Dial {
		return inventory.Dial{Caller: e.Service.Name, Address: e.DestService.Name}
	}
	var dials []inventory.Dial
	for _, e := range edges {
		if e.reports[clientSide].seen && !reporting[e.DestService.Name] { // a service's own name is no address
			dials = append(dials, dial(e))
		}
	}
	aliases, err := r.Inventory.FindAliases(ctx, dials)
	if err != nil {
		return nil, err
	}
	for _, e := range edges {
		if alias, ok := aliases[dial(e)]; ok && e.reports[clientSide].seen {
			moved := &edge{Entity: e.Entity, reports: [sides]report{clientSide: e.reports[clientSide]}}
			moved.DestService = entity.Service{Name: alias.Service}
			moved.id, e.reports[clientSide] = moved.ID(), report{}
			edges = append(edges, moved)
		}
	}
	return slices.DeleteFunc(edges, func(e *edge) bool { return !e.reports[clientSide].seen && !e.reports[serverSide].seen }), nil
}

// addClientComponents types a virtual callee as the product that its first client library talks to.
func (r *Reader) addClientComponents(call *Call, ids []int32) {
	for _, id := range ids {
		call.SourceComponents = appendNew(call.SourceComponents, r.Components.Name(id))
		if call.Target.Service.Virtual && call.Target.Type == "" {
			call.Target.Type = r.Components.ServerName(id)
		}
	}
}

// addServerComponents types a virtual caller, such as a broker, as the product that its consumers talk to.
// It keeps in answering each callee's component of the highest priority.
func (r *Reader) addServerComponents(call *Call, ids []int32, answering map[*Node]int32) {
	for _, id := range ids {
		call.TargetComponents = appendNew(call.TargetComponents, r.Components.Name(id))
		if call.Source.Service.Virtual {
			call.Source.Type = r.Components.ServerName(id)
		}
		if held, ok := answering[call.Target]; !ok || r.Components.Priority(id) > r.Components.Priority(held) {
			answering[call.Target] = id
		}
	}
}

func (b *builder) setLayers(services []inventory.Service) {
	for _, node := range b.nodes {
		node.Layers = []entity.Layer{entity.LayerUndefined}
	}
	for _, service := range services {
		if node := b.nodes[end{service: service.Service}]; node != nil {
			node.Layers = service.Layers
		}
	}
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
