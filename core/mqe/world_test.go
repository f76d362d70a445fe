package mqe_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/mqe"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

const gap = -1

// minute counts from 10:00 UTC on 1 January 2026.
func minute(n int) int64 { return 1767261600000 + int64(n)*time.Minute.Milliseconds() }

func threeMinutes() calendar.Range {
	return calendar.Range{Calendar: calendar.Calendar{Zone: time.UTC}, Step: calendar.Minute, From: minute(0), To: minute(3)}
}

func service(name string) entity.Entity {
	return entity.Entity{Scope: entity.ScopeService, Service: entity.Service{Name: name}}
}

func endpoint(service, name string) entity.Entity {
	return entity.Entity{Scope: entity.ScopeEndpoint, Service: entity.Service{Name: service}, Name: name}
}

func subjects() map[string]mqe.Entity {
	yes, no := true, false
	return map[string]mqe.Entity{
		"nothing":   {},
		"name only": {ServiceName: "shop"},
		"shop":      {ServiceName: "shop", Normal: &yes},
		"database":  {ServiceName: "db", Normal: &no},
		"everything": {
			ServiceName: "shop", Normal: &yes, ServiceInstanceName: "pod-1", EndpointName: "/cart",
			DestServiceName: "db", DestNormal: &no, DestServiceInstanceName: "db:3306", DestEndpointName: "query",
		},
	}
}

// newWorld returns an engine on the data that the scripts ask about. Values start at 09:59, a minute before their range.
func newWorld(t testing.TB) *mqe.Engine {
	node := streamtest.New(t)
	store := metric.New(node.Registry, node.Backend, node.Calendar, []calendar.Step{calendar.Hour})
	var feeds []func()
	load := func(name string, e entity.Entity, layer entity.Layer, values ...int64) {
		table := store.NewTable([]agg.Metric{{Name: name, Scope: e.Scope, Function: agg.FuncLongAvg, Decorated: true}})
		for i, value := range values {
			if value != gap {
				feeds = append(feeds, func() {
					var state agg.LongAvg
					state.Add(value)
					*table.Row(e, minute(i-1)) = agg.Row{Layer: layer, States: []agg.State{&state}}
				})
			}
		}
	}
	shop, db := entity.Service{Name: "shop"}, entity.Service{Name: "db", Virtual: true}
	load("a", service("shop"), entity.LayerGeneral, 4, 10, gap, 25)
	load("b", service("shop"), entity.LayerGeneral, gap, 3, 5, 0)
	load("z", service("shop"), entity.LayerGeneral)
	load("time", service("shop"), entity.LayerGeneral, gap, 20, 21)
	load("time", service("bank"), entity.LayerMesh, gap, 90)
	load("time", service("mail"), entity.LayerGeneral, gap, 5)
	load("instance_time", entity.Entity{Scope: entity.ScopeInstance, Service: shop, Name: "pod-1"}, 0, gap, 6)
	load("endpoint_time", endpoint("shop", "/cart"), entity.LayerGeneral, gap, 30)
	load("endpoint_time", endpoint("shop", "/home"), entity.LayerGeneral, gap, 10)
	load("endpoint_time", endpoint("bank", "/pay"), entity.LayerMesh, gap, 70)
	load("edge_time", entity.Entity{Scope: entity.ScopeServiceRelation, Service: shop, DestService: db}, 0, gap, 7)
	load("instance_edge_time", entity.Entity{Scope: entity.ScopeInstanceRelation, Service: shop, Name: "pod-1", DestService: db, DestName: "db:3306"}, 0, gap, 8)
	load("endpoint_edge_time", entity.Entity{Scope: entity.ScopeEndpointRelation, Service: shop, Name: "/cart", DestService: db, DestName: "query"}, 0, gap, 9)
	for name, function := range map[string]agg.Function{
		"heat": agg.FuncHistogram, "broken": agg.FuncSum,
		"q": agg.FuncLabelAvg, "http": agg.FuncLabelAvg, "city": agg.FuncLabelAvg, "none": agg.FuncLabelAvg,
	} {
		store.NewTable([]agg.Metric{{Name: name, Scope: entity.ScopeService, Function: function}})
	}
	records := record.New(node.Registry, node.Backend)
	node.Start()
	node.Analyse(func() {
		records.Add(record.DatabaseStatement, db, record.Statement{Text: "DELETE", Latency: 320, Time: minute(0), TraceID: "t1"})
		records.Add(record.DatabaseStatement, db, record.Statement{Text: "SELECT", Latency: 994, Time: minute(2), TraceID: "t2"})
		for _, feed := range feeds {
			feed()
		}
	})
	return mqe.NewEngine(scriptedStore{store}, records)
}

// scriptedStore adds to a real store a metric that fails, and ones with labels that no OAL function gives.
type scriptedStore struct{ *metric.Store }

func (s scriptedStore) Series(ctx context.Context, m agg.Metric, e entity.Entity, r calendar.Range) ([]*agg.Result, error) {
	buckets, err := s.Store.Series(ctx, m, e, r)
	if m.Name == "broken" {
		return nil, errors.New("the disk is gone")
	}
	for _, series := range []struct {
		name   string
		labels []string
		values []int64
	}{
		{"q", []string{"p", "99"}, []int64{gap, 100, gap, gap}},
		{"q", []string{"p", "50"}, []int64{7, 10, 20, gap}},
		{"http", []string{"code", "200", "verb", "GET"}, []int64{gap, 9, 9, 9}},
		{"http", []string{"code", "200", "verb", "PUT"}, []int64{gap, 1, 20, gap}},
		{"http", []string{"code", "500"}, []int64{gap, gap, 2, gap}},
		{"city", []string{"n", "Paris"}, []int64{gap, 1, 1, 1}},
		{"city", []string{"n", "Paris, Texas"}, []int64{gap, 2, 2, 2}},
	} {
		var labels []agg.Label
		for pair := range slices.Chunk(series.labels, 2) {
			labels = append(labels, agg.Label{Key: pair[0], Value: pair[1]})
		}
		for i, value := range series.values {
			if at := (minute(i-1) - r.From) / time.Minute.Milliseconds(); series.name == m.Name && value != gap && at >= 0 {
				if buckets[at] == nil {
					buckets[at] = &agg.Result{}
				}
				buckets[at].Series = append(buckets[at].Series, agg.Series{Labels: labels, Value: value})
			}
		}
	}
	return buckets, err
}
