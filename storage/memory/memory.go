// Package memory is the reference storage backend: plain maps and slices, gone with the process.
package memory

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/windhover-apm/windhover/storage"
)

// Backend keeps rows in memory.
type Backend struct {
	mu     sync.Mutex
	tables map[string]*table
}

var _ storage.Backend = (*Backend)(nil)

// New returns an empty backend.
func New() *Backend { return &Backend{tables: map[string]*table{}} }

// Ensure implements storage.Backend.
func (b *Backend) Ensure(ctx context.Context, models ...*storage.Model) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, m := range models {
		if err := m.Validate(); err != nil {
			return err
		}
		if b.tables[m.Name] == nil {
			b.tables[m.Name] = &table{keyed: map[storage.ID]*entry{}, highest: map[uint64]uint64{}}
		}
	}
	return nil
}

// with runs use on the model's table, under that table's lock.
func (b *Backend) with(ctx context.Context, m *storage.Model, use func(*table) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	t := b.tables[m.Name]
	b.mu.Unlock()
	if t == nil {
		return fmt.Errorf("%s: %w", m.Name, storage.ErrUnknownModel)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return use(t)
}

// Append implements storage.Backend.
func (b *Backend) Append(ctx context.Context, m *storage.Model, origin uint64, records []storage.Record) error {
	if err := m.CheckRecords(records); err != nil {
		return err
	}
	return b.with(ctx, m, func(t *table) error {
		for _, r := range records {
			if r.Seq > t.highest[origin] {
				t.highest[origin] = r.Seq
				t.records = append(t.records, newEntry(m, r.Row))
			}
		}
		return nil
	})
}

// Update implements storage.Backend.
func (b *Backend) Update(ctx context.Context, m *storage.Model, ids []storage.ID, change storage.Change) error {
	if err := m.CheckKeyed(); err != nil {
		return err
	}
	return b.with(ctx, m, func(t *table) error {
		for i, id := range ids {
			changed, err := change(i, t.get(m, id))
			if err != nil {
				return err
			}
			if changed == nil {
				continue
			}
			row, err := m.Changed(id, changed)
			if err != nil {
				return err
			}
			e := newEntry(m, row)
			t.keyed[identity(m, storage.ID{Time: row.Time, Key: e.row.Key})] = e
		}
		return nil
	})
}

// Get implements storage.Backend.
func (b *Backend) Get(ctx context.Context, m *storage.Model, ids []storage.ID) ([]*storage.Row, error) {
	if err := m.CheckKeyed(); err != nil {
		return nil, err
	}
	var rows []*storage.Row
	err := b.with(ctx, m, func(t *table) error {
		for _, id := range ids {
			rows = append(rows, t.get(m, id))
		}
		return nil
	})
	return rows, err
}

// Scan implements storage.Backend.
func (b *Backend) Scan(ctx context.Context, m *storage.Model, q storage.Query) iter.Seq2[storage.Row, error] {
	return func(yield func(storage.Row, error) bool) {
		var rows []*storage.Row
		err := b.with(ctx, m, func(t *table) (err error) {
			rows, err = t.find(m, q)
			return err
		})
		for _, row := range rows {
			if err = ctx.Err(); err != nil {
				break
			}
			if !yield(*row, nil) {
				return
			}
		}
		if err != nil {
			yield(storage.Row{}, err)
		}
	}
}

// Delete implements storage.Backend.
func (b *Backend) Delete(ctx context.Context, m *storage.Model, ids []storage.ID) error {
	if err := m.CheckKeyed(); err != nil {
		return err
	}
	return b.with(ctx, m, func(t *table) error {
		for _, id := range ids {
			delete(t.keyed, identity(m, id))
		}
		return nil
	})
}

// Expire implements storage.Backend.
func (b *Backend) Expire(ctx context.Context, m *storage.Model, before int64) error {
	return b.with(ctx, m, func(t *table) error {
		t.records = slices.DeleteFunc(t.records, func(e *entry) bool { return e.row.Time < before })
		maps.DeleteFunc(t.keyed, func(_ storage.ID, e *entry) bool { return e.row.Time < before })
		return nil
	})
}

// Close implements storage.Backend. The rows stay, so a test can restart a server on them.
func (b *Backend) Close() error { return nil }
