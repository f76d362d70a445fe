// Package topology draws who calls whom, from the rows of the relation metrics.
//
// A node exists only as an end of a call. Nodes and calls are sorted by ID, and never cut.
package topology

import (
	"cmp"
	"maps"
	"slices"

	"github.com/windhover-apm/windhover/oal/entity"
)

// Graph is the calls of some time range, and their ends.
type Graph struct {
	Nodes []*Node
	Calls []*Call
}

// Node is a service, an instance or an endpoint.
type Node struct {
	ID      string
	Service entity.Service
	// Name is the instance's or the endpoint's.
	Name string
	// Type is the component that a service answers with, or "" if none is known.
	Type string
	// Layers are set for services. One that the inventory lacks has the undefined layer.
	Layers []entity.Layer
}

// Call is a relation between two nodes.
type Call struct {
	ID             string
	Source, Target *Node
	// Client and Server say which ends reported the call.
	Client, Server bool
	// SourceComponents and TargetComponents are what each end of a call between services reported.
	SourceComponents, TargetComponents []string
}

// end identifies a node.
type end struct {
	service entity.Service
	name    string
}

func (e *edge) source() end { return end{e.Service, e.Name} }

func (e *edge) target() end { return end{e.DestService, e.DestName} }

// builder gives each relation one call, and each of their ends one node.
type builder struct {
	nodes map[end]*Node
	byID  map[string]*Call
	calls []*Call
}

func newBuilder(size int) *builder {
	return &builder{nodes: map[end]*Node{}, byID: make(map[string]*Call, size)}
}

func (b *builder) add(e *edge) *Call {
	call := b.byID[e.id]
	if call == nil {
		call = &Call{ID: e.id, Source: b.node(e.Scope, e.source()), Target: b.node(e.Scope, e.target())}
		b.byID[e.id], b.calls = call, append(b.calls, call)
	}
	call.Client = call.Client || e.reports[clientSide].seen
	call.Server = call.Server || e.reports[serverSide].seen
	return call
}

func (b *builder) node(relation entity.Scope, at end) *Node {
	node := b.nodes[at]
	if node == nil {
		node = &Node{ID: at.service.ID(), Service: at.service, Name: at.name}
		if relation.HasChild() {
			node.ID = at.service.ChildID(at.name)
		}
		b.nodes[at] = node
	}
	return node
}

// graph returns the calls to and from the chosen nodes, and their ends.
func (b *builder) graph(chosen func(*Node) bool) Graph {
	calls := slices.DeleteFunc(b.calls, func(c *Call) bool { return !chosen(c.Source) && !chosen(c.Target) })
	slices.SortFunc(calls, func(x, y *Call) int { return cmp.Compare(x.ID, y.ID) })
	ends := map[*Node]bool{}
	for _, call := range calls {
		ends[call.Source], ends[call.Target] = true, true
	}
	return Graph{Calls: calls, Nodes: slices.SortedFunc(maps.Keys(ends), func(x, y *Node) int { return cmp.Compare(x.ID, y.ID) })}
}
