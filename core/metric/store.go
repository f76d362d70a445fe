// Package metric aggregates samples into one row per entity and time bucket, and reads the rows back.
//
// A row holds the states of all its entity's metrics, so an epoch costs one write for each
// entity where a row per metric would cost ten. docs/formats/rows.md has the layout.
package metric

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// The columns of a metric row.
const (
	layerColumn = iota
	// destColumn is the ID of a relation's called service; the calling one starts the key.
	destColumn
)

type tableID struct {
	scope entity.Scope
	step  calendar.Step
}

// Store is the stream of all metrics, and their reader. Metrics are added before the server starts.
type Store struct {
	backend  storage.Backend
	calendar *calendar.Calendar
	steps    []calendar.Step
	tables   map[tableID]*stream.Table
	catalog  map[string]agg.Metric
	l1       []*l1Table
	mergers  sync.Pool // of *merger
}

// New registers the stream. Minutes are rolled up to the given longer steps, on a calendar that is set before analysis starts.
func New(registry *stream.Registry, backend storage.Backend, cal *calendar.Calendar, rollUps []calendar.Step) *Store {
	s := &Store{
		backend: backend, calendar: cal, steps: append([]calendar.Step{calendar.Minute}, rollUps...),
		tables: map[tableID]*stream.Table{}, catalog: map[string]agg.Metric{},
	}
	// Every step has its table, so that rows of one that was turned off still expire.
	for step := calendar.Minute; step <= calendar.Day; step++ {
		for _, scope := range entity.Scopes() {
			s.tables[tableID{scope, step}] = &stream.Table{Retention: stream.KeepAsMetrics, Merge: s.mergeDelta, Model: &storage.Model{
				Name: strings.ToLower(fmt.Sprintf("metric_%s_%s", scope, step)), Kind: storage.Series, Bundle: bundleOf(scope),
				Columns: []storage.Column{layerColumn: {Name: "layer", Type: storage.Int}, destColumn: {Name: "dest", Type: storage.Text}},
			}}
		}
	}
	slices.Sort(s.steps)
	for _, scope := range entity.Scopes() {
		s.tables[tableID{scope, calendar.Minute}].Derive = s.rollUps(scope)
	}
	registry.AddStream(s)
	return s
}

// Tables implements stream.Stream.
func (s *Store) Tables() []*stream.Table { return slices.Collect(maps.Values(s.tables)) }

// Lookup finds a metric by name.
func (s *Store) Lookup(name string) (agg.Metric, bool) {
	m, ok := s.catalog[name]
	return m, ok
}

// All lists the metrics by name.
func (s *Store) All() []agg.Metric {
	return slices.SortedFunc(maps.Values(s.catalog), func(a, b agg.Metric) int { return strings.Compare(a.Name, b.Name) })
}
