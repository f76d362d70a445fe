package logs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// Condition selects logs. It needs a trace ID or a range; all else is optional, and unset when zero.
type Condition struct {
	TraceID, SegmentID                string
	SpanID                            *int32
	Range                             calendar.Range
	ServiceID, InstanceID, EndpointID string
	Tags                              []source.Tag
	// The content has all of Keywords and none of Excluded. Each is a phrase of whole words, in any letter case.
	Keywords, Excluded []string
	OldestFirst        bool
	// Page counts from 1, and is 1 if unset.
	Page, PageSize int32
}

// Search returns a page of the logs that meet the condition.
func (s *Store) Search(ctx context.Context, c Condition) ([]Log, error) {
	if c.TraceID == "" && c.Range.To == 0 {
		return nil, errors.New("a search for logs needs a trace ID or a duration")
	}
	q, possible, err := s.query(c)
	if err != nil || !possible || c.PageSize <= 0 {
		return nil, err
	}
	// The backend finds the logs that have all the words. Their order, and the exclusions, are checked here.
	wanted, excluded := newPhrases(c.Keywords), newPhrases(c.Excluded)
	for _, p := range wanted {
		for _, word := range p.words {
			q.Terms = append(q.Terms, storage.Term{Key: wordKey, Value: word})
		}
	}
	wanted = slices.DeleteFunc(wanted, func(p phrase) bool { return len(p.words) == 1 })
	skip := int(max(c.Page, 1)-1) * int(c.PageSize)
	if len(wanted)+len(excluded) == 0 {
		q.Limit = skip + int(c.PageSize)
	}

	var page []Log
	for row, err := range s.backend.Scan(ctx, s.model, q) {
		var l Log
		if err == nil {
			l, err = logOf(&row)
		}
		if err != nil {
			return nil, fmt.Errorf("search logs: %w", err)
		}
		if q.Limit == 0 && !l.says(wanted, excluded) {
			continue
		}
		if skip--; skip >= 0 {
			continue
		}
		if page = append(page, l); len(page) == int(c.PageSize) {
			break
		}
	}
	return page, nil
}

func (l *Log) says(wanted, excluded []phrase) bool {
	text := searchable(l.ContentType, l.Content)
	return !slices.ContainsFunc(wanted, func(p phrase) bool { return !p.in(text) }) &&
		!slices.ContainsFunc(excluded, func(p phrase) bool { return p.in(text) })
}

// query translates all of the condition but its keywords. It may not be possible to meet.
func (s *Store) query(c Condition) (q storage.Query, possible bool, err error) {
	q = storage.Query{From: c.Range.From, To: c.Range.To, Key: c.TraceID, Order: &storage.Order{Descending: !c.OldestFirst}}
	if q.Where, possible, err = trace.OwnedBy(c.ServiceID, c.InstanceID, c.EndpointID); !possible {
		return q, false, err
	}
	if c.SegmentID != "" {
		q.Where = append(q.Where, storage.TextIs(s.model.Columns[segmentIDColumn].Name, c.SegmentID))
	}
	if c.SpanID != nil {
		q.Where = append(q.Where, storage.IntIs(s.model.Columns[spanIDColumn].Name, storage.Equal, int64(*c.SpanID)))
	}
	for _, tag := range c.Tags {
		term := tagTerm(tag)
		if term.Key == wordKey {
			return q, false, fmt.Errorf("the tag with the value %q has no key", tag.Value)
		}
		q.Terms = append(q.Terms, term)
	}
	return q, true, nil
}
