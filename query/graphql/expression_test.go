package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

func startWithCalls(t testing.TB) *node {
	n := start(t, nil)
	n.analyse(func() {
		for at, latency := range map[int64]int32{now - 2*minute: 10, now: 25} {
			call := source.Call{Latency: latency, RPC: source.RPC{Status: true}}
			n.Dispatcher.Dispatch(&source.Service{Time: at, Name: "shop", Layer: entity.LayerGeneral, Call: call})
			n.Dispatcher.Dispatch(&source.Endpoint{Time: at, Name: "/cart", ServiceName: "shop", ServiceLayer: entity.LayerGeneral, Call: call})
		}
	})
	return n
}

func TestExecExpression(t *testing.T) {
	n := startWithCalls(t)
	const exec = `execExpression(expression: %q, entity: {scope: All, serviceName: "shop", normal: true}, duration: $NOW, debug: true, dumpDBRsp: true) %s`
	const fields = `{type error results {metric {labels {key value}} values {id value}}}`
	require.JSONEq(t, `{"type": "TIME_SERIES_VALUES", "error": null, "results": [{"metric": {"labels": []}, "values": [
		{"id": "1768453080000", "value": "3.333"}, {"id": "1768453140000", "value": null}, {"id": "1768453200000", "value": "8.333"}
	]}]}`, n.ask(exec, "service_resp_time / 3", fields))
	require.JSONEq(t, `{"type": "SINGLE_VALUE", "error": null, "results": [
		{"metric": {"labels": [{"key": "p", "value": "50"}]}, "values": [{"id": null, "value": "15"}]}
	]}`, n.ask(exec, "avg(service_percentile{p='50'})", fields))
	require.JSONEq(t, `{"results": [{"values": [{"id": "/cart", "owner": {
		"scope": "Endpoint", "serviceID": "c2hvcA==.1", "serviceName": "shop", "normal": true,
		"serviceInstanceID": null, "endpointID": "c2hvcA==.1_L2NhcnQ=", "endpointName": "/cart"
	}}]}]}`, n.ask(exec, "top_n(endpoint_resp_time, 5, des)",
		`{results {values {id owner {scope serviceID serviceName normal serviceInstanceID endpointID endpointName}}}}`))

	// A GraphQL error, which ask refuses, would blank the other widgets of the request.
	require.Regexp(t, `"UNKNOWN".*no_such_metric`, n.ask(exec, "no_such_metric", fields))
	require.Regexp(t, `"UNKNOWN".*line 1`, n.ask(exec, "service_cpm +", fields))

	require.Contains(t, n.refusal(`execExpression(expression: "service_cpm", entity: {serviceName: "shop", normal: true},
		duration: {start: "2026-01-14 0000", end: "2026-01-15 0000", step: MINUTE}) {type}`), "501 points")
}

func BenchmarkDashboard(b *testing.B) {
	for _, widgets := range []int{1, 200} {
		b.Run(fmt.Sprint(widgets, "expressions"), func(b *testing.B) {
			var fields strings.Builder
			for i := range widgets {
				fmt.Fprintf(&fields, ` e%d: execExpression(expression: "service_sla / 100", entity: {serviceName: "shop", normal: true},
					duration: {start: "2026-01-15 1000", end: "2026-01-15 1030", step: MINUTE})
					{type error results {metric {labels {key value}} values {id value traceID owner {scope}}}}`, i)
			}
			startWithCalls(b).measure(b, "version %s", fields.String())
		})
	}
}
