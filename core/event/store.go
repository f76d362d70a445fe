package event

import (
	"context"
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

// timestamp is the column of Event.Time. The row's own time is the latest reported, so that a long event outlives its end.
const timestamp = "timestamp"

// Store is the stream of events, and their reader. Each event is a row, into which its reports are merged.
type Store struct {
	backend storage.Backend
	table   *stream.Table
	pending map[string]ends
	// pendingBytes is the size of all that is pending.
	pendingBytes int
}

// New registers the stream.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	model := &storage.Model{Name: "event", Kind: storage.Entities, Columns: []storage.Column{{Name: timestamp, Type: storage.Int}}}
	for _, f := range filters(Event{}) {
		model.Columns = append(model.Columns, storage.Column{Name: f.Column, Type: storage.Text})
	}
	s := &Store{backend: backend, table: &stream.Table{Model: model, Retention: stream.KeepAsRecords, Merge: merge}, pending: map[string]ends{}}
	registry.AddStream(s)
	return s
}

// filters are the text columns, with the event's values.
func filters(e Event) []storage.Predicate {
	return []storage.Predicate{
		storage.TextIs("service", e.Source.Service), storage.TextIs("instance", e.Source.Instance), storage.TextIs("endpoint", e.Source.Endpoint),
		storage.TextIs("name", e.Name), storage.TextIs("type", string(e.Type)), storage.TextIs("layer", e.Layer),
	}
}

// Add takes a report, on the analysis goroutine. It needs a UUID and a time, and is kept, so it must not alias the journal.
func (s *Store) Add(report Event) {
	known := s.pending[report.UUID]
	joined := endsOf(append(known, report)...)
	s.pending[report.UUID] = joined
	s.pendingBytes += joined.size() - known.size()
}

// Put is Add for the server's own events, from any goroutine. It returns once the report is stored, and may be repeated.
func (s *Store) Put(ctx context.Context, report Event) error {
	delta := ends{report}.row()
	return s.backend.Update(ctx, s.table.Model, []storage.ID{{Key: delta.Key}}, func(_ int, stored *storage.Row) (*storage.Row, error) {
		return merge(stored, delta, stream.Epoch{})
	})
}

// Tables implements stream.Stream.
func (s *Store) Tables() []*stream.Table { return []*stream.Table{s.table} }

// Len implements stream.Stream. A large event counts as many deltas.
func (s *Store) Len() int { return len(s.pending) + s.pendingBytes/stream.DeltaBytes }

// Drain implements stream.Stream.
func (s *Store) Drain(emit func(*stream.Table, storage.Row)) {
	for _, reports := range s.pending {
		emit(s.table, reports.row())
	}
	clear(s.pending)
	s.pendingBytes = 0
}

func (e ends) row() storage.Row {
	event := e.event()
	row := storage.Row{Time: max(event.Start, event.End), Key: event.UUID, Values: []storage.Value{{Int: event.Time()}}, Body: body.Encode(e)}
	for _, f := range filters(event) {
		row.Values = append(row.Values, f.Value)
	}
	return row
}

func merge(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	if stored == nil {
		return &delta, nil
	}
	reports, err := body.Join[Event](stored, &delta)
	if err != nil {
		return nil, err
	}
	return new(endsOf(reports...).row()), nil
}

// Condition selects events. It needs a UUID or a range; all else is optional, and unset when zero.
type Condition struct {
	UUID string
	// Range bounds Event.Time.
	Range       calendar.Range
	Source      Source
	Name, Layer string
	Type        Type
	OldestFirst bool
	// Page counts from 1, and is 1 if unset.
	Page, PageSize int32
}

// Search returns a page of the events that meet the condition.
func (s *Store) Search(ctx context.Context, c Condition) ([]Event, error) {
	if c.UUID == "" && c.Range.To == 0 {
		return nil, errors.New("a search for events needs a uuid or a time")
	}
	if c.PageSize <= 0 {
		return nil, nil
	}
	skip := int(max(c.Page, 1)-1) * int(c.PageSize)
	q := storage.Query{Key: c.UUID, From: c.Range.From, Order: &storage.Order{Column: timestamp, Descending: !c.OldestFirst}, Limit: skip + int(c.PageSize)}
	if c.Range.To != 0 {
		q.Where = append(q.Where, storage.IntIs(timestamp, storage.AtLeast, c.Range.From), storage.IntIs(timestamp, storage.AtMost, c.Range.To-1))
	}
	for _, f := range filters(Event{Source: c.Source, Name: c.Name, Type: c.Type, Layer: c.Layer}) {
		if f.Value.Text != "" {
			q.Where = append(q.Where, f)
		}
	}
	rows, err := storage.Collect(s.backend.Scan(ctx, s.table.Model, q))
	if err != nil {
		return nil, fmt.Errorf("search events: %w", err)
	}
	var page []Event
	for _, row := range rows[min(skip, len(rows)):] {
		reports, err := body.Decode[ends](&row)
		if err != nil {
			return nil, fmt.Errorf("search events: %w", err)
		}
		page = append(page, reports.event())
	}
	return page, nil
}
