// Package elasticsearch is the storage backend for Elasticsearch and OpenSearch.
//
// The database's cost is per document, so a document holds a block of rows, compressed, with a summary:
// hashes of what the rows can be found by, and the ranges of their numbers. A search asks for the blocks
// whose summary fits, best first, and picks the rows from them. docs/elasticsearch.md has the layout.
package elasticsearch

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/windhover-apm/windhover/storage"
)

// Backend stores rows in a cluster. Any number of them may share one.
type Backend struct {
	config Config
	client *client
	// prefix starts the name of every index. No OAP has an index that starts so.
	prefix  string
	refused Refused
	// written spares reading a document before its next write.
	written cache[cacheKey, stored]
	// unpacked serves the widgets of a dashboard, which each search the same rows, and again at every refresh.
	unpacked cache[content, []entry]
	// writers has a *sync.Mutex for each model that was ensured. It spares conflicts within the process.
	writers sync.Map
}

var _ storage.Backend = (*Backend)(nil)

// Refused is told of each row that the database will never take, and that is given up.
type Refused func(model string, err error)

// New returns a backend that has not connected yet.
func New(cfg Config, refused Refused) (*Backend, error) {
	if err := cfg.Validate(); err != nil {
		return nil, err
	}
	c, err := newClient(cfg)
	if err != nil {
		return nil, err
	}
	prefix := strings.TrimPrefix(strings.ToLower(cfg.Namespace)+"_windhover-", "_")
	return &Backend{config: cfg, client: c, prefix: prefix, refused: refused}, nil
}

// Ensure implements storage.Backend. Indices are created by their first write.
func (b *Backend) Ensure(ctx context.Context, models ...*storage.Model) error {
	families := map[family]bool{}
	for _, m := range models {
		if err := m.Validate(); err != nil {
			return err
		}
		families[b.familyOf(m)] = true
	}
	if err := b.checkFormat(ctx); err != nil {
		return err
	}
	for f := range families {
		if err := b.installTemplate(ctx, f); err != nil {
			return err
		}
	}
	for _, m := range models {
		b.writers.LoadOrStore(m.Name, new(sync.Mutex))
	}
	return nil
}

func (b *Backend) check(ctx context.Context, m *storage.Model) error {
	if _, known := b.writers.Load(m.Name); !known {
		return fmt.Errorf("%s: %w", m.Name, storage.ErrUnknownModel)
	}
	return ctx.Err()
}

// Close implements storage.Backend.
func (b *Backend) Close() error {
	b.client.connections.CloseIdleConnections()
	return nil
}
