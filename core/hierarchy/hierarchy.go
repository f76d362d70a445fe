// Package hierarchy tells which services and instances of different layers are the same thing,
// such as a database as its callers see it and as it reports itself. Nothing is stored:
// relations follow from the names in the inventory.
package hierarchy

import (
	"slices"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Node is a service or an instance as one layer sees it.
type Node struct {
	entity.Entity
	Layer entity.Layer
}

// Relation joins a node to one of a lower layer.
type Relation struct{ Upper, Lower Node }

// Graph holds the relations between services. It has no cycles.
type Graph struct{ above, below map[Node][]Node }

// NewGraph applies the rules to the services.
func NewGraph(services []inventory.Service) Graph {
	g := Graph{above: map[Node][]Node{}, below: map[Node][]Node{}}
	for _, r := range rules() {
		lowers := map[string][]Node{}
		eachNode(services, r.lowerLayers, r.lowerKey, func(key string, lower Node) { lowers[key] = append(lowers[key], lower) })
		eachNode(services, r.upperLayers, r.upperKey, func(key string, upper Node) {
			for _, lower := range lowers[key] {
				g.below[upper] = append(g.below[upper], lower)
				g.above[lower] = append(g.above[lower], upper)
			}
		})
	}
	return g
}

func eachNode(services []inventory.Service, layers []string, keyOf func(inventory.Service) string, visit func(string, Node)) {
	for _, s := range services {
		for _, layer := range s.Layers {
			if !slices.Contains(layers, layer.String()) {
				continue
			}
			if key := keyOf(s); key != "" {
				visit(key, serviceNode(s.Service, layer))
			}
		}
	}
}

func serviceNode(s entity.Service, layer entity.Layer) Node {
	return Node{entity.Entity{Scope: entity.ScopeService, Service: s}, layer}
}

// Around returns the relations that can be reached from a service, without those that a longer way implies.
func (g Graph) Around(service Node) (relations []Relation) {
	queue, seen := []Node{service}, map[Node]bool{service: true}
	for ; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		for _, lower := range g.below[n] {
			if !g.leadsTo(g.below[n], lower) {
				relations = append(relations, Relation{n, lower})
			}
		}
		for _, next := range slices.Concat(g.below[n], g.above[n]) {
			if !seen[next] {
				queue, seen[next] = append(queue, next), true
			}
		}
	}
	return relations
}

// leadsTo reports whether the target lies below any of the nodes.
func (g Graph) leadsTo(nodes []Node, target Node) bool {
	return slices.ContainsFunc(nodes, func(n Node) bool { return slices.Contains(g.below[n], target) || g.leadsTo(g.below[n], target) })
}
