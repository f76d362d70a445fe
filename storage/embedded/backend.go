// Package embedded is the storage backend that needs no other server.
//
// Records live in immutable Parquet files. Series and Entities rows, and the catalog that
// says which files exist, live in Pebble. docs/formats/embedded.md describes the layout.
package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"sync"

	"github.com/windhover-apm/windhover/storage"
)

// Config says where the data is kept.
type Config struct {
	Path string `yaml:"path"`
}

// Validate reports a setting that cannot work.
func (c Config) Validate() error {
	if c.Path == "" {
		return errors.New("path must name a folder")
	}
	return nil
}

// Backend stores rows in one local folder.
type Backend struct {
	dir     *directory
	keyed   *keyedStore
	records *recordStore

	mu      sync.RWMutex
	schemas map[string]*schema
}

var _ storage.Backend = (*Backend)(nil)

// Open locks the folder, creating it if need be, and recovers from any crash.
func Open(cfg Config, log *slog.Logger) (*Backend, error) {
	if err := cfg.Validate(); err != nil {
		return nil, fmt.Errorf("embedded storage: %w", err)
	}
	dir, err := openDirectory(cfg.Path, log)
	if err != nil {
		return nil, fmt.Errorf("embedded storage in %s: %w", cfg.Path, err)
	}
	records, err := openRecordStore(dir, log)
	if err != nil {
		return nil, fmt.Errorf("embedded storage in %s: %w", cfg.Path, errors.Join(err, dir.close()))
	}
	return &Backend{dir: dir, keyed: &keyedStore{db: dir.db}, records: records, schemas: map[string]*schema{}}, nil
}

// Close implements storage.Backend.
func (b *Backend) Close() error {
	b.records.close()
	return b.dir.close()
}

// Ensure implements storage.Backend.
func (b *Backend) Ensure(ctx context.Context, models ...*storage.Model) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	schemas, err := extendSchemas(b.dir.db, models)
	if err != nil {
		return err
	}
	for _, s := range schemas {
		if s.Kind == storage.Records {
			if err := b.records.ensure(s); err != nil {
				return err
			}
		}
		b.schemas[s.Name] = s
	}
	return nil
}

func (b *Backend) bind(ctx context.Context, m *storage.Model) (binding, error) {
	if err := ctx.Err(); err != nil {
		return binding{}, err
	}
	b.mu.RLock()
	defer b.mu.RUnlock()
	s := b.schemas[m.Name]
	if s == nil {
		return binding{}, fmt.Errorf("%s: %w", m.Name, storage.ErrUnknownModel)
	}
	return s.bind(m)
}

func (b *Backend) bindKeyed(ctx context.Context, m *storage.Model) (binding, error) {
	if err := m.CheckKeyed(); err != nil {
		return binding{}, err
	}
	return b.bind(ctx, m)
}

// Append implements storage.Backend.
func (b *Backend) Append(ctx context.Context, m *storage.Model, origin uint64, records []storage.Record) error {
	if err := m.CheckRecords(records); err != nil {
		return err
	}
	bound, err := b.bind(ctx, m)
	if err != nil {
		return err
	}
	return b.records.append(bound, origin, records)
}

// Update implements storage.Backend.
func (b *Backend) Update(ctx context.Context, m *storage.Model, ids []storage.ID, change storage.Change) error {
	bound, err := b.bindKeyed(ctx, m)
	if err != nil {
		return err
	}
	return b.keyed.update(bound, ids, change)
}

// Get implements storage.Backend.
func (b *Backend) Get(ctx context.Context, m *storage.Model, ids []storage.ID) ([]*storage.Row, error) {
	bound, err := b.bindKeyed(ctx, m)
	if err != nil {
		return nil, err
	}
	return b.keyed.get(bound, ids)
}

// Delete implements storage.Backend.
func (b *Backend) Delete(ctx context.Context, m *storage.Model, ids []storage.ID) error {
	bound, err := b.bindKeyed(ctx, m)
	if err != nil {
		return err
	}
	return b.keyed.delete(bound, ids)
}

// Expire implements storage.Backend.
func (b *Backend) Expire(ctx context.Context, m *storage.Model, before int64) error {
	bound, err := b.bind(ctx, m)
	if err != nil {
		return err
	}
	if m.Kind == storage.Records {
		return b.records.expire(m.Name, before)
	}
	return b.keyed.expire(ctx, bound, before)
}

// Scan implements storage.Backend.
func (b *Backend) Scan(ctx context.Context, m *storage.Model, q storage.Query) iter.Seq2[storage.Row, error] {
	return func(yield func(storage.Row, error) bool) {
		count, stopped := 0, false
		err := b.scan(ctx, m, q, func(row storage.Row) bool {
			count++
			stopped = !yield(row, nil)
			return !stopped && count != q.Limit && ctx.Err() == nil
		})
		if err = cmp.Or(err, ctx.Err()); err != nil && !stopped {
			yield(storage.Row{}, err)
		}
	}
}

func (b *Backend) scan(ctx context.Context, m *storage.Model, q storage.Query, yield func(storage.Row) bool) error {
	bound, err := b.bind(ctx, m)
	if err != nil {
		return err
	}
	filter, err := storage.NewFilter(m, q)
	if err != nil {
		return err
	}
	if m.Kind == storage.Records {
		return b.records.scan(ctx, bound, filter, yield)
	}
	return b.keyed.scan(ctx, bound, filter, yield)
}
