package analysis_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/oal/entity"
)

func TestACallBetweenServices(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(
		segment("web", "1", entry("/cart", lasting(30), peer("10.0.0.9:51234")), exit("api:80"), exit("")),
		segment("api", "2", entry("/items", failed, from("web", "/cart", "api:80"),
			tags("status_code", "200", "http.status_code", "418", "status_code", "none", "rpc.status_code", "OK", "k", "v"))),
		segment("web", "3", exit("api:80")),
		segment("nginx", "4", exit("api:80", component(6000))),
		segment("api", "5", entry("/items", from("node", "", "api:80"))),
	)
	n.expect("services", values{"web": 1, "api": 2})
	n.expect("teapots", values{"api": 1})
	n.expect("instances", values{"web web-1": 1, "api api-1": 2})
	n.expect("endpoint_time", values{"web /cart": 30, "api /items": 10})
	n.expect("endpoint_failures", values{"api /items": 1})
	n.expect("server_edges", values{"~User > web": 1, "web > api": 1, "node > api": 1})
	n.expect("client_edges", values{"web > api:80": 1, "web > api": 1, "nginx > api": 1})
	n.expect("instance_edges", values{
		"~User User > web web-1": 1, "web web-1 > api:80 api:80": 1, "web web-1 > api api-1": 2, "node node-1 > api api-1": 1,
	})
	n.expect("endpoint_edges", values{"~User User > web /cart": 1, "web /cart > api /items": 1, "node User > api /items": 1})
	require.Equal(t, []string{"api[GENERAL]", "web[GENERAL]"}, n.listedServices())
	require.Equal(t, []string{"/items"}, n.listedEndpoints(entity.Service{Name: "api"}))
	instance, err := n.Inventory.Instance(t.Context(), entity.Service{Name: "api"}, "api-1")
	require.NoError(t, err)
	require.NotNil(t, instance)
}

func TestServicesBehindOneAddressStayApart(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(
		segment("a", "1", entry("/", from("x", "/", "ingress:80"))), segment("b", "2", entry("/", from("y", "/", "ingress:80"))),
		segment("x", "3", exit("ingress:80")), segment("y", "4", exit("ingress:80")), segment("z", "5", exit("ingress:80")),
	)
	n.expect("client_edges", values{"x > a": 1, "y > b": 1, "z > ingress:80": 1})
}

func TestPeersByLayer(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("web", "1",
		exit("rpc", layer(agent.SpanLayer_RPCFramework)), exit("fn", layer(agent.SpanLayer_FAAS)),
		exit("llm", layer(7)), exit("unknown", layer(agent.SpanLayer_Unknown)), exit("newer", layer(99))))
	n.expect("client_edges", values{"web > rpc": 1, "web > fn": 1, "web > ~llm": 1, "web > ~unknown": 1, "web > ~newer": 1})
}

func TestFunctionsHaveNoEndpoints(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("fn", "1", entry("run", layer(agent.SpanLayer_FAAS))))
	n.expect("services", values{"fn": 1})
	n.expect("endpoints", values{})
	n.expect("endpoint_edges", values{})
	require.Equal(t, []string{"fn[FAAS]"}, n.listedServices())
}

func TestGatewaysAndTheCallersGrouping(t *testing.T) {
	n := start(t, coretest.Options{Files: text{
		"gateways.yml":               "gateways: [{name: edge, instances: [{host: gw}]}]",
		"endpoint-name-grouping.yml": `grouping: [{service-name: web, rules: ["/users/{var}"]}]`,
	}})
	n.send(
		segment("api", "1", entry("/users/1", from("web", "/users/7", "gw:80"))),
		segment("api", "2", entry("consume", layer(agent.SpanLayer_MQ), from("web", "/users/8", "kafka:9092"))),
		segment("web", "3", entry("/users/7"), exit("gw:80")), segment("web", "4", entry("/")),
	)
	n.expect("server_edges", values{"~gw:80 > api": 1, "~kafka:9092 > api": 1, "~User > web": 2})
	n.expect("client_edges", values{"web > ~gw:80": 1})
	n.expect("endpoint_edges", values{
		"web /users/{var} > api /users/1": 1, "web /users/{var} > api consume": 1, "~User User > web /users/{var}": 1, "~User User > web /": 1,
	})
	require.Equal(t, "/users/{var}", n.stored()["3"].Endpoint)
}

func TestWorkInAnotherThread(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("web", "1", local("worker", from("web", "/async", ""))), segment("web", "2", exit("api:80", from("web", "", ""))))
	n.expect("services", values{})
	n.expect("endpoints", values{"web worker": 1, "web call": 1})
	n.expect("endpoint_edges", values{"web /async > web worker": 1, "web User > web call": 1})
	n.expect("client_edges", values{"web > api:80": 1})
	require.Equal(t, []string{"/async", "User", "call", "worker"}, n.listedEndpoints(entity.Service{Name: "web"}))
}

func TestLogicEndpoints(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("web", "1",
		entry("/graphql", tags(
			"x-le", `{"name":"basket","latency":77,"status":false}`, "x-le", `{"name":"quoted","latency":"8","status":"true"}`,
			"x-le", `{"logic-span":true}`, "x-le", `{"name":"partial"}`,
			"x-le", `{"name":`, "x-le", `{"name":"negative","latency":-1,"status":true}`)),
		local("job", lasting(9), failed, tags("x-le", `{"logic-span":true}`)),
		local("spaced", tags("x-le", `{ "logic-span": true }`)),
	))
	n.expect("endpoint_time", values{"web /graphql": 5, "web basket": 77, "web quoted": 8, "web job": 9, "web spaced": 5})
	n.expect("endpoint_failures", values{"web basket": 1, "web job": 1})
	require.Equal(t, 2, n.Dropped("bad_tag"))
	require.Equal(t, []string{"1"}, n.storedIDs())
}

func TestSkipAnalysis(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("web", "1",
		entry("/health", skipped, tags("x-le", `{"name":"no","latency":1,"status":true}`)),
		exit("db:1", skipped, layer(agent.SpanLayer_Database)),
		local("job", skipped, from("web", "/a", ""), tags("x-le", `{"logic-span":true}`))))
	for _, silent := range []string{"services", "client_edges", "server_edges", "endpoint_edges"} {
		n.expect(silent, values{})
	}
	n.expect("endpoints", values{"web job": 1})
	n.expect("databases", values{"~db:1": 1})
	require.Equal(t, "/health", n.stored()["1"].Endpoint)
}

func TestLimitsOfNames(t *testing.T) {
	n := start(t, coretest.Options{Env: text{"SW_SERVICE_NAME_MAX_LENGTH": "5", "SW_CORE_MAX_HTTP_URIS_NUMBER_PER_SVR": "1"}})
	n.send(
		segment("orders", "1", entry("/a", from("web", "", "orders.internal:80"))),
		segment("orders", "5", entry("/items/1")), segment("orders", "6", entry("/items/2")),
		segment("orders", "2", entry("/b")), segment("orders", "3", entry("/a")),
		segment("web", "4", exit("orders.internal:80")),
	)
	n.expect("endpoints", values{"order /a": 2, "order /items/{var}": 2, "order _abandoned": 1})
	n.expect("instance_edges", values{"web web-1 > order orders-1": 2, "~User User > order orders-1": 4})
	require.Equal(t, "_abandoned", n.stored()["2"].Endpoint)
	require.Equal(t, 1, n.Dropped("too_many_endpoints"))
	require.Equal(t, 6, n.Dropped("name_cut"))
}
