package skywalking_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	events "skywalking.apache.org/repo/goapi/collect/event/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/event"
	"github.com/windhover-apm/windhover/core/trace"
)

const (
	collectEvents     = "/skywalking.v3.EventService/collect"
	collectSpanEvents = "/skywalking.v3.SpanAttachedEventReportService/collect"
)

func TestEvents(t *testing.T) {
	n := start(t, nil)
	started := &events.Event{Uuid: "java", Name: "Start", Layer: "GENERAL", Source: &events.Source{Service: "web"}, StartTime: now() - 9, EndTime: now() - 5}
	require.NoError(t, n.stream(collectEvents,
		&events.Event{Uuid: "no layer"}, started, raw([]byte{0x0a, 0x7f}),
		&events.Event{Layer: "GENERAL", Uuid: strings.Repeat("u", 513)},
		&events.Event{Layer: "GENERAL", StartTime: now() / 1000, EndTime: now() / 1000},
		&events.Event{Layer: "GENERAL", StartTime: now(), EndTime: now() * 1000},
		&events.Event{Layer: "GENERAL", StartTime: now(), EndTime: now() - 1},
		&events.Event{Layer: "k8s", Name: "Untimed"}, &events.Event{Layer: "NEW", Name: "Untimed"},
		&events.Event{Uuid: "up", Layer: "GENERAL", Name: "Upgrade", StartTime: now() - 3}))
	n.Settle()
	require.NoError(t, n.stream(collectEvents, started))
	code, reply := n.postJSON("/v3/events", fmt.Sprintf(`[{"uuid": "bad"}, {"uuid": "up", "layer": "GENERAL", "type": "Error", "endTime": %d}]`, now()-1))
	require.Equal(t, 200, code)
	require.Contains(t, reply, "names no layer")
	n.Settle()

	found, err := n.Events.Search(t.Context(), event.Condition{Range: calendar.Range{From: 1, To: now() + 1}, PageSize: 9})
	require.NoError(t, err)
	var got []string
	for _, e := range found {
		got = append(got, fmt.Sprintln(e.Name, e.Type, e.Layer, now()-e.Start, now()-e.End))
	}
	require.ElementsMatch(t, []string{"Start Normal GENERAL 9 5\n", "Upgrade Error GENERAL 3 1\n", "Untimed Normal K8S 0 0\n", "Untimed Normal UNDEFINED 0 0\n"}, got)
	for reason, count := range map[string]int{"no_layer": 2, "malformed": 1, "too_large": 1, "too_old": 1, "in_the_future": 1, "end_before_start": 1} {
		require.Equal(t, count, n.Dropped(reason), reason)
	}
}

func TestEventTypesAndLongEvents(t *testing.T) {
	n := start(t, nil)
	const day = 24 * 60 * 60 * 1000
	for uuid, c := range map[string]struct {
		kind       string
		start, end int64
		refusal    string
	}{
		"long": {kind: `"ERROR"`, start: -100 * day}, "planned": {kind: `"error"`, end: 30 * day}, "both": {kind: `1`, start: -100 * day, end: 30 * day},
		"named": {kind: `"Warning"`, refusal: "neither Normal nor Error"}, "numbered": {kind: `7`, refusal: "neither Normal nor Error"},
		"early": {kind: `1`, start: 2 * day, end: 3 * day, refusal: "a day ahead"}, "endless": {kind: `1`, end: 400 * day, refusal: "a year ahead"},
	} {
		_, reply := n.postJSON("/v3/events", fmt.Sprintf(`[{"uuid":%q,"layer":"GENERAL","type":%s,"startTime":%d,"endTime":%d}]`, uuid, c.kind, now()+c.start, now()+c.end))
		if c.refusal != "" {
			require.Contains(t, reply, c.refusal, uuid)
			continue
		}
		n.Settle()
		found, err := n.Events.Search(t.Context(), event.Condition{UUID: uuid, PageSize: 1})
		require.NoError(t, err)
		require.Equal(t, []event.Event{{UUID: uuid, Layer: "GENERAL", Type: event.Error, Start: now() + c.start, End: now() + c.end}}, found)
	}
}

func spanEvent(name, spanID string, nanos int32, dataType, direction string) *agent.SpanAttachedEvent {
	return &agent.SpanAttachedEvent{
		Event: name, StartTime: &common.Instant{Seconds: now() / 1000, Nanos: nanos},
		TraceContext: &agent.SpanAttachedEvent_SpanReference{TraceId: "t", TraceSegmentId: "t", SpanId: spanID},
		Tags:         []*common.KeyStringValuePair{{Key: "data_type", Value: dataType}, {Key: "data_direction", Value: direction}},
		Summary:      []*common.KeyIntValuePair{{Key: "size", Value: 7}},
	}
}

func TestSpanEventsFindTheirSide(t *testing.T) {
	n := start(t, nil)
	zipkin, untimed := spanEvent("zipkin", "0", 0, "", ""), spanEvent("untimed", "0", 0, "", "")
	zipkin.TraceContext.Type, untimed.StartTime = agent.SpanAttachedEvent_ZIPKIN, nil
	require.NoError(t, n.stream(collectSpanEvents,
		spanEvent("received", "0", 4, "response", "inbound"), spanEvent("answered", "0", 3, "response", "outbound"),
		spanEvent("asked", "0", 2, "request", "inbound"), spanEvent("sent", "0", 1, "request", "outbound"),
		spanEvent("of no span", "9", 0, "", ""), spanEvent("bad", "x", 0, "", ""), zipkin, untimed, &agent.SpanAttachedEvent{}))
	callee := segment("api", "t")
	callee.TraceSegmentId, callee.Spans[0].Refs = "callee", []*agent.SegmentReference{{TraceId: "t", ParentTraceSegmentId: "t", ParentService: "web"}}
	require.NoError(t, n.stream("/skywalking.v3.TraceSegmentReportService/collect", segment("web", "t"), callee))
	n.Settle()

	spans, err := n.Traces.Get(t.Context(), "t")
	require.NoError(t, err)
	got := map[string][]string{}
	for _, span := range spans {
		for _, e := range span.Events {
			got[span.Segment.Service] = append(got[span.Segment.Service], e.Name)
			require.Equal(t, []trace.Figure{{Key: "size", Value: 7}}, e.Summary)
		}
	}
	require.Equal(t, map[string][]string{"web": {"sent", "received"}, "api": {"asked", "answered"}}, got)
	for _, reason := range []string{"malformed", "foreign_span", "too_old", "no_trace_id"} {
		require.Equal(t, 1, n.Dropped(reason), reason)
	}
}

func BenchmarkEvents(b *testing.B) {
	start(b, nil).measureStream(b, collectEvents, &events.Event{Name: "Start", Layer: "GENERAL", Source: &events.Source{Service: "web"}})
}

func BenchmarkSpanEvents(b *testing.B) {
	start(b, nil).measureStream(b, collectSpanEvents, spanEvent("sent", "0", 1, "request", "outbound"))
}
