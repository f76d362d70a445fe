package analysis

import (
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/trace"
)

// titleSpan is the last span that is an entry or has ID 0, or failing that the earliest.
func titleSpan(segment *trace.Segment) (title *trace.Span) {
	for i := len(segment.Spans) - 1; i >= 0; i-- {
		span := &segment.Spans[i]
		if span.Type == trace.Entry || span.ID == 0 {
			return span
		}
		if title == nil || span.Start < title.Start {
			title = span
		}
	}
	return title
}

// storeSegment makes the segment searchable, if sampling keeps it.
func (a *Analyzer) storeSegment() {
	if !a.storesSegments {
		return
	}
	segment, summary := a.segment, a.summarize()
	forced := summary.IsError && a.config.ForceSampleErrors
	if !forced && !a.sampler.keeps(segment.Service, segment.TraceID, summary.Latency) {
		return
	}
	if a.pastRecordRetention(summary.Start) {
		a.lose("record_too_old", "trace_id", segment.TraceID)
		return
	}
	a.core.Traces.Add(segment, summary)
	for i := 0; a.storesTags && i < len(segment.Spans); i++ {
		a.core.Inventory.SeeTags(inventory.TraceTags, summary.Start, segment.Spans[i].Tags)
	}
}

func (a *Analyzer) summarize() trace.Summary {
	summary := trace.Summary{Service: a.service, Instance: a.instance, Endpoint: a.titleEndpoint, Start: a.title.Start}
	if summary.Endpoint == "" { // a name that has no metrics takes no place among the service's endpoints
		summary.Endpoint, _ = a.core.Names.Group(a.service, a.title.OperationName)
	}
	end := a.title.End
	for i := range a.segment.Spans {
		span := &a.segment.Spans[i]
		summary.Start, end = min(summary.Start, span.Start), max(end, span.End)
		summary.IsError = summary.IsError || span.IsError && a.config.StatusStrategy.heeds(span)
	}
	summary.Latency = latency(end - summary.Start)
	return summary
}

func (s StatusStrategy) heeds(span *trace.Span) bool {
	return s == FromAnySpan || s == FromEntrySpan && span.Type == trace.Entry || s == FromFirstSpan && span.ID == 0
}

func (a *Analyzer) pastRecordRetention(time int64) bool {
	return time < a.entry.Received-a.core.Settings.RecordTTL().Milliseconds()
}
