// Package browser stores the errors that web pages report, and searches them.
package browser

import (
	"context"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// The columns of an error's record.
const (
	serviceColumn = iota
	versionColumn
	pageColumn
	categoryColumn
)

// ErrorLog is an error on a page.
type ErrorLog struct {
	// Time is that of receipt, in Unix milliseconds.
	Time                   int64
	Service, Version, Page string
	// Category is a name of the query API, such as AJAX.
	Category string
	Details
}

// Details is the part of an error that searches do not select by. Its JSON is stored.
type Details struct {
	Grade   string `json:"grade,omitempty"`
	Message string `json:"message,omitempty"`
	Stack   string `json:"stack,omitempty"`
	URL     string `json:"url,omitempty"`
	Line    int32  `json:"line,omitempty"`
	Column  int32  `json:"column,omitempty"`
	// First marks the first error of a page view.
	First bool `json:"first,omitempty"`
}

// Store is the stream of errors, and their reader.
type Store struct {
	backend storage.Backend
	model   *storage.Model
	records *stream.Records
}

// New registers the stream.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	model := &storage.Model{
		Name: "browser_error_log", Kind: storage.Records, ClusterBy: []string{"service", "page"},
		Columns: []storage.Column{
			serviceColumn:  {Name: "service", Type: storage.Text},
			versionColumn:  {Name: "version", Type: storage.Text},
			pageColumn:     {Name: "page", Type: storage.Text},
			categoryColumn: {Name: "category", Type: storage.Text},
		},
	}
	return &Store{backend: backend, model: model, records: registry.AddRecords(model)}
}

// Add stores an error, on the analysis goroutine.
func (s *Store) Add(e ErrorLog) {
	s.records.Add(e.Time, "", body.Encode(e.Details), []storage.Value{
		serviceColumn: {Text: e.Service}, versionColumn: {Text: e.Version}, pageColumn: {Text: e.Page}, categoryColumn: {Text: e.Category},
	}...)
}

// Condition selects errors. Each filter is unset when zero.
type Condition struct {
	Range calendar.Range
	// VersionID is an instance's ID, and PageID an endpoint's.
	ServiceID, VersionID, PageID string
	Category                     string
	// Skip matches are passed over, and then at most Limit are returned.
	Skip, Limit int
}

// Search returns the errors that meet the condition, newest first.
func (s *Store) Search(ctx context.Context, c Condition) ([]ErrorLog, error) {
	where, possible, err := s.filters(c)
	if err != nil || !possible || c.Limit <= 0 {
		return nil, err
	}
	q := storage.Query{From: c.Range.From, To: c.Range.To, Where: where, Order: &storage.Order{Descending: true}, Limit: c.Skip + c.Limit}
	var logs []ErrorLog
	for row, err := range s.backend.Scan(ctx, s.model, q) {
		if c.Skip--; err == nil && c.Skip >= 0 {
			continue
		}
		var details Details
		if err == nil {
			details, err = body.Decode[Details](&row)
		}
		if err != nil {
			return nil, fmt.Errorf("search browser errors: %w", err)
		}
		v := row.Values
		logs = append(logs, ErrorLog{row.Time, v[serviceColumn].Text, v[versionColumn].Text, v[pageColumn].Text, v[categoryColumn].Text, details})
	}
	return logs, nil
}

// filters translates the condition. It is not possible to meet if it names a virtual service, which has no pages.
func (s *Store) filters(c Condition) (where []storage.Predicate, possible bool, err error) {
	require := func(column int, text string) {
		if text != "" {
			where = append(where, storage.TextIs(s.model.Columns[column].Name, text))
		}
	}
	require(categoryColumn, c.Category)
	for _, owner := range []struct {
		id     string
		scope  entity.Scope
		column int
	}{{c.ServiceID, entity.ScopeService, serviceColumn}, {c.VersionID, entity.ScopeInstance, versionColumn}, {c.PageID, entity.ScopeEndpoint, pageColumn}} {
		if owner.id == "" {
			continue
		}
		e, err := entity.Parse(owner.scope, owner.id)
		if err != nil || e.Service.Virtual {
			return nil, false, err
		}
		require(serviceColumn, e.Service.Name)
		require(owner.column, e.Name)
	}
	return where, true, nil
}
