package graphql

import (
	"context"

	"github.com/windhover-apm/windhover/core/hierarchy"
	"github.com/windhover-apm/windhover/oal/entity"
)

// layerRelations is the hierarchy of both services and instances.
type layerRelations struct{ Relations []layerRelation }

type layerRelation struct{ UpperService, LowerService, UpperInstance, LowerInstance layerNode }

type layerNode struct {
	ID, ServiceID            id
	Name, ServiceName, Layer string
	Normal                   bool
}

func newLayerRelation(r hierarchy.Relation) layerRelation {
	upper, lower := newLayerNode(r.Upper), newLayerNode(r.Lower)
	return layerRelation{upper, lower, upper, lower}
}

func newLayerNode(n hierarchy.Node) layerNode {
	name := n.Service.Name
	if n.Scope.HasChild() {
		name = n.Name
	}
	return layerNode{
		ID: id(n.ID()), Name: name, ServiceID: id(n.Service.ID()), ServiceName: n.Service.Name,
		Layer: n.Layer.String(), Normal: !n.Service.Virtual,
	}
}

type hierarchyArgs struct {
	ServiceID, InstanceID id
	Layer                 string
}

// node is in no hierarchy if the ID is malformed or the layer unknown.
func (a hierarchyArgs) node(scope entity.Scope, of id) hierarchy.Node {
	e, _ := of.entity(scope)
	layer, _ := entity.ParseLayer(a.Layer)
	return hierarchy.Node{Entity: e, Layer: layer}
}

func (*resolver) ListLayerLevels() []hierarchy.Level { return hierarchy.Levels() }

func (r *resolver) GetServiceHierarchy(ctx context.Context, args hierarchyArgs) (layerRelations, error) {
	services, err := r.core.Inventory.Services(ctx)
	found := hierarchy.NewGraph(services).Around(args.node(entity.ScopeService, args.ServiceID))
	return layerRelations{each(found, newLayerRelation)}, err
}

func (r *resolver) GetInstanceHierarchy(ctx context.Context, args hierarchyArgs) (layerRelations, error) {
	services, err := r.core.Inventory.Services(ctx)
	if err != nil {
		return layerRelations{}, err
	}
	found, err := hierarchy.NewGraph(services).AroundInstance(ctx, r.core.Inventory, args.node(entity.ScopeInstance, args.InstanceID))
	return layerRelations{each(found, newLayerRelation)}, err
}
