package profile

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/storage"
)

const (
	// searchStep is how many milliseconds of a service's segments are read at a time.
	searchStep = 10_000
	// maxLookBack is how long before its first stack a segment may have started.
	maxLookBack = 60 * minute
)

// Call is a profiled segment together with those that cross-thread refs join it to, within its instance.
type Call struct {
	// Summary is that of the outermost segment.
	trace.Summary

	TraceID string
	Spans   []Span
}

// Span is a span of a call. It has no refs to other processes.
type Span struct {
	trace.Linked

	// Profiled says that the span's segment has stacks.
	Profiled bool
}

// Calls returns the calls that a task has profiled, oldest first. One whose segment has not arrived is not among them.
func (s *Store) Calls(ctx context.Context, traces *trace.Store, t Task) ([]Call, error) {
	profiled, err := s.firstStacks(ctx, t)
	if err != nil {
		return nil, err
	}
	traceIDs, err := findTraces(ctx, traces, t, profiled)
	if err != nil {
		return nil, err
	}
	var calls []Call
	for _, id := range traceIDs {
		spans, err := traces.Get(ctx, id)
		if err != nil {
			return nil, err
		}
		segments, err := traces.Search(ctx, trace.Condition{TraceID: id, PageSize: math.MaxInt32})
		if err != nil {
			return nil, err
		}
		calls = append(calls, splitCalls(spans, segments, profiled)...)
	}
	slices.SortStableFunc(calls, func(a, b Call) int { return cmp.Compare(a.Start, b.Start) })
	return calls, nil
}

// firstStacks gives the time of the first stack of each segment that has any, by ID.
func (s *Store) firstStacks(ctx context.Context, t Task) (map[string]int64, error) {
	first := map[string]int64{}
	q := storage.Query{Where: []storage.Predicate{storage.TextIs(s.stackModel.Columns[taskColumn].Name, t.ID())}, SkipBody: true}
	for row, err := range s.backend.Scan(ctx, s.stackModel, q) {
		if err != nil {
			return nil, fmt.Errorf("read the stacks of profiling task %s: %w", t.ID(), err)
		}
		if taken, seen := first[row.Key]; !seen || row.Values[takenColumn].Int < taken {
			first[row.Key] = row.Values[takenColumn].Int
		}
	}
	return first, nil
}

// findTraces looks for the traces of profiled segments, which stacks do not name. A segment starts shortly
// before its first stack as a rule, so the search goes back from there, and reads no stretch twice.
func findTraces(ctx context.Context, traces *trace.Store, t Task, firstStacks map[string]int64) ([]string, error) {
	traceOf, searched := map[string]string{}, map[int64]bool{}
	for id, taken := range firstStacks {
		earliest := max(min(taken, t.Start)-minute, taken-maxLookBack, 0)
		for step := taken / searchStep; step >= earliest/searchStep && traceOf[id] == ""; step-- {
			if searched[step] {
				continue
			}
			searched[step] = true
			matches, err := traces.Search(ctx, trace.Condition{
				ServiceID: t.ServiceID(), Range: calendar.Range{From: step * searchStep, To: (step + 1) * searchStep}, PageSize: math.MaxInt32,
			})
			if err != nil {
				return nil, err
			}
			for _, m := range matches {
				if _, profiled := firstStacks[m.SegmentID]; profiled {
					traceOf[m.SegmentID] = m.TraceID
				}
			}
		}
	}
	return slices.Compact(slices.Sorted(maps.Values(traceOf))), nil
}

// splitCalls relies on the spans being in tree order, which puts a segment after its parent.
func splitCalls(spans []trace.Linked, segments []trace.Match, firstStacks map[string]int64) []Call {
	summaries := map[string]trace.Summary{}
	for _, m := range segments {
		summaries[m.SegmentID] = m.Summary
	}
	var calls []Call
	callOf := map[string]int{}
	for _, span := range spans {
		id := span.Segment.SegmentID
		span.Refs = slices.DeleteFunc(span.Refs, func(r trace.Ref) bool { return r.Type != trace.CrossThread })
		i, placed := callOf[id]
		if !placed {
			i = len(calls)
			for _, ref := range span.Refs {
				if parent, ok := callOf[ref.ParentSegmentID]; ok && sameInstance(calls[parent].Summary, summaries[id]) {
					i = parent
				}
			}
			if i == len(calls) {
				calls = append(calls, Call{Summary: summaries[id], TraceID: span.Segment.TraceID})
			}
			callOf[id] = i
		}
		_, profiled := firstStacks[id]
		calls[i].Spans = append(calls[i].Spans, Span{span, profiled})
	}
	return slices.DeleteFunc(calls, func(c Call) bool { return !slices.ContainsFunc(c.Spans, func(s Span) bool { return s.Profiled }) })
}

func sameInstance(a, b trace.Summary) bool { return a.Service == b.Service && a.Instance == b.Instance }
