package graphql

import (
	"cmp"
	"context"
	"errors"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// logCondition is both LogQueryCondition and LogQueryConditionByName.
type logCondition struct {
	ServiceID, ServiceInstanceID, EndpointID      *id
	Service                                       *serviceCondition
	Instance                                      *instanceCondition
	Endpoint                                      *endpointCondition
	RelatedTrace                                  *traceScope
	QueryDuration                                 *duration
	Paging                                        pagination
	Tags                                          *[]keyValue
	KeywordsOfContent, ExcludingKeywordsOfContent *[]string
	QueryOrder                                    *string
}

type traceScope struct {
	TraceID   string
	SegmentID *string
	SpanID    *int32
}

type logSearchArgs struct {
	debugArgs

	Condition *logCondition
}

type logList struct {
	untraced

	ErrorReason *string
	Logs        []logRecord
}

type logRecord struct {
	ServiceName, ServiceInstanceName, EndpointName *string
	ServiceID, ServiceInstanceID, EndpointID       *id
	TraceID, Content                               *string
	Timestamp                                      long
	ContentType                                    logs.ContentType
	Tags                                           *[]keyValue
}

func (*resolver) SupportQueryLogsByKeywords() bool { return true }

func (r *resolver) QueryLogs(ctx context.Context, args logSearchArgs) (*logList, error) {
	c := orZero(args.Condition)
	during, err := r.optionalTimeRange(c.QueryDuration)
	if err := cmp.Or(err, c.Paging.check()); err != nil {
		return nil, err
	}
	related := orZero(c.RelatedTrace)
	found, err := r.core.Logs.Search(ctx, logs.Condition{
		TraceID: related.TraceID, SegmentID: orZero(related.SegmentID), SpanID: related.SpanID, Range: during,
		ServiceID:  idOrName(c.ServiceID, c.Service),
		InstanceID: idOrName(c.ServiceInstanceID, c.Instance),
		EndpointID: idOrName(c.EndpointID, c.Endpoint),
		Tags:       each(orZero(c.Tags), func(t keyValue) source.Tag { return source.Tag{Key: t.Key, Value: orZero(t.Value)} }),
		Keywords:   orZero(c.KeywordsOfContent), Excluded: orZero(c.ExcludingKeywordsOfContent),
		OldestFirst: orZero(c.QueryOrder) == "ASC", Page: c.Paging.page(), PageSize: c.Paging.PageSize,
	})
	return &logList{Logs: each(found, newLogRecord)}, err
}

func (r *resolver) QueryLogsByName(ctx context.Context, args logSearchArgs) (*logList, error) {
	return r.QueryLogs(ctx, args)
}

func newLogRecord(l logs.Log) logRecord {
	service := entity.Service{Name: l.Service}
	childID := func(name string) *id {
		if name == "" {
			return nil
		}
		return new(id(service.ChildID(name)))
	}
	return logRecord{
		ServiceName: &l.Service, ServiceInstanceName: orNull(l.Instance), EndpointName: orNull(l.Endpoint),
		ServiceID: new(id(service.ID())), ServiceInstanceID: childID(l.Instance), EndpointID: childID(l.Endpoint),
		TraceID: orNull(l.TraceID), Timestamp: long(l.Time), ContentType: l.ContentType, Content: &l.Content, Tags: new(each(l.Tags, newTag)),
	}
}

func (r *resolver) QueryLogTagAutocompleteKeys(ctx context.Context, args tagArgs) (*[]string, error) {
	return r.tagKeys(ctx, inventory.LogTags, args)
}

func (r *resolver) QueryLogTagAutocompleteValues(ctx context.Context, args tagArgs) (*[]string, error) {
	return r.tagValues(ctx, inventory.LogTags, args)
}

type logTestArgs struct{ Requests struct{ Log, DSL string } }

type logTestResponse struct {
	Log     *logRecord
	Metrics *[]struct {
		Name             string
		Tags             *[]keyValue
		Value, Timestamp long
	}
}

func (*resolver) Test(logTestArgs) (logTestResponse, error) {
	return logTestResponse{}, errors.New("the log language LAL is not built: logs are stored as they are sent")
}
