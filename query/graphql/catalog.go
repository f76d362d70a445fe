package graphql

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

type metricDefinition struct {
	Name, Type string
	Catalog    *string
}

func (r *resolver) TypeOfMetrics(args struct{ Name string }) string {
	if m, ok := r.core.Metrics.Lookup(args.Name); ok {
		return newMetricDefinition(m).Type
	}
	if kind, ok := record.Lookup(args.Name); ok {
		return newRecordDefinition(kind).Type
	}
	return "UNKNOWN"
}

func (r *resolver) ListMetrics(args struct{ Regex *string }) ([]metricDefinition, error) {
	all := append(each(r.core.Metrics.All(), newMetricDefinition), each(record.Kinds(), newRecordDefinition)...)
	if orZero(args.Regex) == "" {
		return all, nil
	}
	pattern, err := regexp.Compile(*args.Regex)
	if err != nil {
		return nil, fmt.Errorf("regex: %w", err)
	}
	pattern.Longest()
	return slices.DeleteFunc(all, func(d metricDefinition) bool { return pattern.FindString(d.Name) != d.Name }), nil
}

func newMetricDefinition(m agg.Metric) metricDefinition {
	types := [...]string{agg.Plain: "REGULAR_VALUE", agg.Labeled: "LABELED_VALUE", agg.HeatMap: "HEATMAP"}
	return metricDefinition{Name: m.Name, Type: types[m.Function.Shape()], Catalog: catalogOf(m.Scope)}
}

func newRecordDefinition(kind record.Kind) metricDefinition {
	return metricDefinition{Name: string(kind), Type: "SAMPLED_RECORD", Catalog: catalogOf(entity.ScopeService)}
}

func catalogOf(scope entity.Scope) *string {
	return new([...]string{
		entity.ScopeService: "SERVICE", entity.ScopeServiceRelation: "SERVICE_RELATION",
		entity.ScopeInstance: "SERVICE_INSTANCE", entity.ScopeInstanceRelation: "SERVICE_INSTANCE_RELATION",
		entity.ScopeEndpoint: "ENDPOINT", entity.ScopeEndpointRelation: "ENDPOINT_RELATION",
	}[scope])
}
