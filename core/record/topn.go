// Package record is the top-N stream: the slowest statements of each service and minute.
package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Kept is how many statements are kept for each kind, service and minute.
const Kept = 50

// Kind is a kind of slow statement, named as in queries and in OAL's disable.
type Kind string

// The kinds. A statement belongs to the database or cache, but for ServiceDatabaseStatement, where it belongs to the caller.
const (
	DatabaseStatement        Kind = "top_n_database_statement"
	ServiceDatabaseStatement Kind = "top_n_service_database_statement"
	CacheReadCommand         Kind = "top_n_cache_read_command"
	CacheWriteCommand        Kind = "top_n_cache_write_command"
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{DatabaseStatement, ServiceDatabaseStatement, CacheReadCommand, CacheWriteCommand}
}

// Lookup reports whether a name is that of a kind.
func Lookup(name string) (Kind, bool) { return Kind(name), slices.Contains(Kinds(), Kind(name)) }

// Statement is one slow call. Two that are equal in every field are the same call.
type Statement struct {
	Text string `json:"text"`
	// Latency is in milliseconds, and Time is the span's start in Unix milliseconds.
	Latency   int32  `json:"latency"`
	Time      int64  `json:"time"`
	TraceID   string `json:"traceId"`
	SegmentID string `json:"segmentId"`
	SpanID    int32  `json:"spanId"`
}

func slowestFirst(a, b Statement) int {
	if order := cmp.Or(cmp.Compare(b.Latency, a.Latency), cmp.Compare(a.Time, b.Time)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.SegmentID, b.SegmentID), cmp.Compare(a.SpanID, b.SpanID), cmp.Compare(a.TraceID, b.TraceID), cmp.Compare(a.Text, b.Text))
}

// The columns of a row hold its extreme latencies, which let a query stop early.
const (
	slowestColumn = iota
	fastestColumn
)

// Store is the stream of slow statements, and their reader.
type Store struct {
	backend storage.Backend
	table   *stream.Table
	// open holds the epoch's lists, slowest first.
	open map[listID]*[]Statement
	held int
}

type listID struct {
	kind    Kind
	service entity.Service
	minute  int64
}

// New registers the stream.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	model := &storage.Model{Name: "slow_statement", Kind: storage.Series, Columns: []storage.Column{
		slowestColumn: {Name: "slowest", Type: storage.Int}, fastestColumn: {Name: "fastest", Type: storage.Int},
	}}
	s := &Store{backend: backend, table: &stream.Table{Model: model, Retention: stream.KeepAsRecords, Merge: merge}, open: map[listID]*[]Statement{}}
	registry.AddStream(s)
	return s
}

// Add offers a statement, on the analysis goroutine. It copies what it keeps.
func (s *Store) Add(kind Kind, service entity.Service, statement Statement) {
	minute := calendar.MinuteOf(statement.Time)
	list := s.open[listID{kind, service, minute}]
	if list == nil {
		list = new([]Statement)
		s.open[listID{kind, entity.Service{Name: strings.Clone(service.Name), Virtual: service.Virtual}, minute}] = list
	}
	place, repeated := slices.BinarySearchFunc(*list, statement, slowestFirst)
	if repeated || place == Kept {
		return
	}
	if len(*list) < Kept {
		s.held += 1 + len(statement.Text)/stream.DeltaBytes
	}
	own := statement
	own.Text, own.TraceID, own.SegmentID = strings.Clone(own.Text), strings.Clone(own.TraceID), strings.Clone(own.SegmentID)
	*list = slices.Insert((*list)[:min(len(*list), Kept-1)], place, own)
}

// Tables implements stream.Stream.
func (s *Store) Tables() []*stream.Table { return []*stream.Table{s.table} }

// Len implements stream.Stream. It counts statements, since each may be as large as another stream's delta.
func (s *Store) Len() int { return s.held }

// Drain implements stream.Stream.
func (s *Store) Drain(emit func(*stream.Table, storage.Row)) {
	// All blank names have one ID, and a row takes one delta.
	rows := make(map[storage.ID][]Statement, len(s.open))
	for list, statements := range s.open {
		id := storage.ID{Time: list.minute, Key: rowKey(list.kind, list.service)}
		rows[id] = append(rows[id], *statements...)
	}
	for id, statements := range rows {
		emit(s.table, *rowOf(id, statements))
	}
	s.open, s.held = map[listID]*[]Statement{}, 0
}

func rowKey(kind Kind, service entity.Service) string { return string(kind) + ":" + service.ID() }

// rowOf keeps the slowest of at least one statement, whatever their order and however often each comes.
func rowOf(id storage.ID, statements []Statement) *storage.Row {
	statements = first(Kept, statements, slowestFirst)
	return &storage.Row{
		Time: id.Time, Key: id.Key, Body: body.Encode(statements),
		Values: []storage.Value{slowestColumn: {Int: int64(statements[0].Latency)}, fastestColumn: {Int: int64(statements[len(statements)-1].Latency)}},
	}
}

func first(n int, statements []Statement, order func(a, b Statement) int) []Statement {
	slices.SortFunc(statements, order)
	statements = slices.Compact(statements)
	return statements[:min(len(statements), n)]
}

func merge(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	if stored == nil {
		return &delta, nil
	}
	statements, err := body.Join[Statement](stored, &delta)
	if err != nil || len(statements) == 0 {
		return nil, err
	}
	return rowOf(storage.ID{Time: delta.Time, Key: delta.Key}, statements), nil
}
