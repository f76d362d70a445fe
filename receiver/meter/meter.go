// Package meter turns batches of samples, whatever format brought them, into metrics and inventory by MAL rules.
package meter

import (
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

// Analyzer runs the rules of one folder. It belongs to the analysis goroutine.
type Analyzer struct {
	core    *core.Core
	files   []*mal.File
	columns map[*mal.Rule]column
	// edges are the metrics that put a relation on the map, by whether it was seen from the server's side.
	edges   map[bool]agg.Table
	history *history
}

// column is a metric's place in a table.
type column struct {
	table agg.Table
	index int
}

// New loads the active rule files of a folder of the configuration, and registers their metrics and counters.
func New(c *core.Core, folder string, active []string) (*Analyzer, error) {
	files, err := load(c, folder, active)
	if err != nil {
		return nil, err
	}
	a := &Analyzer{
		core: c, files: files, columns: map[*mal.Rule]column{}, edges: map[bool]agg.Table{},
		history: newHistory(c.Streams, c.Backend, c.Drops, "counters_"+strings.ReplaceAll(folder, "-", "_")),
	}
	for _, file := range files {
		a.addTables(file)
	}
	for serverSide, name := range map[bool]string{false: "service_relation_client_side", true: "service_relation_server_side"} {
		if m, _ := c.Metrics.Lookup(name); m.Function == agg.FuncDistinct && m.Scope == entity.ScopeServiceRelation {
			a.edges[serverSide] = c.Metrics.NewTable([]agg.Metric{m})
		}
	}
	return a, nil
}

// addTables makes a table for each file and scope, since an entity rarely has the metrics of many files.
func (a *Analyzer) addTables(file *mal.File) {
	byScope := map[entity.Scope][]*mal.Rule{}
	for _, rule := range file.Rules {
		byScope[rule.Metric.Scope] = append(byScope[rule.Metric.Scope], rule)
	}
	for _, rules := range byScope {
		var metrics []agg.Metric
		places := make([]int, len(rules))
		for i, rule := range rules {
			place := slices.IndexFunc(metrics, func(m agg.Metric) bool { return m.Name == rule.Metric.Name })
			if place < 0 {
				place, metrics = len(metrics), append(metrics, rule.Metric)
			}
			metrics[place].Decorated = metrics[place].Decorated || rule.Metric.Decorated
			places[i] = place
		}
		table := a.core.Metrics.NewTable(metrics)
		for i, rule := range rules {
			a.columns[rule] = column{table, places[i]}
		}
	}
}

// Analyse applies all rules to a batch from the given host. It keeps nothing of the batch.
func (a *Analyzer) Analyse(batch mal.Batch, sender string) {
	a.history.begin(batch.Received, sender)
	for _, file := range a.files {
		file.Run(batch, a.history, func(o mal.Output) {
			if entity.IsBlank(o.Service) || o.Metric.Scope != entity.ScopeService && entity.IsBlank(o.Other) {
				a.core.Drops.Count(drop.Cause{Stage: "meter", Reason: "no_entity"}, sender, "metric", o.Metric.Name)
				return
			}
			place := a.columns[o.Rule]
			row := place.table.Row(a.register(o, batch.Received), o.Time)
			if o.Metric.Decorated {
				row.Layer = o.Layer
			}
			if err := o.AddTo(&row.States[place.index]); err != nil {
				a.core.Drops.Count(drop.Cause{Stage: "meter", Reason: "bad_value"}, sender, "metric", o.Metric.Name, "error", err)
			}
		})
	}
}

// register names an output's entity, and enters it in the inventory or on the map.
func (a *Analyzer) register(o mal.Output, received int64) entity.Entity {
	names, inventory := a.core.Names, a.core.Inventory
	e := entity.Entity{Scope: o.Metric.Scope, Service: o.Layer.Service(names.Service(o.Service))}
	switch e.Scope {
	case entity.ScopeServiceRelation:
		e.DestService = o.Layer.Service(names.Service(o.Other))
		a.drawEdge(e, o)
		return e
	case entity.ScopeInstance:
		e.Name = names.Instance(o.Other)
		inventory.SeeInstance(e.Service, e.Name, received)
	case entity.ScopeEndpoint:
		e.Name = names.Endpoint(e.Service.Name, o.Other, received)
		inventory.SeeEndpoint(e.Service, e.Name, received)
	default:
	}
	inventory.SeeService(e.Service.Name, o.Layer, received)
	if len(o.Properties) > 0 {
		properties := make([]source.Tag, len(o.Properties))
		for i, p := range o.Properties {
			properties[i] = source.Tag{Key: p.Key, Value: p.Value}
		}
		inventory.ReportInstance(e.Service, e.Name, received, properties)
	}
	return e
}

func (a *Analyzer) drawEdge(relation entity.Entity, o mal.Output) {
	table := a.edges[o.ServerSide]
	if table == nil {
		return
	}
	row := table.Row(relation, o.Time)
	components, started := row.States[0].(*agg.Distinct)
	if !started {
		components = new(agg.Distinct)
		row.States[0] = components
	}
	components.Add(o.Component)
}
