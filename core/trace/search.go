package trace

import (
	"context"
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// State selects segments by their outcome.
type State uint8

// The states.
const (
	AnyState State = iota
	Succeeded
	Failed
)

// Condition selects segments. It needs a trace ID or a range; all else is optional, and unset when zero.
type Condition struct {
	TraceID string
	// Range bounds the segment's start.
	Range                             calendar.Range
	ServiceID, InstanceID, EndpointID string
	// MinLatency and MaxLatency are included.
	MinLatency, MaxLatency int32
	State                  State
	// Tags must each be on some span of the segment.
	Tags []source.Tag
	// SlowestFirst orders by latency, where otherwise the newest comes first.
	SlowestFirst bool
	// Page counts from 1, and is 1 if unset.
	Page, PageSize int32
}

// Match is a segment that a search found.
type Match struct {
	TraceID, SegmentID string
	Summary
}

// Search returns a page of the segments that meet the condition.
func (s *Store) Search(ctx context.Context, c Condition) ([]Match, error) {
	if c.TraceID == "" && c.Range.To == 0 {
		return nil, errors.New("a search for traces needs a trace ID or a duration")
	}
	if c.Page < 0 || c.PageSize < 0 {
		return nil, fmt.Errorf("there is no page %d of size %d", c.Page, c.PageSize)
	}
	q, possible, err := s.query(c)
	if err != nil || !possible || c.PageSize == 0 {
		return nil, err
	}
	q.Limit = int(max(c.Page, 1)) * int(c.PageSize)
	skip := q.Limit - int(c.PageSize)
	var matches []Match
	for row, err := range s.backend.Scan(ctx, s.model, q) {
		if err != nil {
			return nil, fmt.Errorf("search traces: %w", err)
		}
		if skip--; skip < 0 {
			v := row.Values
			matches = append(matches, Match{row.Key, v[segmentIDColumn].Text, Summary{
				Service: v[serviceColumn].Text, Instance: v[instanceColumn].Text, Endpoint: v[endpointColumn].Text,
				Start: row.Time, Latency: int32(v[latencyColumn].Int), IsError: v[errorColumn].Int != 0,
			}})
		}
	}
	return matches, nil
}

// OwnedBy selects by the IDs that are not empty, in a model that has the names in columns service, instance and endpoint.
// That is not possible if one is of a virtual service, which reports nothing.
func OwnedBy(serviceID, instanceID, endpointID string) (where []storage.Predicate, possible bool, err error) {
	for _, owner := range []struct {
		id     string
		scope  entity.Scope
		column string
	}{
		{serviceID, entity.ScopeService, "service"},
		{instanceID, entity.ScopeInstance, "instance"},
		{endpointID, entity.ScopeEndpoint, "endpoint"},
	} {
		if owner.id == "" {
			continue
		}
		e, err := entity.Parse(owner.scope, owner.id)
		if err != nil || e.Service.Virtual {
			return nil, false, err
		}
		where = append(where, storage.TextIs("service", e.Service.Name))
		if owner.scope.HasChild() {
			where = append(where, storage.TextIs(owner.column, e.Name))
		}
	}
	return where, true, nil
}

// query translates the condition, which may not be possible to meet.
func (s *Store) query(c Condition) (q storage.Query, possible bool, err error) {
	name := func(column int) string { return s.model.Columns[column].Name }
	q = storage.Query{From: c.Range.From, To: c.Range.To, Key: c.TraceID, Order: &storage.Order{Descending: true}, SkipBody: true}
	if q.Where, possible, err = OwnedBy(c.ServiceID, c.InstanceID, c.EndpointID); !possible {
		return q, false, err
	}
	if c.MinLatency != 0 {
		q.Where = append(q.Where, storage.IntIs(name(latencyColumn), storage.AtLeast, int64(c.MinLatency)))
	}
	if c.MaxLatency != 0 {
		q.Where = append(q.Where, storage.IntIs(name(latencyColumn), storage.AtMost, int64(c.MaxLatency)))
	}
	if c.State != AnyState {
		q.Where = append(q.Where, storage.IntIs(name(errorColumn), storage.Equal, errorValue(c.State == Failed)))
	}
	for _, tag := range c.Tags {
		q.Terms = append(q.Terms, storage.Term(tag))
	}
	if c.SlowestFirst {
		q.Order.Column = name(latencyColumn)
	}
	return q, true, nil
}
