package graphql

import (
	"context"
	"math"
	"strconv"

	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/oal/entity"
)

type profiledCall struct {
	TraceID, InstanceName, Start string
	InstanceID                   id
	EndpointNames                []string
	Duration                     int32
	Spans                        []profiledSpan
}

type profiledSpan struct {
	span

	Profiled bool
}

func (r *resolver) GetProfileTaskSegments(ctx context.Context, args struct{ TaskID id }) ([]profiledCall, error) {
	task, found, err := r.core.Profiles.Task(ctx, string(args.TaskID))
	if !found {
		return nil, err
	}
	calls, err := r.core.Profiles.Calls(ctx, r.core.Traces, task)
	return each(calls, func(c profile.Call) profiledCall {
		return profiledCall{
			TraceID: c.TraceID, InstanceID: id(entity.Service{Name: c.Service}.ChildID(c.Instance)), InstanceName: c.Instance,
			Start: strconv.FormatInt(c.Start, 10), Duration: c.Latency,
			EndpointNames: []string{c.Endpoint},
			Spans:         each(c.Spans, func(s profile.Span) profiledSpan { return profiledSpan{r.newSpan(s.Linked), s.Profiled} }),
		}
	}), err
}

type profileQuery struct {
	SegmentID string
	TimeRange struct{ Start, End long }
}

type profileAnalysis struct {
	Tip   *string
	Trees []profileTree
}

type profileTree struct{ Elements []profileElement }

type profileElement struct {
	ID, ParentID                           id
	CodeSignature                          string
	Duration, DurationChildExcluded, Count int32
}

func (r *resolver) GetSegmentsProfileAnalyze(ctx context.Context, args struct{ Queries []profileQuery }) (profileAnalysis, error) {
	segments := map[string][]profile.Period{}
	for _, q := range args.Queries {
		segments[q.SegmentID] = append(segments[q.SegmentID], profile.Period{Start: int64(q.TimeRange.Start), End: int64(q.TimeRange.End)})
	}
	trees, err := r.core.Profiles.Analyze(ctx, segments)
	if len(trees) == 0 {
		return profileAnalysis{Tip: new("No stacks were dumped in this time.")}, err
	}
	return profileAnalysis{Trees: each(trees, func(tree []profile.Element) profileTree { return profileTree{each(tree, newProfileElement)} })}, nil
}

func newProfileElement(e profile.Element) profileElement {
	asInt := func(n int64) int32 { return int32(min(n, math.MaxInt32)) }
	return profileElement{
		ID: id(strconv.Itoa(e.ID)), ParentID: id(strconv.Itoa(e.ParentID)), CodeSignature: e.Frame,
		Duration: asInt(e.Duration.Milliseconds()), DurationChildExcluded: asInt(e.Own.Milliseconds()), Count: asInt(e.Count),
	}
}
