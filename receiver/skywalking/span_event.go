package skywalking

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

func (r *Events) checkSpanEvent(e *agent.SpanAttachedEvent, received int64) *analysis.Fault {
	span := e.GetTraceContext()
	switch _, err := strconv.ParseInt(span.GetSpanId(), 10, 32); {
	case span.GetType() != agent.SpanAttachedEvent_SKYWALKING:
		return &analysis.Fault{Reason: "foreign_span", Err: fmt.Errorf("the event is attached to a span of type %s", span.GetType())}
	case span.GetTraceId() == "":
		return &analysis.Fault{Reason: "no_trace_id", Err: errors.New("the attached event has no trace ID")}
	case err != nil:
		return &analysis.Fault{Reason: "malformed", Err: errors.New("the attached event's span ID is not a number")}
	default:
		return r.checkRecordTime("the attached event's start", unixMilli(e.GetStartTime()), received)
	}
}

func (r *Events) addSpanEvent(e *agent.SpanAttachedEvent, _ *journal.Entry) {
	span := e.GetTraceContext()
	spanID, _ := strconv.ParseInt(span.GetSpanId(), 10, 32) // It has been checked.
	event := trace.Event{
		SegmentID: span.GetTraceSegmentId(), SpanID: int32(spanID), Name: e.GetEvent(),
		Start: instantOf(e.GetStartTime()), End: instantOf(e.GetEndTime()),
	}
	for _, tag := range e.GetTags() {
		event.Tags = append(event.Tags, source.Tag{Key: tag.GetKey(), Value: tag.GetValue()})
	}
	for _, figure := range e.GetSummary() {
		event.Summary = append(event.Summary, trace.Figure{Key: figure.GetKey(), Value: figure.GetValue()})
	}
	r.core.Traces.AddEvent(span.GetTraceId(), unixMilli(e.GetStartTime()), event)
}

func instantOf(t *common.Instant) trace.Instant {
	return trace.Instant{Seconds: t.GetSeconds(), Nanos: t.GetNanos()}
}

func unixMilli(t *common.Instant) int64 {
	return time.Unix(t.GetSeconds(), int64(t.GetNanos())).UnixMilli()
}
