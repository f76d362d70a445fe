package topology_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/component"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/core/topology"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

const (
	unknown, tomcat, httpClient, grpc, jedis, kafkaProducer, kafkaConsumer = 0, 1, 2, 23, 30, 40, 41

	clients, servers                 = "service_relation_client_side", "service_relation_server_side"
	instanceClients, instanceServers = "service_instance_relation_client_side", "service_instance_relation_server_side"
	endpointServers                  = "endpoint_relation_server_side"
)

type fixture struct {
	*streamtest.Node
	topology.Reader

	t      *testing.T
	tables map[string]agg.Table
	now    int64
	during calendar.Range
}

// start defines the given metrics only, as if the others were disabled.
func start(t *testing.T, scope entity.Scope, metrics ...string) *fixture {
	cfg, err := config.Load("", func(string) (string, bool) { return "", false })
	require.NoError(t, err)
	catalog, err := component.Load(cfg)
	require.NoError(t, err)

	n := streamtest.New(t)
	f := &fixture{Node: n, t: t, tables: map[string]agg.Table{}, now: n.Clock.Now().UnixMilli(), Reader: topology.Reader{
		Metrics:    metric.New(n.Registry, n.Backend, n.Calendar, nil),
		Inventory:  inventory.New(n.Registry, n.Backend, n.Calendar, n.Clock, inventory.DefaultConfig()),
		Components: catalog,
	}}
	for _, name := range metrics {
		f.tables[name] = f.Reader.Metrics.NewTable([]agg.Metric{{Name: name, Scope: scope, Function: agg.FuncLabelCount}})
	}
	f.during, err = n.Calendar.ParseRange(calendar.Minute, "2026-01-15 1030", "2026-01-15 1031")
	require.NoError(t, err)
	n.Start()
	return f
}

// see reports a call. Its ends are "service" or "service/child", and a virtual service starts with "~".
func (f *fixture) see(metric, from, to string, components ...int) {
	m, _ := f.Reader.Metrics.Lookup(metric)
	e := entity.Entity{Scope: m.Scope}
	e.Service, e.Name = parseEnd(from)
	e.DestService, e.DestName = parseEnd(to)
	row := f.tables[metric].Row(e, f.now)
	if row.States[0] == nil {
		row.States[0] = m.Function.New()
	}
	for _, id := range components {
		row.States[0].(*agg.LabelCount).Add(strconv.Itoa(id), 2)
	}
}

func parseEnd(text string) (entity.Service, string) {
	service, child, _ := strings.Cut(text, "/")
	name, virtual := strings.CutPrefix(service, "~")
	return entity.Service{Name: name, Virtual: virtual}, child
}

func (f *fixture) services(names ...string) topology.Graph {
	g, err := f.Services(f.t.Context(), f.during, func(n *topology.Node) bool { return names == nil || n.Service.Name == names[0] })
	require.NoError(f.t, err)
	return g
}

func calls(g topology.Graph) (lines []string) {
	for _, c := range g.Calls {
		line := c.Source.Service.Name + c.Source.Name + ">" + c.Target.Service.Name + c.Target.Name
		if c.Client {
			line += fmt.Sprint(" client", c.SourceComponents)
		}
		if c.Server {
			line += fmt.Sprint(" server", c.TargetComponents)
		}
		lines = append(lines, line)
	}
	return lines
}

func types(g topology.Graph) map[string]string {
	byName := map[string]string{}
	for _, n := range g.Nodes {
		byName[n.Service.Name] = n.Type
	}
	return byName
}

func TestACallJoinsBothSidesAndAllBucketsOfTheRange(t *testing.T) {
	f := start(t, entity.ScopeServiceRelation, clients, servers)
	f.Analyse(func() {
		f.see(clients, "a", "b", grpc)
		f.now += 60_000
		f.see(clients, "a", "b", httpClient, grpc)
		f.see(servers, "a", "b", tomcat)
		f.now += 60_000
		f.see(clients, "a", "late", grpc)
	})
	require.Equal(t, []string{"a>b client[HttpClient GRPC] server[Tomcat]"}, calls(f.services()))
}

func TestComponentsPastARowsLimitLeaveTheCall(t *testing.T) {
	f := start(t, entity.ScopeServiceRelation, clients)
	f.Analyse(func() { f.see(clients, "a", "b", tomcat, httpClient, jedis) })
	require.Equal(t, []string{"a>b client[Tomcat HttpClient]"}, calls(f.services()))
}

func TestNodeTypes(t *testing.T) {
	f := start(t, entity.ScopeServiceRelation, clients, servers)
	f.Analyse(func() {
		f.see(servers, "~User", "a", unknown, tomcat)
		f.see(clients, "a", "~cache", jedis)
		f.see(clients, "a", "~broker", kafkaProducer)
		f.see(clients, "a", "silent", httpClient)
		f.see(servers, "~queue", "b", kafkaConsumer)
	})
	require.Equal(t, map[string]string{
		"User": "USER", "a": "Tomcat", "cache": "Redis", "broker": "Kafka", "silent": "", "queue": "Kafka", "b": "kafka-consumer",
	}, types(f.services()))
	require.Equal(t, map[string]string{"a": "Tomcat", "cache": "Redis"}, types(f.services("cache")), "a caller keeps its type")
}

func TestAnAliasMovesEarlierCallsToTheService(t *testing.T) {
	f := start(t, entity.ScopeServiceRelation, clients, servers)
	f.Analyse(func() {
		f.see(clients, "a", "b:80", httpClient)
		f.see(clients, "c", "b:80", httpClient)
		f.Inventory.SeeAlias(inventory.Dial{Caller: "a", Address: "b:80"}, inventory.Alias{Service: "b", Instance: "1"}, f.now)
		f.see(clients, "a", "b", grpc)
		f.see(servers, "a", "b", tomcat)
	})
	g := f.services("b")
	require.Equal(t, []string{"a>b client[GRPC HttpClient] server[Tomcat]", "c>b client[HttpClient]"}, calls(g))
	require.Equal(t, "Yw==.1-Yg==.1", g.Calls[1].ID)
	require.Len(t, f.services().Nodes, 3)
}

func TestADisabledMetricGivesNoEdges(t *testing.T) {
	require.Empty(t, start(t, entity.ScopeServiceRelation).services())
}

func TestAMetricOfAnotherScopeIsNamed(t *testing.T) {
	f := start(t, entity.ScopeService, clients)
	_, err := f.Services(t.Context(), f.during, nil)
	require.ErrorContains(t, err, clients+" to be of scope ServiceRelation")
}

func TestInstancesOfTwoServicesInBothDirections(t *testing.T) {
	f := start(t, entity.ScopeInstanceRelation, instanceClients, instanceServers)
	f.Analyse(func() {
		f.see(instanceClients, "a/1", "b/1")
		f.see(instanceServers, "a/1", "b/1")
		f.see(instanceServers, "b/2", "a/1")
		f.see(instanceClients, "a/1", "c/1")
		f.see(instanceClients, "a/1", "a/2")
	})
	for other, want := range map[string][]string{"b": {"a1>b1 client[] server[]", "b2>a1 server[]"}, "a": {"a1>a2 client[]"}} {
		g, err := f.Instances(t.Context(), entity.Service{Name: "a"}, entity.Service{Name: other}, f.during)
		require.NoError(t, err)
		require.Equal(t, want, calls(g))
	}
}

func TestAnEndpointsOwnCallsOnly(t *testing.T) {
	f := start(t, entity.ScopeEndpointRelation, endpointServers)
	f.Analyse(func() {
		f.see(endpointServers, "a/1", "b/1")
		f.see(endpointServers, "b/1", "b/2")
		f.see(endpointServers, "b/2", "c/1")
		f.see(endpointServers, "a/1", "b/11")
	})
	g, err := f.Endpoint(t.Context(), entity.Service{Name: "b"}, "1", f.during)
	require.NoError(t, err)
	require.Equal(t, []string{"a1>b1 server[]", "b1>b2 server[]"}, calls(g))
	require.Len(t, g.Nodes, 3)
}
