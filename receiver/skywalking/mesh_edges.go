package skywalking

import (
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

// The components of a mesh's edges.
const (
	grpcComponent = 23
	httpComponent = 49
	tcpComponent  = 110
	tlsComponent  = 130
	mTLSComponent = 142
)

// meshEdges adds to the metrics that maps are drawn from, and to no other, which a source cannot do.
type meshEdges struct {
	services, instances map[source.DetectPoint]edgeMetric
}

// edgeMetric is zero if its rule is disabled, or for a point from which no map is drawn.
type edgeMetric struct {
	function agg.Function
	table    agg.Table
}

func newMeshEdges(metrics *metric.Store) meshEdges {
	sides := func(relation string) map[source.DetectPoint]edgeMetric {
		found := map[source.DetectPoint]edgeMetric{}
		for point, side := range map[source.DetectPoint]string{source.DetectClient: "_client_side", source.DetectServer: "_server_side"} {
			if m, ok := metrics.Lookup(relation + side); ok {
				found[point] = edgeMetric{m.Function, metrics.NewTable([]agg.Metric{m})}
			}
		}
		return found
	}
	return meshEdges{services: sides("service_relation"), instances: sides("service_instance_relation")}
}

func (m edgeMetric) state(relation source.Source, time int64) agg.State {
	if m.table == nil {
		return nil
	}
	states := m.table.Row(relation.Entity(), time).States
	if states[0] == nil {
		states[0] = m.function.New()
	}
	return states[0]
}

// label draws the edge between two services, with a component.
func (e meshEdges) label(r source.Relation, component int64) {
	if components, ok := e.services[r.DetectPoint].state(&source.ServiceRelation{Relation: r}, r.Time).(*agg.Distinct); ok {
		components.Add(component)
	}
}

func (e meshEdges) labelTLS(r source.Relation) {
	switch r.TLSMode.Value {
	case "mTLS":
		e.label(r, mTLSComponent)
	case "TLS":
		e.label(r, tlsComponent)
	}
}

// joinInstances draws the edge between two instances.
func (e meshEdges) joinInstances(r source.Relation) {
	if calls, ok := e.instances[r.DetectPoint].state(&source.ServiceInstanceRelation{Relation: r}, r.Time).(*agg.Count); ok {
		calls.Add()
	}
}
