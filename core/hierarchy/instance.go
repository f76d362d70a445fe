package hierarchy

import (
	"context"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/inventory"
)

// AroundInstance relates an instance to those that share its name or host, in the services directly above and below its own.
func (g Graph) AroundInstance(ctx context.Context, store *inventory.Store, instance Node) (relations []Relation, err error) {
	self, err := store.Instance(ctx, instance.Service, instance.Name)
	if self == nil {
		return nil, err
	}
	own, service := identities(*self), serviceNode(instance.Service, instance.Layer)
	for i, neighbour := range slices.Concat(g.below[service], g.above[service]) {
		candidates, err := store.Instances(ctx, neighbour.Service, calendar.Range{})
		if err != nil {
			return nil, err
		}
		for _, candidate := range candidates {
			if !slices.ContainsFunc(identities(candidate), func(name string) bool { return slices.Contains(own, name) }) {
				continue
			}
			if other := (Node{candidate.Entity, neighbour.Layer}); i < len(g.below[service]) {
				relations = append(relations, Relation{instance, other})
			} else {
				relations = append(relations, Relation{other, instance})
			}
		}
	}
	return relations, nil
}

// identities are the names by which another layer may know the instance.
func identities(i inventory.Instance) []string {
	names := []string{i.Name}
	for _, p := range i.Properties {
		if p.Value != "" && (strings.EqualFold(p.Key, "pod") || strings.EqualFold(p.Key, "hostname")) {
			names = append(names, p.Value)
		}
	}
	return names
}
