package graphql_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/trace"
)

// store adds segments, each summed up by its first span.
func (n *node) store(segments ...*agent.SegmentObject) {
	decoded := make([]trace.Segment, len(segments))
	for i, segment := range segments {
		message, err := proto.Marshal(segment)
		require.NoError(n.t, err)
		require.NoError(n.t, decoded[i].Decode(message))
	}
	n.analyse(func() {
		for _, s := range decoded {
			first := s.Spans[0]
			n.Traces.Add(&s, trace.Summary{
				Service: s.Service, Instance: s.Instance, Endpoint: first.OperationName,
				Start: first.Start, Latency: int32(first.End - first.Start), IsError: first.IsError,
			})
			n.Inventory.SeeTags(inventory.TraceTags, first.Start, first.Tags)
		}
	})
}

func segment(traceID, segmentID, service string, spans ...*agent.SpanObject) *agent.SegmentObject {
	return &agent.SegmentObject{TraceId: traceID, TraceSegmentId: segmentID, Service: service, ServiceInstance: service + "-1", Spans: spans}
}

func startWithTraces(t *testing.T) *node {
	n := start(t, nil)
	n.store(
		segment("t1", "s1", "front", &agent.SpanObject{ParentSpanId: -1, OperationName: "/pay", StartTime: now, EndTime: now + 90}),
		segment("t1", "s2", "back", &agent.SpanObject{
			ParentSpanId: -1, OperationName: "/charge", StartTime: now + 5, EndTime: now + 25, IsError: true,
			Peer: "10.0.0.1:5", SpanLayer: agent.SpanLayer_Http, ComponentId: 1,
			Refs: []*agent.SegmentReference{{TraceId: "t1", ParentTraceSegmentId: "s1"}},
			Tags: []*common.KeyStringValuePair{{Key: "order", Value: "7"}},
			Logs: []*agent.Log{{Time: now + 9, Data: []*common.KeyStringValuePair{{Key: "event", Value: "declined"}}}},
		}),
		segment("t2", "s3", "front", &agent.SpanObject{ParentSpanId: -1, OperationName: "/home", StartTime: now + 50, EndTime: now + 100}),
	)
	return n
}

const spanFields = `traceId segmentId spanId parentSpanId refs {traceId parentSegmentId parentSpanId type} serviceCode serviceInstanceName
	startTime endTime endpointName type peer component isError layer tags {key value} logs {time data {key value}} attachedEvents {event}`

func TestQueryTrace(t *testing.T) {
	n := startWithTraces(t)
	require.JSONEq(t, `{"spans": [{
		"traceId": "t1", "segmentId": "s1", "spanId": 0, "parentSpanId": -1, "refs": [], "serviceCode": "front", "serviceInstanceName": "front-1",
		"startTime": 1768453200000, "endTime": 1768453200090, "endpointName": "/pay", "type": "Entry", "peer": "", "component": "Unknown",
		"isError": false, "layer": "Unknown", "tags": [], "logs": [], "attachedEvents": []
	}, {
		"traceId": "t1", "segmentId": "s2", "spanId": 0, "parentSpanId": -1, "serviceCode": "back", "serviceInstanceName": "back-1",
		"refs": [{"traceId": "t1", "parentSegmentId": "s1", "parentSpanId": 0, "type": "CROSS_PROCESS"}],
		"startTime": 1768453200005, "endTime": 1768453200025, "endpointName": "/charge", "type": "Entry", "peer": "10.0.0.1:5", "component": "Tomcat",
		"isError": true, "layer": "Http", "tags": [{"key": "order", "value": "7"}],
		"logs": [{"time": 1768453200009, "data": [{"key": "event", "value": "declined"}]}], "attachedEvents": []
	}]}`, n.ask(`queryTrace(traceId: "t1", duration: $EARLIER) {spans {%s}}`, spanFields))
	require.JSONEq(t, `{"spans": []}`, n.ask(`queryTrace(traceId: "none") {spans {spanId}}`))
}

func TestIDsWithControlCharactersStayJSON(t *testing.T) {
	n := start(t, nil)
	n.store(segment("t", "\x01\a\x7f\U000e0001", "front", &agent.SpanObject{StartTime: now}))
	require.JSONEq(t, `{"spans": [{"segmentId": "\u0001\u0007\u007f\udb40\udc01"}]}`, n.ask(`queryTrace(traceId: "t") {spans {segmentId}}`))
}

func TestQueryBasicTraces(t *testing.T) {
	n := startWithTraces(t)
	const rest = `traceState: ALL, queryOrder: BY_START_TIME, paging: {pageSize: 20}`
	require.JSONEq(t, `{"traces": [{"segmentId": "s3", "endpointNames": ["/home"], "duration": 50, "start": "1768453200050", "isError": false, "traceIds": ["t2"]}]}`,
		n.ask(`queryBasicTraces(condition: {traceId: "t2", %s}) {traces {segmentId endpointNames duration start isError traceIds}}`, rest))

	found := func(query, condition string) (ids string) {
		var brief struct{ Traces []struct{ SegmentID string } }
		require.NoError(t, json.Unmarshal([]byte(n.ask(`%s(condition: {queryDuration: $NOW, %s}) {traces {segmentId}}`, query, condition)), &brief))
		for _, s := range brief.Traces {
			ids += s.SegmentID
		}
		return ids
	}
	front := named("front")
	for condition, want := range map[string]string{
		`serviceId: "", traceId: "", tags: [], ` + rest:                               "s3s2s1",
		`minTraceDuration: 50, maxTraceDuration: 89, ` + rest:                         "s3",
		`tags: [{key: "order", value: "7"}], ` + rest:                                 "s2",
		fmt.Sprintf(`serviceId: %q, %s`, front.ID(), rest):                            "s3s1",
		fmt.Sprintf(`serviceInstanceId: %q, %s`, front.ChildID("other"), rest):        "",
		fmt.Sprintf(`endpointId: %q, %s`, front.ChildID("/pay"), rest):                "s1",
		`traceState: ERROR, queryOrder: BY_DURATION, paging: {pageSize: 20}`:          "s2",
		`traceState: SUCCESS, queryOrder: BY_DURATION, paging: {pageSize: 20}`:        "s1s3",
		`traceState: ALL, queryOrder: BY_DURATION, paging: {pageNum: 2, pageSize: 2}`: "s2",
		`traceState: ALL, queryOrder: BY_DURATION, paging: {pageNum: 0, pageSize: 1}`: "s1",
	} {
		require.Equal(t, want, found("queryBasicTraces", condition), condition)
	}
	for condition, want := range map[string]string{
		`service: {serviceName: "front", layer: "GENERAL"}`:       "s3s1",
		`instance: {serviceName: "back", instanceName: "back-1"}`: "s2",
		`endpoint: {serviceName: "front", endpointName: "/home"}`: "s3",
	} {
		require.Equal(t, want, found("queryBasicTracesByName", condition+", "+rest), condition)
	}
}

func TestAbsurdSearchesAreRefused(t *testing.T) {
	n := start(t, nil)
	const search = `%s(condition: {queryDuration: $NOW, traceState: ALL, queryOrder: BY_DURATION, paging: {%s}}) {debuggingTrace {traceId}}`
	for paging, want := range map[string]string{
		`pageSize: 10001`:                     "pageSize is 10001",
		`pageSize: -1`:                        "pageSize is -1",
		`pageNum: -1, pageSize: 20`:           "pageNum is -1",
		`pageNum: 2147483647, pageSize: 9999`: "narrow the search",
	} {
		require.Contains(t, n.refusal(search, "queryBasicTraces", paging), want)
	}
	require.Contains(t, n.refusal(search, "queryTraces", "pageSize: 501"), "pageSize is 501")
	require.Contains(t, n.refusal(`queryBasicTraces {traces {start}}`), "needs a trace ID or a duration")
}

func TestQueryTracesGivesEachTraceOnce(t *testing.T) {
	n := startWithTraces(t)
	require.Equal(t, "false", n.ask(`hasQueryTracesV2Support`))
	require.JSONEq(t, `{
		"traces": [{"spans": [{"segmentId": "s3"}]}, {"spans": [{"segmentId": "s1"}, {"segmentId": "s2"}]}],
		"retrievedTimeRange": {"startTime": 1768453080000, "endTime": 1768453260000}
	}`, n.ask(`queryTraces(condition: {queryDuration: $NOW, traceState: ALL, queryOrder: BY_START_TIME, paging: {pageSize: 20}})
		{traces {spans {segmentId}} retrievedTimeRange {startTime endTime}}`))
}

func TestTraceTagAutocomplete(t *testing.T) {
	n := startWithTraces(t)
	require.Equal(t, `["order"]`, n.ask(`queryTraceTagAutocompleteKeys(duration: $NOW)`))
	require.Equal(t, `["7"]`, n.ask(`queryTraceTagAutocompleteValues(tagKey: "order", duration: $NOW)`))
	require.Equal(t, `[]`, n.ask(`queryTraceTagAutocompleteValues(tagKey: "other", duration: $NOW)`))
}

// startWithLongTrace stores the trace "long": a chain of segments with five spans each.
func startWithLongTrace(t testing.TB, spans int) *node {
	var segments []*agent.SegmentObject
	for i := range spans / 5 {
		s := segment("long", fmt.Sprint("segment-", i), "front")
		for id := range int32(5) {
			s.Spans = append(s.Spans, &agent.SpanObject{
				SpanId: id, ParentSpanId: id - 1, OperationName: "GET:/api/orders/{id}", StartTime: now, EndTime: now + 9, ComponentId: 1,
				Tags: []*common.KeyStringValuePair{{Key: "url", Value: "http://front/api/orders/7"}, {Key: "http.method", Value: "GET"}},
			})
		}
		s.Spans[0].Refs = []*agent.SegmentReference{{TraceId: "long", ParentTraceSegmentId: fmt.Sprint("segment-", i-1), ParentSpanId: 4}}
		segments = append(segments, s)
	}
	n := start(t, nil)
	n.store(segments...)
	return n
}

func TestALongTraceComesBackWhole(t *testing.T) {
	var got struct{ Spans []any }
	require.NoError(t, json.Unmarshal([]byte(startWithLongTrace(t, 7500).ask(`queryTrace(traceId: "long") {spans {spanId}}`)), &got))
	require.Len(t, got.Spans, 7500)
}

func BenchmarkQueryTrace(b *testing.B) {
	for _, spans := range []int{20, 500, 5000} {
		b.Run(fmt.Sprint(spans, "spans"), func(b *testing.B) {
			startWithLongTrace(b, spans).measure(b, `queryTrace(traceId: "long") {spans {%s}}`, spanFields)
		})
	}
}
