package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
)

// startWithLogs stores a log of api without a body, and after it logs of web that say "order N".
func startWithLogs(t testing.TB, count int) *node {
	n := start(t, nil)
	all := append(make([]logs.Log, count), logs.Log{Service: "api", Time: now - 1})
	for i := range count {
		message, err := proto.Marshal(&logging.LogData{
			Timestamp: now + int64(i), Service: "web", ServiceInstance: fmt.Sprint("web-", i%2), Endpoint: fmt.Sprint("/", i%3),
			TraceContext: &logging.TraceContext{TraceId: fmt.Sprint("t", i/4), TraceSegmentId: fmt.Sprint("s", i/2), SpanId: int32(i % 2)},
			Body:         &logging.LogDataBody{Content: &logging.LogDataBody_Yaml{Yaml: &logging.YAMLLog{Yaml: fmt.Sprint("order ", i)}}},
			Tags:         &logging.LogTags{Data: []*common.KeyStringValuePair{{Key: "shard", Value: fmt.Sprint(i % 4)}}},
		})
		require.NoError(t, err)
		require.NoError(t, all[i].Decode(message))
	}
	n.analyse(func() {
		for _, l := range all {
			n.Logs.Add(&l)
			n.Inventory.SeeTags(inventory.LogTags, l.Time, l.Tags)
		}
	})
	return n
}

const logFields = `serviceName serviceId serviceInstanceName serviceInstanceId endpointName endpointId traceId timestamp contentType content tags {key value}`

func TestQueryLogs(t *testing.T) {
	n := startWithLogs(t, 6)
	require.JSONEq(t, `{"errorReason": null, "logs": [
		{"serviceName": "api", "serviceId": "YXBp.1", "serviceInstanceName": null, "serviceInstanceId": null, "endpointName": null, "endpointId": null,
		 "traceId": null, "timestamp": 1768453199999, "contentType": "TEXT", "content": "", "tags": []},
		{"serviceName": "web", "serviceId": "d2Vi.1", "serviceInstanceName": "web-0", "serviceInstanceId": "d2Vi.1_d2ViLTA=", "endpointName": "/0",
		 "endpointId": "d2Vi.1_LzA=", "traceId": "t0", "timestamp": 1768453200000, "contentType": "YAML", "content": "order 0", "tags": [{"key": "shard", "value": "0"}]}]}`,
		n.ask(`queryLogs(condition: {queryDuration: $NOW, queryOrder: ASC, paging: {pageSize: 2}}) {errorReason logs {%s}}`, logFields))

	for condition, want := range map[string]int{
		`service: {serviceName: "api"}, queryDuration: $NOW`:                         1,
		`service: {serviceName: "web", layer: "VIRTUAL_MQ"}, queryDuration: $NOW`:    0,
		`instance: {serviceName: "web", instanceName: "web-1"}, queryDuration: $NOW`: 3,
		`endpoint: {serviceName: "web", endpointName: "/2"}, queryDuration: $NOW`:    2,
		`queryDuration: $EARLIER`:                                                              0,
		`queryDuration: $NOW, relatedTrace: {traceId: ""}`:                                     7,
		`relatedTrace: {traceId: "t0"}`:                                                        4,
		`relatedTrace: {traceId: "t0", segmentId: "s1"}`:                                       2,
		`relatedTrace: {traceId: "t0", segmentId: "s1", spanId: 0}`:                            1,
		`queryDuration: $NOW, tags: [{key: "shard", value: "1"}]`:                              2,
		`queryDuration: $NOW, keywordsOfContent: ["Order"], excludingKeywordsOfContent: ["3"]`: 5,
	} {
		require.Equal(t, want, strings.Count(n.ask(`queryLogsByName(condition: {%s, paging: {pageSize: 9}}) {logs {content}}`, condition), "content"), condition)
	}
	require.JSONEq(t, `{"logs": [{"content": "order 1"}]}`,
		n.ask(`queryLogs(condition: {serviceInstanceId: "d2Vi.1_d2ViLTE=", queryDuration: $NOW, paging: {pageNum: 2, pageSize: 2}}) {logs {content}}`))
	require.Equal(t, "true", n.ask(`supportQueryLogsByKeywords`))
	require.JSONEq(t, `["shard"]`, n.ask(`queryLogTagAutocompleteKeys(duration: $NOW)`))
	require.JSONEq(t, `["0", "1", "2", "3"]`, n.ask(`queryLogTagAutocompleteValues(tagKey: "shard", duration: $NOW)`))
	require.Contains(t, n.refusal(`queryLogs {logs {content}}`), "needs a trace ID or a duration")
	require.Contains(t, n.refusal(`test(requests: {log: "{}", dsl: "filter {}"}) {log {content}}`), "LAL is not built")
}

func TestAttachedEvents(t *testing.T) {
	n := startWithTraces(t)
	n.analyse(func() {
		n.Traces.AddEvent("t2", now, trace.Event{
			SegmentID: "s3", Name: "read", Start: trace.Instant{Seconds: 1, Nanos: 2}, End: trace.Instant{Seconds: 3, Nanos: 4},
			Tags: []source.Tag{{Key: "k", Value: "v"}}, Summary: []trace.Figure{{Key: "size", Value: 7}},
		})
	})
	require.JSONEq(t, `{"spans": [{"attachedEvents": [{"event": "read", "startTime": {"seconds": 1, "nanos": 2}, "endTime": {"seconds": 3, "nanos": 4},
		"tags": [{"key": "k", "value": "v"}], "summary": [{"key": "size", "value": 7}]}]}]}`,
		n.ask(`queryTrace(traceId: "t2") {spans {attachedEvents {event startTime {seconds nanos} endTime {seconds nanos} tags {key value} summary {key value}}}}`))
}

func BenchmarkQueryLogs(b *testing.B) {
	startWithLogs(b, 1000).measure(b, `queryLogs(condition: {queryDuration: $NOW, keywordsOfContent: ["order"], paging: {pageSize: 20}}) {logs {%s}}`, logFields)
}
