package graphql

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/event"
)

type eventCondition struct {
	UUID, Name, Type, Order, Layer *string
	Source                         *eventSource
	Time                           *duration
	Paging                         pagination
}

// eventSource is both Source and SourceInput.
type eventSource struct{ Service, ServiceInstance, Endpoint *string }

type eventList struct{ Events []eventRecord }

type eventRecord struct {
	UUID, Name, Type, Layer string
	Source                  eventSource
	Message                 *string
	Parameters              *[]keyValue
	StartTime               long
	EndTime                 *long
}

func (r *resolver) QueryEvents(ctx context.Context, args struct{ Condition *eventCondition }) (*eventList, error) {
	c := orZero(args.Condition)
	during, err := r.optionalTimeRange(c.Time)
	if err := cmp.Or(err, c.Paging.check()); err != nil {
		return nil, err
	}
	from := orZero(c.Source)
	found, err := r.core.Events.Search(ctx, event.Condition{
		UUID: orZero(c.UUID), Range: during, Name: orZero(c.Name), Type: event.Type(orZero(c.Type)), Layer: strings.ToUpper(orZero(c.Layer)),
		Source:      event.Source{Service: orZero(from.Service), Instance: orZero(from.ServiceInstance), Endpoint: orZero(from.Endpoint)},
		OldestFirst: orZero(c.Order) == "ASC", Page: c.Paging.page(), PageSize: c.Paging.PageSize,
	})
	return &eventList{Events: each(found, newEventRecord)}, err
}

func newEventRecord(e event.Event) eventRecord {
	return eventRecord{
		UUID: e.UUID, Name: e.Name, Type: string(e.Type), Layer: e.Layer, Message: &e.Message, StartTime: long(e.Start), EndTime: new(long(e.End)),
		Source: eventSource{Service: &e.Source.Service, ServiceInstance: &e.Source.Instance, Endpoint: &e.Source.Endpoint},
		Parameters: new(each(slices.Sorted(maps.Keys(e.Parameters)), func(key string) keyValue {
			return keyValue{Key: key, Value: new(e.Parameters[key])}
		})),
	}
}
