package stream

import (
	"context"
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/storage"
)

const mergeTries = 3

// Aggregator is L2: it merges deltas into stored rows. It keeps no state, so any node's may merge any row.
type Aggregator struct {
	Registry *Registry
	Backend  storage.Backend
	Drops    *drop.Counter
}

// Deliver implements Router. A delta that can never be merged is counted and treated as done.
func (a *Aggregator) Deliver(ctx context.Context, epoch Epoch, deltas []Deltas) error {
	for _, d := range deltas {
		table := a.Registry.tables[d.Table]
		if table == nil || table.Merge == nil {
			a.Drops.Count(drop.Cause{Stage: "merge", Reason: "unknown_table"}, "", "table", d.Table, "rows", len(d.Rows))
			continue
		}
		// A repeat is harmless, and one at once keeps a flaky connection from restarting the whole delivery.
		err := storage.ErrUnavailable
		for try := 0; try < mergeTries && errors.Is(err, storage.ErrUnavailable); try++ {
			err = a.merge(ctx, table, epoch, d.Rows)
		}
		if err != nil {
			return fmt.Errorf("merge into %s: %w", d.Table, err)
		}
		if table.Derive != nil {
			if err := a.Deliver(ctx, epoch, table.Derive(d.Rows)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *Aggregator) merge(ctx context.Context, table *Table, epoch Epoch, deltas []storage.Row) error {
	ids := make([]storage.ID, len(deltas))
	for i, row := range deltas {
		ids[i] = storage.ID{Time: row.Time, Key: row.Key}
	}
	return a.Backend.Update(ctx, table.Model, ids, func(i int, stored *storage.Row) (*storage.Row, error) {
		merged, err := table.Merge(stored, deltas[i], epoch)
		if err != nil {
			a.Drops.Count(drop.Cause{Stage: "merge", Reason: "unreadable_row"}, "", "table", table.Name, "key", ids[i].Key, "error", err)
			merged = nil
		}
		return merged, nil
	})
}
