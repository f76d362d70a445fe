package graphql

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
)

// maxWholeTraces bounds a page of queryTraces, each item of which may have thousands of spans.
const maxWholeTraces = 500

// traceCondition is both TraceQueryCondition and TraceQueryConditionByName.
type traceCondition struct {
	ServiceID, ServiceInstanceID, EndpointID *id
	Service                                  *serviceCondition
	Instance                                 *instanceCondition
	Endpoint                                 *endpointCondition
	TraceID                                  *string
	QueryDuration                            *duration
	MinTraceDuration, MaxTraceDuration       *int32
	TraceState, QueryOrder                   string
	Tags                                     *[]keyValue
	Paging                                   pagination
}

type traceSearchArgs struct {
	debugArgs

	Condition *traceCondition
}

func (r *resolver) traceSearch(c traceCondition) (trace.Condition, error) {
	during, err := r.optionalTimeRange(c.QueryDuration)
	search := trace.Condition{
		TraceID: orZero(c.TraceID), Range: during,
		ServiceID:  idOrName(c.ServiceID, c.Service),
		InstanceID: idOrName(c.ServiceInstanceID, c.Instance),
		EndpointID: idOrName(c.EndpointID, c.Endpoint),
		MinLatency: orZero(c.MinTraceDuration), MaxLatency: orZero(c.MaxTraceDuration),
		Tags:         each(orZero(c.Tags), func(t keyValue) source.Tag { return source.Tag{Key: t.Key, Value: orZero(t.Value)} }),
		SlowestFirst: c.QueryOrder == "BY_DURATION", Page: c.Paging.page(), PageSize: c.Paging.PageSize,
	}
	switch c.TraceState {
	case "SUCCESS":
		search.State = trace.Succeeded
	case "ERROR":
		search.State = trace.Failed
	}
	return search, cmp.Or(err, c.Paging.check())
}

// idOrName gives the ID of a filter that comes in either form, or "" if it is absent.
func idOrName[Named interface{ id() id }](given *id, named *Named) string {
	if named != nil {
		return string((*named).id())
	}
	return string(orZero(given))
}

type traceBrief struct {
	untraced

	Traces []basicTrace
}

type basicTrace struct {
	SegmentID, Start        string
	EndpointNames, TraceIDs []string
	Duration                int32
	IsError                 *bool
}

func (r *resolver) QueryBasicTraces(ctx context.Context, args traceSearchArgs) (*traceBrief, error) {
	search, err := r.traceSearch(orZero(args.Condition))
	if err != nil {
		return nil, err
	}
	matches, err := r.core.Traces.Search(ctx, search)
	return &traceBrief{Traces: each(matches, func(m trace.Match) basicTrace {
		return basicTrace{
			SegmentID: m.SegmentID, TraceIDs: []string{m.TraceID}, EndpointNames: []string{m.Endpoint},
			Start: strconv.FormatInt(m.Start, 10), Duration: m.Latency, IsError: new(m.IsError),
		}
	})}, err
}

func (r *resolver) QueryBasicTracesByName(ctx context.Context, args traceSearchArgs) (*traceBrief, error) {
	return r.QueryBasicTraces(ctx, args)
}

func (*resolver) HasQueryTracesV2Support() bool { return false }

type traceList struct {
	untraced

	Traces             []wholeTrace
	RetrievedTimeRange struct{ StartTime, EndTime long }
}

// concurrentTraces hides the round trips to a remote store.
const concurrentTraces = 8

func (r *resolver) QueryTraces(ctx context.Context, args traceSearchArgs) (*traceList, error) {
	search, err := r.traceSearch(orZero(args.Condition))
	if err := cmp.Or(checkSize("pageSize", search.PageSize, maxWholeTraces), err); err != nil {
		return nil, err
	}
	matches, err := r.core.Traces.Search(ctx, search)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, match := range matches {
		if !slices.Contains(ids, match.TraceID) {
			ids = append(ids, match.TraceID)
		}
	}
	list := &traceList{}
	list.Traces = slices.Grow(list.Traces, len(ids))[:len(ids)]
	reading, ctx := errgroup.WithContext(ctx)
	reading.SetLimit(concurrentTraces)
	for i, traceID := range ids {
		reading.Go(func() error {
			whole, err := r.QueryTrace(ctx, traceArgs{TraceID: id(traceID)})
			if err == nil {
				list.Traces[i] = *whole
			}
			return err
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}

	from, to := search.Range.From, search.Range.To
	if to == 0 { // A search by ID alone covers all that is kept.
		to = r.core.Clock.Now().UnixMilli()
		from = to - r.core.Settings.RecordTTL().Milliseconds()
	}
	list.RetrievedTimeRange.StartTime, list.RetrievedTimeRange.EndTime = long(from), long(to)
	return list, nil
}

func (r *resolver) QueryTraceTagAutocompleteKeys(ctx context.Context, args tagArgs) (*[]string, error) {
	return r.tagKeys(ctx, inventory.TraceTags, args)
}

func (r *resolver) QueryTraceTagAutocompleteValues(ctx context.Context, args tagArgs) (*[]string, error) {
	return r.tagValues(ctx, inventory.TraceTags, args)
}
