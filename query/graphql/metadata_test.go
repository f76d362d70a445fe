package graphql_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

func startWithInventory(t *testing.T) *node {
	n, cart := start(t, nil), named("shop::cart")
	n.analyse(func() {
		n.Inventory.SeeService(cart.Name, entity.LayerGeneral, now)
		n.Inventory.SeeService(cart.Name, entity.LayerMesh, now)
		n.Inventory.SeeService("web", entity.LayerBrowser, now)
		n.Inventory.SeeService("db:5432", entity.LayerVirtualDatabase, now)
		n.Inventory.ReportInstance(cart, "a", now, []source.Tag{{Key: "language", Value: ".NET"}, {Key: "hostname", Value: "h1"}})
		n.Inventory.ReportInstance(cart, "b", now, []source.Tag{{Key: "language", Value: "cobol"}})
		n.Inventory.SeeEndpoint(cart, "GET:/items", now-minute)
		n.Inventory.SeeEndpoint(cart, "POST:/pay", now)
	})
	return n
}

func TestServices(t *testing.T) {
	n := startWithInventory(t)
	require.JSONEq(t, `{"id": "c2hvcDo6Y2FydA==.1", "name": "shop::cart", "group": "shop", "shortName": "cart", "layers": ["MESH", "GENERAL"], "normal": true}`,
		n.ask(`getService(serviceId: "c2hvcDo6Y2FydA==.1") {id name group shortName layers normal}`))

	const all, cart, web, db = `[{"name": "db:5432"}, {"name": "shop::cart"}, {"name": "web"}]`, `{"name": "shop::cart"}`, `{"name": "web"}`, `{"name": "db:5432"}`
	for field, want := range map[string]string{
		`listServices`:                                         all,
		`listServices(layer: "")`:                              all,
		`listServices(layer: "MESH")`:                          "[" + cart + "]",
		`listServices(layer: "NO_SUCH")`:                       "[]",
		`getService(serviceId: "")`:                            "null",
		`findService(serviceName: "web")`:                      web,
		`findService(serviceName: "db:5432")`:                  "null",
		`getAllServices(duration: $EARLIER, group: "")`:        all,
		`getAllServices(duration: $NOW, group: "shop")`:        "[" + cart + "]",
		`searchServices(duration: $NOW, keyword: "car")`:       "[" + cart + "]",
		`searchService(serviceCode: "shop::cart")`:             cart,
		`getAllBrowserServices(duration: $NOW)`:                "[" + web + "]",
		`searchBrowserServices(duration: $NOW, keyword: "ca")`: "[]",
		`searchBrowserService(serviceCode: "web")`:             web,
		`getAllDatabases(duration: $NOW)`:                      "[" + db + "]",
	} {
		require.JSONEq(t, want, n.ask("%s {name}", field), field)
	}
	require.Contains(t, n.ask(`listLayers`), `"VIRTUAL_MQ"`)
}

func TestInstances(t *testing.T) {
	n := startWithInventory(t)
	require.JSONEq(t, `{"id": "c2hvcDo6Y2FydA==.1_YQ==", "instanceUUID": "c2hvcDo6Y2FydA==.1_YQ==", "attributes": [{"name": "hostname", "value": "h1"}]}`,
		n.ask(`getInstance(instanceId: "c2hvcDo6Y2FydA==.1_YQ==") {id instanceUUID attributes {name value}}`))

	const both = `[{"name": "a", "language": "DOTNET"}, {"name": "b", "language": "UNKNOWN"}]`
	for field, want := range map[string]string{
		`listInstances(duration: $NOW, serviceId: "c2hvcDo6Y2FydA==.1")`:                                 both,
		`getServiceInstances(duration: $NOW, serviceId: "c2hvcDo6Y2FydA==.1")`:                           both,
		`listInstancesByName(duration: $NOW, service: {serviceName: "shop::cart"})`:                      both,
		`listInstancesByName(duration: $NOW, service: {serviceName: "shop::cart", layer: "VIRTUAL_MQ"})`: "[]",
		`listInstances(duration: $EARLIER, serviceId: "c2hvcDo6Y2FydA==.1")`:                             "[]",
		`listInstances(duration: $NOW, serviceId: "")`:                                                   "[]",
		`getInstance(instanceId: "c2hvcDo6Y2FydA==.1_Yw==")`:                                             "null",
	} {
		require.JSONEq(t, want, n.ask("%s {name language}", field), field)
	}
}

func TestEndpoints(t *testing.T) {
	n := startWithInventory(t)
	const items, pay = `{"name": "GET:/items"}`, `{"name": "POST:/pay"}`
	for field, want := range map[string]string{
		`findEndpoint(serviceId: "c2hvcDo6Y2FydA==.1", limit: 20)`:                             "[" + pay + "," + items + "]",
		`findEndpoint(serviceId: "c2hvcDo6Y2FydA==.1", limit: 1, keyword: "", duration: $NOW)`: "[" + pay + "]",
		`findEndpoint(serviceId: "c2hvcDo6Y2FydA==.1", limit: 20, duration: $EARLIER)`:         "[]",
		`findEndpointByName(service: {serviceName: "shop::cart"}, limit: 20, keyword: "item")`: "[" + items + "]",
		`searchEndpoint(serviceId: "c2hvcDo6Y2FydA==.1", limit: 20, keyword: "pay")`:           "[" + pay + "]",
	} {
		require.JSONEq(t, want, n.ask("%s {name}", field), field)
	}
	require.JSONEq(t, `{"name": "/cart", "serviceId": "c2hvcA==.1", "serviceName": "shop"}`,
		n.ask(`getEndpointInfo(endpointId: "c2hvcA==.1_L2NhcnQ=") {name serviceId serviceName}`))
	require.Contains(t, n.refusal(`getEndpointInfo(endpointId: "c2hvcA==.1") {name}`), "not a valid Endpoint ID")
	require.Contains(t, n.refusal(`findEndpoint(serviceId: "c2hvcA==.1", limit: 1000000) {name}`), "limit is 1000000")
}

func TestProcessQueriesFindNothing(t *testing.T) {
	n := start(t, nil)
	require.Equal(t, "[]", n.ask(`listProcesses(duration: $NOW, instanceId: "x") {id}`))
	require.Equal(t, "null", n.ask(`getProcess(processId: "x") {id}`))
	require.Equal(t, "0", n.ask(`estimateProcessScale(serviceId: "x", labels: [])`))
	require.JSONEq(t, `{"nodes": [], "calls": []}`, n.ask(`getProcessTopology(serviceInstanceId: "x", duration: $NOW) {nodes {id} calls {id}}`))
}
