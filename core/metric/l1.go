package metric

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// l1Table holds the open epoch's samples of some metrics of one scope.
type l1Table struct {
	metrics []agg.Metric
	// byName orders the metrics as rows store them.
	byName []int
	// rows are keyed by raw names, which spares every sample the making of an ID.
	rows map[string]*l1Row
	key  []byte
}

type l1Row struct {
	agg.Row
	minute   int64
	id, dest string
}

// NewTable adds metrics of one scope, and returns where analysis puts their samples.
func (s *Store) NewTable(metrics []agg.Metric) agg.Table {
	t := &l1Table{metrics: metrics, rows: map[string]*l1Row{}}
	for i, m := range metrics {
		s.catalog[m.Name] = m
		t.byName = append(t.byName, i)
	}
	slices.SortFunc(t.byName, func(a, b int) int { return strings.Compare(metrics[a].Name, metrics[b].Name) })
	s.l1 = append(s.l1, t)
	return t
}

// Row implements agg.Table.
func (t *l1Table) Row(e entity.Entity, time int64) *agg.Row {
	minute := calendar.MinuteOf(time)
	t.key = appendEnd(binary.LittleEndian.AppendUint64(t.key[:0], uint64(minute)), e.Service, e.Name)
	if e.Scope.IsRelation() {
		t.key = appendEnd(t.key, e.DestService, e.DestName)
	}
	row := t.rows[string(t.key)]
	if row == nil {
		row = &l1Row{Row: agg.Row{States: make([]agg.State, len(t.metrics))}, minute: minute, id: e.ID()}
		if e.Scope.IsRelation() {
			row.dest = e.DestService.ID()
		}
		t.rows[string(t.key)] = row
	}
	return &row.Row
}

// appendEnd ends each name with a byte that UTF-8 never has.
func appendEnd(key []byte, service entity.Service, name string) []byte {
	end := byte(0xff)
	if service.Virtual {
		end = 0xfe
	}
	return append(append(append(append(key, service.Name...), end), name...), end)
}

// Len implements stream.Stream.
func (s *Store) Len() (n int) {
	for _, t := range s.l1 {
		n += len(t.rows)
	}
	return n
}

// Drain implements stream.Stream. It joins what several tables have for one row.
func (s *Store) Drain(emit func(*stream.Table, storage.Row)) {
	for _, scope := range entity.Scopes() {
		table := s.tables[tableID{scope, calendar.Minute}]
		for _, delta := range s.rollUp(s.takeMinutes(scope), calendar.Minute) {
			emit(table, delta)
		}
	}
}

func (s *Store) takeMinutes(scope entity.Scope) (deltas []storage.Row) {
	var body, state []byte
	for _, t := range s.l1 {
		if len(t.rows) == 0 || t.metrics[0].Scope != scope {
			continue
		}
		for _, row := range t.rows {
			body = body[:0]
			for _, i := range t.byName {
				if row.States[i] != nil {
					state = row.States[i].Encode(state[:0])
					body = field{[]byte(t.metrics[i].Name), t.metrics[i].Function, state}.append(body)
				}
			}
			deltas = append(deltas, storage.Row{
				Time: row.minute, Key: row.id, Body: slices.Clone(body),
				Values: []storage.Value{layerColumn: {Int: int64(row.Layer)}, destColumn: {Text: row.dest}},
			})
		}
		t.rows = make(map[string]*l1Row, len(t.rows))
	}
	return deltas
}
