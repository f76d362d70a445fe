package graphql_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oap/demo"
	"github.com/windhover-apm/windhover/query/graphql"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

type object = map[string]any

// booster asks as Booster UI does: with variables and aliases, and with coldStage in every duration.
type booster struct {
	*node

	minutes, seconds object
}

// startBooster runs every receiver that the dashboards draw from, and feeds them the demo's traffic.
func startBooster(t *testing.T) *booster {
	n := coretest.New(t, coretest.Options{})
	must := func(provider module.Provider, err error) module.Provider { require.NoError(t, err); return provider }
	analyzer, err := analysis.New(n.Core)
	require.NoError(t, err)
	n.Run(skywalking.NewManagement(n.Core), skywalking.NewTrace(n.Core, analyzer), must(skywalking.NewMeters(n.Core, analyzer.MeterFiles())),
		must(skywalking.NewJVM(n.Core)), must(skywalking.NewCLR(n.Core)), must(skywalking.NewLogs(n.Core)), must(skywalking.NewEvents(n.Core)),
		must(skywalking.NewBrowser(n.Core)), must(graphql.New(n.Core)))

	lastHour := func(step, layout string) object {
		end := n.Clock.Now().UTC().Add(time.Minute)
		return object{"start": end.Add(-time.Hour).Format(layout), "end": end.Format(layout), "step": step, "coldStage": false}
	}
	b := &booster{
		&node{Core: n.Core, t: t, client: &http.Client{Transport: &http.Transport{}}},
		lastHour("MINUTE", "2006-01-02 1504"), lastHour("SECOND", "2006-01-02 150405"),
	}
	t.Cleanup(b.client.CloseIdleConnections)

	conn, err := grpc.NewClient(n.Servers.AgentGRPCAddr(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	defer conn.Close()
	ctx, stop := context.WithCancel(t.Context())
	clock, done := clockwork.NewFakeClockAt(n.Clock.Now()), make(chan error, 1)
	go func() { done <- demo.Run(ctx, conn, clock, n.Log); stop() }()
	defer func() { stop(); require.NoError(t, <-done) }()
	// The demo starts its two tickers once the history is sent. Browsers have none, and report at the ticks.
	require.NoError(t, clock.BlockUntilContext(ctx, 2))
	clock.Advance(30 * time.Second)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		n.Settle()
		if strings.Contains(b.ask(`queryBrowserErrorLogs(condition: {paging: {pageSize: 1}}) {logs {message}}`), "message") {
			return b
		}
		require.True(t, time.Now().Before(deadline), "no browser reported an error")
	}
}

// boosterAsks sends a named query, and decodes its data.
func boosterAsks[T any](b *booster, parameters, selection string, variables object) T {
	b.t.Helper()
	body, err := json.Marshal(object{"query": fmt.Sprintf("query page%s {%s}", parameters, selection), "variables": variables})
	require.NoError(b.t, err)
	_, text := b.post(string(body), "")
	var r struct {
		Data   T
		Errors []any
	}
	require.NoError(b.t, json.Unmarshal(text, &r))
	require.Empty(b.t, r.Errors, selection)
	return r.Data
}

// option is an entry of a drop-down list, or a node of a map.
type option struct {
	ID, Label, ServiceName string
	Normal                 bool
}

func (b *booster) services(layer string) []option {
	return boosterAsks[struct{ List []option }](b, `($layer: String!)`,
		`list: listServices(layer: $layer) {id label: name value: name shortName group normal layers}`, object{"layer": layer}).List
}

func (b *booster) instances(service option) []option {
	return boosterAsks[struct{ List []option }](b, `($id: ID!, $d: Duration!)`,
		`list: listInstances(serviceId: $id, duration: $d) {id label: name value: name instanceUUID language attributes {name value}}`,
		object{"id": service.ID, "d": b.minutes}).List
}

func (b *booster) endpoints(service option) []option {
	return boosterAsks[struct{ List []option }](b, `($id: ID!, $d: Duration, $word: String!, $limit: Int!)`,
		`list: findEndpoint(serviceId: $id, duration: $d, keyword: $word, limit: $limit) {id label: name value: name}`,
		object{"id": service.ID, "d": b.minutes, "word": "", "limit": 20}).List
}

// links draws a map, and gives the two ends of each call.
func (b *booster) links(field, nodeFields string) (ends [][2]option) {
	graph := boosterAsks[struct {
		Map struct {
			Nodes []option
			Calls []struct{ Source, Target string }
		}
	}](b, `($d: Duration!)`, `map: `+field+` {calls {id source target detectPoints} nodes {id label: name normal: isReal type `+nodeFields+`}}`,
		object{"d": b.minutes}).Map
	nodes := map[string]option{}
	for _, node := range graph.Nodes {
		nodes[node.ID] = node
	}
	for _, call := range graph.Calls {
		ends = append(ends, [2]option{nodes[call.Source], nodes[call.Target]})
	}
	return ends
}

func TestBoosterPages(t *testing.T) {
	b := startBooster(t)
	run := func(name string, page func(*testing.T, *booster)) {
		t.Run(name, func(t *testing.T) { b.t = t; page(t, b) })
	}
	run("start", testBoosterStart)
	run("dashboards", testBoosterDashboards)
	run("traces", testBoosterTraces)
	run("logs and events", testBoosterRecords)
}

func testBoosterStart(t *testing.T, b *booster) {
	const entry = `title icon layer activate i18nKey description documentLink`
	data := boosterAsks[map[string]json.RawMessage](b, "", `menu: getMenuItems {`+entry+` subItems {`+entry+`}}
		getTimeInfo {timezone currentTimestamp} version hasQueryTracesV2Support
		getMetricsTTL {minute hour day coldMinute coldHour coldDay}
		getRecordsTTL {normal trace zipkinTrace log browserErrorLog coldNormal coldTrace coldZipkinTrace coldLog coldBrowserErrorLog}`, object{})
	require.Equal(t, 6, strings.Count(string(data["menu"]), `"activate":true`), "the demo has every layer of the menu")

	service := b.services("GENERAL")[0]
	instance, endpoint := b.instances(service)[0], b.endpoints(service)[0]
	chosen := boosterAsks[struct{ Service, Instance, Endpoint option }](b, `($s: String!, $i: String!, $e: ID!, $id: ID!)`, `
		service: getService(serviceId: $s) {id label: name group normal layers}
		instance: getInstance(instanceId: $i) {id label: name instanceUUID language attributes {name value}}
		endpoint: getEndpointInfo(endpointId: $e) {id label: name serviceId serviceName}
		getServiceHierarchy(serviceId: $id, layer: "GENERAL") {relations {upperService {id name layer normal} lowerService {id name layer normal}}}
		listLayerLevels {layer level}
		getProfileTaskList(serviceId: $id, endpointName: "") {id endpointName startTime duration logs {id instanceName operationType}}`,
		object{"s": service.ID, "i": instance.ID, "e": endpoint.ID, "id": service.ID})
	require.Equal(t, service, chosen.Service)
	require.Equal(t, instance, chosen.Instance)
	require.Equal(t, service.Label, chosen.Endpoint.ServiceName)
}

func testBoosterTraces(t *testing.T, b *booster) {
	found := boosterAsks[struct {
		Keys []string
		List struct{ Traces []struct{ TraceIDs []string } }
	}](b, `($c: TraceQueryCondition, $d: Duration!)`, `keys: queryTraceTagAutocompleteKeys(duration: $d)
		list: queryBasicTraces(condition: $c) {traces {key: segmentId traceIds endpointNames start duration isError}}`,
		object{"d": b.minutes, "c": object{
			"serviceId": b.services("GENERAL")[0].ID, "queryDuration": b.seconds, "traceState": "ALL", "queryOrder": "BY_START_TIME",
			"paging": object{"pageNum": 1, "pageSize": 20},
		}})
	require.NotEmpty(t, found.Keys)
	require.Len(t, found.List.Traces, 20)

	opened := boosterAsks[struct{ Trace struct{ Spans []any } }](b, `($id: ID!)`,
		`trace: queryTrace(traceId: $id) {spans {`+spanFields+`}}`, object{"id": found.List.Traces[0].TraceIDs[0]})
	require.Greater(t, len(opened.Trace.Spans), 1)
}

func testBoosterRecords(t *testing.T, b *booster) {
	paging := object{"pageNum": 1, "pageSize": 15}
	found := boosterAsks[struct {
		Keywords         bool
		Keys             []string
		Service, Browser struct{ Logs []any }
		Changes          struct{ Events []any }
	}](b, `($l: LogQueryCondition, $b: BrowserErrorLogQueryCondition, $e: EventQueryCondition, $d: Duration!)`, `
		keywords: supportQueryLogsByKeywords keys: queryLogTagAutocompleteKeys(duration: $d)
		service: queryLogs(condition: $l) {logs {`+logFields+`}}
		browser: queryBrowserErrorLogs(condition: $b) {logs {time service serviceVersion pagePath category grade message errorUrl stack}}
		changes: queryEvents(condition: $e) {events {`+eventFields+`}}`,
		object{
			"d": b.minutes,
			"l": object{"queryDuration": b.seconds, "paging": paging, "keywordsOfContent": []string{}, "excludingKeywordsOfContent": []string{}},
			"b": object{"queryDuration": b.seconds, "paging": paging, "category": "ALL"},
			"e": object{"time": b.minutes, "paging": paging, "source": object{"service": "", "serviceInstance": "", "endpoint": ""}},
		})
	require.True(t, found.Keywords)
	require.NotEmpty(t, found.Keys)
	require.Len(t, found.Service.Logs, 15)
	require.NotEmpty(t, found.Browser.Logs)
	require.NotEmpty(t, found.Changes.Events)
}
