package stream

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/storage"
)

// Registry collects the handlers, streams and tables that providers declare while they prepare.
// The zero Registry is ready to use.
type Registry struct {
	handlers   [journal.Formats]Handler
	streams    []Stream
	records    []*Records
	refreshers []Refresher
	tables     map[string]*Table
	// seq is the number that the next record of the current entry takes.
	seq uint64
	// recordBytes is the size of the bodies that are not stored yet.
	recordBytes int
	err         error
}

// Handle names the handler of a journal format.
func (r *Registry) Handle(format journal.Format, handler Handler) {
	if r.handlers[format] != nil {
		r.err = errors.Join(r.err, fmt.Errorf("journal format %s has two handlers", format))
	}
	r.handlers[format] = handler
}

// AddStream adds a stream and its tables.
func (r *Registry) AddStream(s Stream) {
	r.streams = append(r.streams, s)
	for _, table := range s.Tables() {
		r.AddTable(table)
	}
}

// AddRecords adds a stream of the model's records.
func (r *Registry) AddRecords(model *storage.Model) *Records {
	r.AddTable(&Table{Model: model, Retention: KeepAsRecords})
	records := &Records{model: model, owner: r}
	r.records = append(r.records, records)
	return records
}

// AddTable has a table installed and expired, in the family of its retention. One that belongs to no stream is written by its owner.
func (r *Registry) AddTable(table *Table) {
	if r.tables == nil {
		r.tables = map[string]*Table{}
	}
	if r.tables[table.Name] != nil {
		r.err = errors.Join(r.err, fmt.Errorf("table %s is registered twice", table.Name))
	}
	r.tables[table.Name] = table
	table.Family = [...]string{KeepForever: "kept", KeepAsRecords: "detail", KeepAsMetrics: "metrics"}[table.Retention]
}

// AddRefresher adds a step that loads analysis state.
func (r *Registry) AddRefresher(refresher Refresher) { r.refreshers = append(r.refreshers, refresher) }

// AddRestorer adds a refresher that runs only until it has succeeded once, before any entry.
func (r *Registry) AddRestorer(restore Refresher) {
	restored := false
	r.AddRefresher(func(ctx context.Context) (err error) {
		if !restored {
			err = restore(ctx)
			restored = err == nil
		}
		return err
	})
}

// Tables lists the registered tables by name.
func (r *Registry) Tables() []*Table {
	return slices.SortedFunc(maps.Values(r.tables), func(a, b *Table) int { return strings.Compare(a.Name, b.Name) })
}

// Models lists what storage must be ready for, or says what was registered twice.
func (r *Registry) Models() ([]*storage.Model, error) {
	var models []*storage.Model
	for _, table := range r.Tables() {
		models = append(models, table.Model)
	}
	return models, r.err
}

func (r *Registry) pendingDeltas() (n int) {
	for _, s := range r.streams {
		n += s.Len()
	}
	return n
}

func (r *Registry) drain() []Deltas {
	rows := map[*Table][]storage.Row{}
	for _, s := range r.streams {
		s.Drain(func(table *Table, row storage.Row) { rows[table] = append(rows[table], row) })
	}
	var deltas []Deltas
	for _, table := range r.Tables() {
		if len(rows[table]) > 0 {
			deltas = append(deltas, Deltas{table.Name, rows[table]})
		}
	}
	return deltas
}
