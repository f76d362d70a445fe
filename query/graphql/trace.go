package graphql

import (
	"context"

	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
)

// wholeTrace is both Trace and TraceV2.
type wholeTrace struct {
	untraced

	Spans []span
}

type span struct {
	TraceID, SegmentID, ServiceInstanceName id
	SpanID, ParentSpanID                    int32
	ServiceCode, Type                       string
	StartTime, EndTime                      long
	EndpointName, Peer, Component, Layer    *string
	IsError                                 *bool
	Refs                                    []ref
	Tags                                    []keyValue
	Logs                                    []spanLog
	AttachedEvents                          []attachedEvent
}

type ref struct {
	TraceID, ParentSegmentID id
	ParentSpanID             int32
	Type                     trace.RefType
}

type spanLog struct {
	Time long
	Data *[]keyValue
}

type attachedEvent struct {
	StartTime, EndTime instant
	Event              string
	Tags               []*keyValue
	Summary            []keyNumericValue
}

type instant struct {
	Seconds long
	Nanos   int32
}

type traceArgs struct {
	debugArgs

	TraceID  id
	Duration *duration
}

func (r *resolver) QueryTrace(ctx context.Context, args traceArgs) (*wholeTrace, error) {
	spans, err := r.core.Traces.Get(ctx, string(args.TraceID))
	return &wholeTrace{Spans: each(spans, r.newSpan)}, err
}

func (r *resolver) newSpan(s trace.Linked) span {
	return span{
		TraceID: id(s.Segment.TraceID), SegmentID: id(s.Segment.SegmentID), SpanID: s.ID, ParentSpanID: s.ParentID,
		ServiceCode: s.Segment.Service, ServiceInstanceName: id(s.Segment.Instance),
		StartTime: long(s.Start), EndTime: long(s.End), EndpointName: &s.OperationName, Peer: &s.Peer, IsError: &s.IsError,
		Type: s.Type.String(), Layer: new(s.Layer.String()), Component: new(r.core.Components.Name(s.ComponentID)),
		Tags: each(s.Tags, newTag), AttachedEvents: each(s.Events, newAttachedEvent),
		Refs: each(s.Refs, func(p trace.Ref) ref {
			return ref{TraceID: id(p.TraceID), ParentSegmentID: id(p.ParentSegmentID), ParentSpanID: p.ParentSpanID, Type: p.Type}
		}),
		Logs: each(s.Logs(), func(l trace.Log) spanLog { return spanLog{Time: long(l.Time), Data: new(each(l.Data, newTag))} }),
	}
}

func newAttachedEvent(e *trace.Event) attachedEvent {
	return attachedEvent{
		Event: e.Name, StartTime: instant{long(e.Start.Seconds), e.Start.Nanos}, EndTime: instant{long(e.End.Seconds), e.End.Nanos},
		Tags:    each(e.Tags, func(t source.Tag) *keyValue { return new(newTag(t)) }),
		Summary: each(e.Summary, func(f trace.Figure) keyNumericValue { return keyNumericValue{f.Key, long(f.Value)} }),
	}
}

func newTag(t source.Tag) keyValue { return keyValue{Key: t.Key, Value: new(t.Value)} }
