package analysis

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
)

const (
	stage = "analysis"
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
	kept := max(a.core.Settings.RecordTTL(), a.core.Settings.MetricsTTL())
	for i := range segment.Spans {
		span := &segment.Spans[i]
		if span.End < span.Start {
			return &Fault{"end_before_start", fmt.Errorf("span %d ends before it starts (startTime %d, endTime %d)", span.ID, span.Start, span.End)}
		}
		if fault := cmp.Or(CheckTime("a span's startTime", span.Start, received, kept), CheckTime("a span's endTime", span.End, received, kept)); fault != nil {
			return fault
		}
	}
	return nil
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
