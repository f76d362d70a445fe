package analysis

import (
	"errors"
	"fmt"
	"time"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
)

const (
	stage = "analysis"
	// maxLead is how far an agent's clock may run ahead, which allows for a wrong time zone.
	maxLead = 24 * time.Hour
	// maxLogged is how much of a sender's text goes into a log line.
	maxLogged = 200
)

// Fault is why a segment is dropped.
type Fault struct {
	// Reason is its label in windhover_dropped_total.
	Reason string
	Err    error
}

// DecodeFault is the fault for an error of trace.Segment.Decode.
func DecodeFault(err error) *Fault {
	switch {
	case errors.Is(err, trace.ErrInvalidUTF8):
		return &Fault{"invalid_utf8", err}
	case errors.Is(err, trace.ErrTooLarge):
		return &Fault{"too_large", err}
	default:
		return &Fault{"malformed", err}
	}
}

// Check returns nil unless the segment is absurd at its time of receipt. It is safe for concurrent use.
// Times in span logs and in IDs are not judged: the Python agent's logs carry the time at which the process started.
func (a *Analyzer) Check(segment *trace.Segment, received int64) *Fault {
	switch {
	case entity.IsBlank(segment.Service):
		return &Fault{"no_service", errors.New("the segment names no service")}
	case segment.TraceID == "":
		return &Fault{"no_trace_id", errors.New("the segment has no trace ID")}
	case len(segment.Spans) == 0:
		return &Fault{"no_spans", errors.New("the segment has no spans")}
	}
	oldest := received - max(a.core.Settings.RecordTTL(), a.core.Settings.MetricsTTL()).Milliseconds()
	oldest = max(oldest, maxLead.Milliseconds()) // no bucket may begin before 1970, however long the retention
	for i := range segment.Spans {
		switch span := &segment.Spans[i]; {
		case span.End < span.Start:
			return spanFault("end_before_start", span, "ends before it starts")
		case span.Start < oldest:
			return spanFault("too_old", span, "is older than anything that is kept")
		case span.End > received+maxLead.Milliseconds():
			return spanFault("in_the_future", span, "is over a day ahead of the server's clock")
		}
	}
	return nil
}

func spanFault(reason string, span *trace.Span, problem string) *Fault {
	return &Fault{reason, fmt.Errorf("span %d %s (startTime %d, endTime %d; both are Unix milliseconds)", span.ID, problem, span.Start, span.End)}
}

// Drop counts a segment that has a fault. The segment may be partly decoded.
func (a *Analyzer) Drop(fault *Fault, segment *trace.Segment, entry *journal.Entry) {
	a.core.Drops.Count(drop.Cause{Stage: stage, Reason: fault.Reason}, entry.Sender,
		"error", fault.Err, "service", naming.Cut(segment.Service, maxLogged), "trace_id", naming.Cut(segment.TraceID, maxLogged))
}

// lose counts a part of the current segment that is lost while the rest is kept.
func (a *Analyzer) lose(reason, what, text string) {
	a.core.Drops.Count(drop.Cause{Stage: stage, Reason: reason}, a.entry.Sender,
		"service", naming.Cut(a.segment.Service, maxLogged), what, naming.Cut(text, maxLogged))
}
