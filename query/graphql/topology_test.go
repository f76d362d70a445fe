package graphql_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

const tomcat, httpClient, jedis = 1, 2, 30

// call reports a call between two services from both of its sides.
func (n *node) call(from, to string, at int64) {
	for side, component := range map[source.DetectPoint]int32{source.DetectClient: httpClient, source.DetectServer: tomcat} {
		r := source.Relation{
			Time: at, DetectPoint: side, ComponentID: component, SourceLayer: entity.LayerGeneral, DestLayer: entity.LayerGeneral,
			SourceServiceName: from, SourceServiceInstanceName: from + "-1", DestServiceName: to, DestServiceInstanceName: to + "-1",
		}
		n.Dispatcher.Dispatch(&source.ServiceRelation{Relation: r})
		n.Dispatcher.Dispatch(&source.ServiceInstanceRelation{Relation: r})
	}
}

// startWithMap has a call b, and b call the cache c.
func startWithMap(t *testing.T) *node {
	n := start(t, nil)
	n.analyse(func() {
		n.Inventory.SeeService("b", entity.LayerGeneral, now)
		n.Inventory.SeeService("c", entity.LayerVirtualCache, now)
		n.call("a", "b", now)
		n.Dispatcher.Dispatch(&source.ServiceRelation{Relation: source.Relation{
			Time: now, DetectPoint: source.DetectClient, ComponentID: jedis,
			SourceServiceName: "b", SourceLayer: entity.LayerGeneral, DestServiceName: "c", DestLayer: entity.LayerVirtualCache,
		}})
		n.Dispatcher.Dispatch(&source.EndpointRelation{
			Time: now, DetectPoint: source.DetectServer, ServiceName: "a", Endpoint: "x", ServiceLayer: entity.LayerGeneral,
			ChildServiceName: "b", ChildEndpoint: "y", ChildServiceLayer: entity.LayerGeneral,
		})
	})
	return n
}

const callFields = `calls {id source target sourceComponents targetComponents detectPoints}`

func TestServiceTopology(t *testing.T) {
	n := startWithMap(t)
	require.JSONEq(t, `{"nodes": [
		{"id": "YQ==.1", "name": "a", "type": null, "isReal": true, "layers": ["UNDEFINED"]},
		{"id": "Yg==.1", "name": "b", "type": "Tomcat", "isReal": true, "layers": ["GENERAL"]},
		{"id": "Yw==.0", "name": "c", "type": "Redis", "isReal": false, "layers": ["VIRTUAL_CACHE"]}
	], "calls": [
		{"id": "YQ==.1-Yg==.1", "source": "YQ==.1", "target": "Yg==.1", "sourceComponents": ["HttpClient"], "targetComponents": ["Tomcat"], "detectPoints": ["CLIENT", "SERVER"]},
		{"id": "Yg==.1-Yw==.0", "source": "Yg==.1", "target": "Yw==.0", "sourceComponents": ["Jedis"], "targetComponents": [], "detectPoints": ["CLIENT"]}
	]}`, n.ask(`getGlobalTopology(duration: $NOW) {nodes {id name type isReal layers} %s}`, callFields))

	const ab, bc = `{"id": "YQ==.1-Yg==.1"}`, `{"id": "Yg==.1-Yw==.0"}`
	for field, want := range map[string]string{
		`getGlobalTopology(duration: $EARLIER)`:                                                              "",
		`getGlobalTopology(duration: $NOW, layer: "VIRTUAL_CACHE")`:                                          bc,
		`getGlobalTopology(duration: $NOW, layer: "NO_SUCH")`:                                                "",
		`getServiceTopology(duration: $NOW, serviceId: "YQ==.1")`:                                            ab,
		`getServiceTopologyByName(duration: $NOW, service: {serviceName: "b"})`:                              ab + "," + bc,
		`getServicesTopology(duration: $NOW, serviceIds: ["YQ==.1", "Yw==.0"])`:                              ab + "," + bc,
		`getServicesTopology(duration: $NOW, serviceIds: [])`:                                                "",
		`getServicesTopologyByNames(duration: $NOW, services: [{serviceName: "c", layer: "VIRTUAL_CACHE"}])`: bc,
	} {
		require.JSONEq(t, `{"calls": [`+want+`]}`, n.ask("%s {calls {id}}", field), field)
	}
}

func TestInstanceTopology(t *testing.T) {
	n := startWithMap(t)
	for _, field := range []string{
		`getServiceInstanceTopology(clientServiceId: "YQ==.1", serverServiceId: "Yg==.1", duration: $NOW)`,
		`getServiceInstanceTopologyByName(clientService: {serviceName: "b"}, serverService: {serviceName: "a"}, duration: $NOW)`,
	} {
		require.JSONEq(t, `{"nodes": [
			{"id": "YQ==.1_YS0x", "name": "a-1", "serviceId": "YQ==.1", "serviceName": "a", "type": "", "isReal": true},
			{"id": "Yg==.1_Yi0x", "name": "b-1", "serviceId": "Yg==.1", "serviceName": "b", "type": "", "isReal": true}
		], "calls": [{
			"id": "YQ==.1_YS0x-Yg==.1_Yi0x", "source": "YQ==.1_YS0x", "target": "Yg==.1_Yi0x",
			"sourceComponents": [], "targetComponents": [], "detectPoints": ["CLIENT", "SERVER"]
		}]}`, n.ask(`%s {nodes {id name serviceId serviceName type isReal} %s}`, field, callFields))
	}
}

func TestEndpointTopology(t *testing.T) {
	n := startWithMap(t)
	const calls = `"calls": [{
		"id": "YQ==.1-eA==-Yg==.1-eQ==", "source": "YQ==.1_eA==", "target": "Yg==.1_eQ==",
		"sourceComponents": [], "targetComponents": [], "detectPoints": ["SERVER"]
	}]`
	for field, nodeType := range map[string]string{
		`getEndpointDependencies(endpointId: "YQ==.1_eA==", duration: $NOW)`:                             `null`,
		`getEndpointDependenciesByName(endpoint: {serviceName: "b", endpointName: "y"}, duration: $NOW)`: `null`,
		`getEndpointTopology(endpointId: "YQ==.1_eA==", duration: $NOW)`:                                 `""`,
	} {
		require.JSONEq(t, fmt.Sprintf(`{"nodes": [{"name": "x", "type": %s}, {"name": "y", "type": %[1]s}], %s}`, nodeType, calls),
			n.ask(`%s {nodes {name type} %s}`, field, callFields))
	}
	require.Contains(t, n.refusal(`getEndpointDependencies(endpointId: "YQ==.1", duration: $NOW) {calls {id}}`), "not a valid Endpoint ID")
}

func startWithLargeMap(t testing.TB, services, edges int, minutes int64) *node {
	n := start(t, nil)
	name := func(i int) string { return fmt.Sprint("shop::service-", i%services) }
	n.analyse(func() {
		for i := range edges {
			n.Inventory.SeeService(name(i), entity.LayerGeneral, now)
			for ago := range minutes {
				n.call(name(i), name(i+1+i/services), now-ago*minute)
			}
		}
	})
	return n
}

func TestALargeMapComesBackWhole(t *testing.T) {
	var got struct{ Nodes, Calls []any }
	require.NoError(t, json.Unmarshal([]byte(startWithLargeMap(t, 400, 5000, 1).ask(`getGlobalTopology(duration: $NOW) {nodes {id} calls {id}}`)), &got))
	require.Len(t, got.Nodes, 400)
	require.Len(t, got.Calls, 5000)
}

func BenchmarkGlobalTopology(b *testing.B) {
	for _, size := range []struct{ services, edges int }{{48, 600}, {400, 5000}} {
		b.Run(fmt.Sprint(size.edges, "edges"), func(b *testing.B) {
			startWithLargeMap(b, size.services, size.edges, 7).measure(b, `getGlobalTopology(duration: {start: "2026-01-15 1024", end: "2026-01-15 1030", step: MINUTE})
				{nodes {id name type isReal} calls {id source target detectPoints}}`)
		})
	}
}
