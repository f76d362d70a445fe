package trace

import (
	"cmp"
	"context"
	"slices"

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// Event is what an observer outside the process, such as an eBPF probe, saw of a span.
type Event struct {
	SegmentID string       `json:"segmentId"`
	SpanID    int32        `json:"spanId"`
	Name      string       `json:"name"`
	Start     Instant      `json:"start"`
	End       Instant      `json:"end"`
	Tags      []source.Tag `json:"tags"`
	Summary   []Figure     `json:"summary"`
}

// Instant is a time since the Unix epoch.
type Instant struct {
	Seconds int64 `json:"seconds"`
	Nanos   int32 `json:"nanos"`
}

// Figure is a named measurement.
type Figure struct {
	Key   string `json:"key"`
	Value int64  `json:"value"`
}

// AddEvent stores an event of a trace, on the analysis goroutine. The time is in Unix milliseconds.
func (s *Store) AddEvent(traceID string, time int64, event Event) {
	s.events.Add(time, traceID, body.Encode(event))
}

func (s *Store) eventsOf(ctx context.Context, traceID string) (events []*Event, err error) {
	for row, err := range s.backend.Scan(ctx, s.eventModel, storage.Query{Key: traceID}) {
		if err != nil {
			return nil, err
		}
		event, err := body.Decode[Event](&row)
		if err != nil {
			return nil, err
		}
		events = append(events, &event)
	}
	return events, nil
}

// attach gives the spans their events. One whose span has not come has no place to be shown.
func attach(events []*Event, spans []Linked) {
	if len(events) == 0 {
		return
	}
	slices.SortStableFunc(events, func(a, b *Event) int {
		return cmp.Or(cmp.Compare(a.Start.Seconds, b.Start.Seconds), cmp.Compare(a.Start.Nanos, b.Start.Nanos))
	})
	positions, callees := findPositions(spans), map[int]int{}
	for i, parent := range slices.Backward(findParents(spans)) {
		if spans[i].Type == Entry {
			callees[parent] = i
		}
	}
	for _, event := range events {
		i, found := positions[spanKey{event.SegmentID, event.SpanID}]
		if !found {
			continue
		}
		if callee, called := callees[i]; called && event.seenAtServer() {
			i = callee
		}
		spans[i].Events = append(spans[i].Events, event)
	}
}

// seenAtServer tells the events that name the caller's span only because a probe finds no other in a request's header.
func (e *Event) seenAtServer() bool {
	has := func(key, value string) bool { return slices.Contains(e.Tags, source.Tag{Key: key, Value: value}) }
	return has("data_type", "request") && has("data_direction", "inbound") || has("data_type", "response") && has("data_direction", "outbound")
}
