package graphql_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/oal/entity"
)

// swctl passes every argument as a typed variable, and an empty string for each filter that is not in use.
const (
	cliDuration = `{"start": "2026-01-15 1028", "end": "2026-01-15 1030", "step": "MINUTE"}`
	cliPage     = `"paging": {"pageNum": 1, "pageSize": 15}`
	cliEntity   = `{"scope": "Service", "serviceName": "shop", "normal": true, "serviceInstanceName": "", "endpointName": "", "processName": "",
		"destServiceName": "", "destNormal": false, "destServiceInstanceName": "", "destEndpointName": "", "destProcessName": ""}`
)

type variable struct{ name, kind, value string }

func (n *node) askAsCLI(field, selection string, variables []variable) string {
	var declared, passed []string
	var values map[string]json.RawMessage // null if there are none
	if len(variables) > 0 {
		values = map[string]json.RawMessage{}
	}
	for _, v := range variables {
		declared, passed = append(declared, "$"+v.name+": "+v.kind), append(passed, v.name+": $"+v.name)
		values[v.name] = json.RawMessage(v.value)
	}
	query := fmt.Sprintf("query (%s) {result: %s(%s) %s}", strings.Join(declared, ", "), field, strings.Join(passed, ", "), selection)
	body, err := json.Marshal(map[string]any{"query": strings.ReplaceAll(query, "()", ""), "variables": values})
	require.NoError(n.t, err)
	status, answer := n.post(string(body), "")
	require.Equal(n.t, http.StatusOK, status)
	var r reply
	require.NoError(n.t, json.Unmarshal(answer, &r))
	require.Empty(n.t, r.Errors, field)
	return string(r.Data["result"])
}

func TestQueriesShapedAsSwctlSendsThem(t *testing.T) {
	n := startWithCalls(t)
	n.analyse(func() {
		n.Inventory.SeeService("shop", entity.LayerGeneral, now)
		n.Inventory.SeeInstance(named("shop"), "shop-1", now)
		n.Inventory.SeeEndpoint(named("shop"), "/cart", now)
		n.call("shop", "bank", now)
	})
	n.store(segment("t1", "s1", "shop", &agent.SpanObject{ParentSpanId: -1, OperationName: "/cart", StartTime: now, EndTime: now + 9}))

	during, shop := variable{"duration", "Duration!", cliDuration}, variable{"serviceId", "ID!", `"c2hvcA==.1"`}
	metric := func(name string) variable {
		return variable{"condition", "MetricsCondition!", fmt.Sprintf(`{"name": %q, "entity": %s}`, name, cliEntity)}
	}
	search := func(kind, fields string) []variable {
		return []variable{{"condition", kind, "{" + fields + ", " + cliPage + "}"}}
	}
	const (
		service = `{id name group shortName layers normal}`
		line    = `{label values {values {value isEmptyValue}}}`
		graph   = `{nodes {id name type isReal layers} ` + callFields + `}`
		filters = `"serviceId": "", "serviceInstanceId": "", "endpointId": "", "queryDuration": ` + cliDuration
	)
	for _, q := range []struct {
		field, selection, want string
		variables              []variable
	}{
		{"version", "", `"10.4`, nil},
		{"getTimeInfo", `{timezone currentTimestamp}`, `"+0530"`, nil},
		{"checkHealth", `{score details}`, `"score":0`, nil},
		{"listLayerLevels", `{layer level}`, `"GENERAL"`, nil},
		{"getMenuItems", `{title icon layer activate description documentLink i18nKey subItems {layer activate}}`, `{"layer":"GENERAL","activate":true}`, nil},
		{"getAllServices", service, `"name":"shop"`, []variable{during}},
		{"findService", service, `"name":"shop"`, []variable{{"serviceName", "String!", `"shop"`}}},
		{"listInstances", `{id name language instanceUUID attributes {name value}}`, `"shop-1"`, []variable{shop, during}},
		{"findEndpoint", `{id name}`, `"/cart"`, []variable{shop, {"keyword", "String!", `""`}, {"limit", "Int!", "100"}, {"duration", "Duration", "null"}}},
		{"execExpression", `{type error results {metric {labels {key value}} values {id value traceID}}}`, `"value":"25"`, []variable{
			{"expression", "String!", `"service_resp_time"`}, {"entity", "Entity!", cliEntity}, during,
		}},
		{"readMetricsValue", "", "17", []variable{metric("service_resp_time"), during}},
		{"readMetricsValues", line, `"value":25`, []variable{metric("service_resp_time"), during}},
		{"readLabeledMetricsValues", line, `"{p=99}"`, []variable{metric("service_percentile"), {"labels", "[String!]!", `[""]`}, during}},
		{"sortMetrics", `{name value}`, `{"name":"shop","value":"17"}`, []variable{during, {
			"condition", "TopNCondition!", `{"name": "service_resp_time", "parentService": "", "normal": false, "scope": "Service", "topN": 5, "order": "DES"}`,
		}}},
		{"getServiceTopology", graph, `"name":"bank"`, []variable{shop, during}},
		{"getGlobalTopology", graph, `"name":"bank"`, []variable{{"layer", "String", `""`}, during}},
		{"queryBasicTraces", `{traces {segmentId endpointNames duration start isError traceIds}}`, `"s1"`,
			search("TraceQueryCondition!", filters+`, "traceId": "", "traceState": "ALL", "queryOrder": "BY_DURATION", "tags": null`)},
		{"queryTrace", `{spans {` + spanFields + `}}`, `"/cart"`, []variable{{"traceId", "ID!", `"t1"`}}},
		{"queryLogs", `{logs {serviceName serviceInstanceId endpointName traceId timestamp contentType content tags {key value}}}`, `"logs":[]`,
			search("LogQueryCondition!", filters+`, "relatedTrace": {"traceId": ""}`)},
		{"queryEvents", `{events {uuid source {service serviceInstance endpoint} name type message parameters {key value} startTime endTime layer}}`, `"events":[]`,
			search("EventQueryCondition", `"source": {"service": "", "serviceInstance": "", "endpoint": ""}, "name": "", "layer": "", "time": `+cliDuration)},
		{"getAlarm", `{msgs {startTime scope id message tags {key value} events {uuid name source {service}}}}`, `"msgs":[]`, []variable{
			during, {"scope", "Scope", "null"}, {"keyword", "String", `""`}, {"tags", "[AlarmTag]", "null"}, {"paging", "Pagination!", `{"pageSize": 15}`},
		}},
	} {
		require.Contains(t, n.askAsCLI(q.field, q.selection, q.variables), q.want, q.field)
	}
}
