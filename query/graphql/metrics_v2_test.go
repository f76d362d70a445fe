package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

func shopMetric(name string) string {
	return fmt.Sprintf(`condition: {name: %q, entity: {serviceName: "shop", normal: true}}, duration: $NOW`, name)
}

func TestPlainMetrics(t *testing.T) {
	n := startWithCalls(t)
	const line = `{"values": [{"id": "202601151028", "value": 10, "isEmptyValue": false},
		{"id": "202601151029", "value": 0, "isEmptyValue": true}, {"id": "202601151030", "value": 25, "isEmptyValue": false}]}`
	shop := named("shop").ID()
	require.JSONEq(t, `{"values": `+line+`}`, n.ask(`readMetricsValues(%s) {values {values {id value isEmptyValue}}}`, shopMetric("service_resp_time")))
	require.JSONEq(t, line, n.ask(`getLinearIntValues(metric: {name: "service_resp_time", id: %q}, duration: $NOW) {values {id value isEmptyValue}}`, shop))
	require.Equal(t, "17", n.ask(`readMetricsValue(%s)`, shopMetric("service_resp_time")), "a gap is no zero")
	require.JSONEq(t, `{"values": [{"id": "`+shop+`", "value": 17}, {"id": "x", "value": 0}]}`,
		n.ask(`getValues(metric: {name: "service_resp_time", ids: [%q, "x"]}, duration: $NOW) {values {id value}}`, shop))
	for _, name := range []string{"no_such_metric", "endpoint_resp_time", "service_percentile"} {
		require.JSONEq(t, `{"value": 0, "isEmptyValue": true}`, n.ask(`readNullableMetricsValue(%s) {value isEmptyValue}`, shopMetric(name)), name)
	}
	require.Contains(t, n.refusal(`readMetricsValue(condition: {name: "service_cpm", entity: {}},
		duration: {start: "2026-01-14 0000", end: "2026-01-15 0000", step: MINUTE})`), "501")
}

func TestLabeledMetrics(t *testing.T) {
	n := startWithCalls(t)
	for labels, want := range map[string]string{
		`[""]`:             `[{"label": "{p=50}"}, {"label": "{p=75}"}, {"label": "{p=90}"}, {"label": "{p=95}"}, {"label": "{p=99}"}]`,
		`["99", "{p=50}"]`: `[{"label": "99"}, {"label": "{p=50}"}]`,
		`["4", "5", "-1"]`: `[{"label": "4"}]`,
	} {
		require.JSONEq(t, want, n.ask(`readLabeledMetricsValues(%s, labels: %s) {label}`, shopMetric("service_percentile"), labels))
	}
	require.Contains(t, n.refusal(`readLabeledMetricsValues(%s, labels: [%s]) {label}`, shopMetric("service_percentile"), strings.Repeat(`"0",`, 1001)), "limit is 1000")
	const line = `{"values": [{"value": 10}, {"value": 0}, {"value": 20}]}`
	require.JSONEq(t, "["+line+","+line+"]",
		n.ask(`getMultipleLinearIntValues(metric: {name: "service_percentile", id: %q}, numOfLinear: 2, duration: $NOW) {values {value}}`, named("shop").ID()))
}

func TestHeatMap(t *testing.T) {
	n := start(t, nil)
	n.analyse(func() { // No built-in metric is a heat map.
		table := n.Metrics.NewTable([]agg.Metric{{Name: "heat", Scope: entity.ScopeService, Function: agg.FuncHistogram}})
		for at, latency := range map[int64]int64{now - 2*minute: 10, now: 25} {
			state := new(agg.Histogram)
			state.Add(latency, 8, 2)
			table.Row(entity.Entity{Scope: entity.ScopeService, Service: named("shop")}, at).States[0] = state
		}
	})
	require.JSONEq(t, `{
		"buckets": [{"min": "0", "max": "8"}, {"min": "8", "max": "16"}, {"min": "16", "max": "infinite+"}],
		"values": [{"id": "202601151028", "values": [0, 1, 0]}, {"id": "202601151029", "values": [0, 0, 0]}, {"id": "202601151030", "values": [0, 0, 1]}]}`,
		n.ask(`readHeatMap(%s) {buckets {min max} values {id values}}`, shopMetric("heat")))
	require.JSONEq(t, `{"axisYStep": 8, "nodes": [[0,0,0], [0,1,1], [0,2,0], [1,0,0], [1,1,0], [1,2,0], [2,0,0], [2,1,0], [2,2,1]]}`,
		n.ask(`getThermodynamic(metric: {name: "heat", id: %q}, duration: $NOW) {axisYStep nodes}`, named("shop").ID()))
}

func TestRankings(t *testing.T) {
	n := startWithCalls(t)
	require.JSONEq(t, `[{"name": "/cart", "id": "c2hvcA==.1_L2NhcnQ=", "value": "17"}]`,
		n.ask(`sortMetrics(condition: {name: "endpoint_resp_time", parentService: "shop", topN: 3, order: DES}, duration: $NOW) {name id value}`))
	const top = `(%s name: "endpoint_resp_time", topN: 3, order: DES, duration: $NOW) {name value}`
	require.JSONEq(t, `[{"name": "shop - /cart", "value": 17}]`, n.ask("getAllEndpointTopN"+top, ""))
	for id, want := range map[string]string{named("shop").ID(): `[{"name": "/cart", "value": 17}]`, named("other").ID(): `[]`, "x": `[]`} {
		require.JSONEq(t, want, n.ask("getEndpointTopN"+top, fmt.Sprintf("serviceId: %q,", id)))
	}

	db := entity.Service{Name: "db:5432", Virtual: true}
	n.analyse(func() {
		n.Slow.Add(record.DatabaseStatement, db, record.Statement{Text: "SELECT 1", Latency: 300, Time: now, TraceID: "t1"})
	})
	require.JSONEq(t, `[{"statement": "SELECT 1", "latency": 300, "traceId": "t1"}]`, n.ask(`getTopNRecords(condition:
		{serviceId: %q, metricName: "top_n_database_statement", topN: 3, order: DES, duration: $NOW}) {statement latency traceId}`, db.ID()))
}

func BenchmarkLabeledMetrics(b *testing.B) {
	startWithCalls(b).measure(b, `readLabeledMetricsValues(condition: {name: "service_percentile", entity: {serviceName: "shop", normal: true}},
		labels: [], duration: {start: "2026-01-15 0931", end: "2026-01-15 1030", step: MINUTE}) {label values {values {value isEmptyValue}}}`)
}
