package elasticsearch

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/windhover-apm/windhover/storage"
)

// edit changes the row of the call's ith ID among its bundle's rows, and reports whether it did.
type edit func(i int, rows map[string]*storage.Row) (bool, error)

// Update implements storage.Backend.
func (b *Backend) Update(ctx context.Context, m *storage.Model, ids []storage.ID, change storage.Change) error {
	return b.edit(ctx, m, ids, func(i int, rows map[string]*storage.Row) (bool, error) {
		changed, err := change(i, rows[ids[i].Key])
		if err != nil || changed == nil {
			return false, err
		}
		row, err := m.Changed(ids[i], changed)
		row.Values, row.Body = slices.Clone(row.Values), bytes.Clone(row.Body) // the caller may reuse them
		rows[row.Key] = &row
		return true, err
	})
}

// Delete implements storage.Backend.
func (b *Backend) Delete(ctx context.Context, m *storage.Model, ids []storage.ID) error {
	return b.edit(ctx, m, ids, func(i int, rows map[string]*storage.Row) (bool, error) {
		_, exists := rows[ids[i].Key]
		delete(rows, ids[i].Key)
		return exists, nil
	})
}

func (b *Backend) edit(ctx context.Context, m *storage.Model, ids []storage.ID, edit edit) error {
	bundles, err := b.bundlesOf(ctx, m, ids)
	if err != nil {
		return err
	}
	writer, _ := b.writers.Load(m.Name)
	writer.(*sync.Mutex).Lock()
	defer writer.(*sync.Mutex).Unlock()
	for left := range slices.Chunk(bundles, maxBundles) {
		for round := 0; len(left) > 0 && err == nil; round++ {
			if left, err = b.editOnce(ctx, m, left, edit); err == nil && len(left) > 0 && round > 0 {
				err = backOff(ctx, min(round, 3)) // another node is writing the same documents
			}
		}
	}
	return err
}

// cacheKey includes the index's UUID, because versions begin anew in an index that was deleted and made again.
type cacheKey struct {
	address
	incarnation string
}

// editOnce writes each bundle on the condition that it is as it was read, and returns those that must be read again.
// The cache gives a document up when it is used, and gets it back only once its write is known to be applied.
func (b *Backend) editOnce(ctx context.Context, m *storage.Model, bundles []*bundle, edit edit) (again []*bundle, err error) {
	incarnation, err := b.incarnations(ctx, b.familyOf(m))
	if err != nil {
		return nil, err
	}
	var unknown []*bundle
	cached := make([]bool, len(bundles))
	for i, u := range bundles {
		if u.stored, _, cached[i] = b.written.take(cacheKey{u.address, incarnation(u.index)}); !cached[i] {
			unknown = append(unknown, u)
		}
	}
	if err := b.fetch(ctx, unknown); err != nil {
		return nil, err
	}
	var writes []*write
	var written []*bundle
	for i, u := range bundles {
		switch w, err := u.edit(m, edit); {
		case err != nil:
			return nil, err
		case w != nil:
			writes, written = append(writes, w), append(written, u)
		case cached[i]: // no write will show whether the cache was right
			again = append(again, u)
		}
	}
	if err := b.bulk(ctx, writes, false); err != nil {
		return nil, err
	}
	for i, w := range writes {
		switch {
		case w.outcome == conflicted:
			again = append(again, written[i])
		case w.outcome == refused:
			for range written[i].wanted {
				b.refused(m.Name, &w.failure)
			}
		case w.source != nil:
			b.written.put(cacheKey{w.address, incarnation(w.index)}, stored{w.written, written[i].block}, len(w.source))
		}
	}
	return again, nil
}

// edit returns the write that stores the bundle's new block, or nil if nothing changes.
func (u *bundle) edit(m *storage.Model, edit edit) (*write, error) {
	rows, err := u.rows(m)
	changed := false
	for _, i := range u.wanted {
		if err == nil {
			var this bool
			this, err = edit(i, rows)
			changed = changed || this
		}
	}
	if err != nil || !changed {
		return nil, err
	}
	w := &write{address: u.address, expected: u.version}
	if len(rows) > 0 {
		entries := make([]entry, 0, len(rows))
		for _, key := range slices.Sorted(maps.Keys(rows)) {
			entries = append(entries, entry{Record: storage.Record{Row: *rows[key]}})
		}
		w.source, u.block, err = encodeDocument(m, u.id, entries)
	}
	return w, err
}
