package trace

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/windhover-apm/windhover/storage"
)

// Linked is a span in its place in a trace.
type Linked struct {
	*Span
	Segment *Segment
	// Events are those attached to the span, by start.
	Events []*Event
}

// Get returns every span of a trace: the roots by start time, each followed by its subtree in pre-order.
// Siblings come in the order of their segments' starts, and then as their segment lists them.
func (s *Store) Get(ctx context.Context, traceID string) ([]Linked, error) {
	if traceID == "" {
		return nil, nil
	}
	var events []*Event
	var reading errgroup.Group // on a remote store, the two reads take the time of one
	reading.Go(func() (err error) {
		events, err = s.eventsOf(ctx, traceID)
		return err
	})
	rows, err := storage.Collect(s.backend.Scan(ctx, s.model, storage.Query{Key: traceID}))
	if err = cmp.Or(err, reading.Wait()); err != nil {
		return nil, fmt.Errorf("read trace %s: %w", traceID, err)
	}
	// A segment that was sent twice sorts next to itself. One that only shares the ID has spans of its own, and stays.
	slices.SortFunc(rows, compareSegments)
	rows = slices.CompactFunc(rows, func(a, b storage.Row) bool { return compareSegments(a, b) == 0 })

	var spans []Linked
	for _, row := range rows {
		segment, id := &Segment{}, row.Values[segmentIDColumn].Text
		if err := segment.Decode(row.Body); err != nil {
			return nil, fmt.Errorf("read segment %s of trace %s: %w", id, traceID, err)
		}
		segment.TraceID, segment.SegmentID = traceID, id
		for i := range segment.Spans {
			spans = append(spans, Linked{Span: &segment.Spans[i], Segment: segment})
		}
	}
	attach(events, spans)
	return inTreeOrder(spans), nil
}

func compareSegments(a, b storage.Row) int {
	if order := cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Values[segmentIDColumn].Text, b.Values[segmentIDColumn].Text)); order != 0 {
		return order
	}
	return bytes.Compare(a.Body, b.Body)
}
