package embedded

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/cockroachdb/pebble/v2"

	"github.com/windhover-apm/windhover/storage"
)

// batchBytes is where a write is handed to Pebble in parts, so that its size does not decide the memory used.
const batchBytes = 1 << 20

// keyedStore holds the rows of Series and Entities models.
type keyedStore struct {
	db      *pebble.DB
	writers sync.Map // a *sync.Mutex by model name
}

// write lets fill add to a batch as the model's only writer, and makes the result durable.
func (s *keyedStore) write(model string, fill func(*pebble.Batch) error) error {
	entry, _ := s.writers.LoadOrStore(model, new(sync.Mutex))
	writer, _ := entry.(*sync.Mutex)
	writer.Lock()
	defer writer.Unlock()
	batch := s.db.NewBatch(pebble.WithMaxRetainedSizeBytes(4 * batchBytes))
	// Sync even after an error: spilled rows are visible, and a retry may find nothing left to write.
	return errors.Join(fill(batch), batch.LogData(nil, nil), batch.Commit(pebble.Sync), batch.Close())
}

// spill applies a full batch and empties it. The sync that ends the write covers it.
func spill(batch *pebble.Batch) error {
	if batch.Len() < batchBytes {
		return nil
	}
	err := batch.Commit(pebble.NoSync)
	batch.Reset()
	return err
}

// visit finds the rows in one pass, in the order of their keys. The row is nil if missing, and valid only during the call.
func (s *keyedStore) visit(b binding, ids []storage.ID, found func(i int, key []byte, row *storage.Row) error) error {
	order := make([]int, len(ids))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		if b.Kind == storage.Series && ids[i].Time != ids[j].Time {
			return cmp.Compare(ids[i].Time, ids[j].Time)
		}
		return cmp.Compare(ids[i].Key, ids[j].Key)
	})
	prefix := rowKeys.prefix(b.Name)
	return withIterator(s.db, prefix, rowKeys.end(b.Name), func(it *pebble.Iterator) error {
		key := bytes.Clone(prefix)
		var scratch storage.Row
		for _, i := range order {
			key = b.appendID(key[:len(prefix)], ids[i])
			var row *storage.Row
			if it.SeekGE(key) && bytes.Equal(it.Key(), key) {
				row = &scratch
				if err := b.decodeRow(row, ids[i].Key, it.Value()); err != nil {
					return err
				}
			}
			if err := it.Error(); err != nil {
				return err
			}
			if err := found(i, key, row); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *keyedStore) get(b binding, ids []storage.ID) ([]*storage.Row, error) {
	rows := make([]*storage.Row, len(ids))
	err := s.visit(b, ids, func(i int, _ []byte, row *storage.Row) error {
		if row != nil {
			rows[i] = new(cloneRow(row, false))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

func (s *keyedStore) update(b binding, ids []storage.ID, change storage.Change) error {
	return s.write(b.Name, func(batch *pebble.Batch) error {
		var value []byte
		return s.visit(b, ids, func(i int, key []byte, stored *storage.Row) error {
			changed, err := change(i, stored)
			if err != nil || changed == nil {
				return err
			}
			row, err := b.Changed(ids[i], changed)
			if err != nil {
				return err
			}
			value = b.appendRow(value[:0], &row)
			return errors.Join(batch.Set(key, value, nil), spill(batch))
		})
	})
}

func (s *keyedStore) delete(b binding, ids []storage.ID) error {
	return s.write(b.Name, func(batch *pebble.Batch) error {
		for _, id := range ids {
			if err := errors.Join(batch.Delete(b.appendID(rowKeys.prefix(b.Name), id), nil), spill(batch)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *keyedStore) expire(ctx context.Context, b binding, before int64) error {
	if before <= 0 {
		return nil
	}
	start, end := rowKeys.prefix(b.Name), rowKeys.end(b.Name)
	if b.Kind == storage.Series {
		end = rowKeys.numbered(b.Name, uint64(before))
	}
	expired := false
	err := s.write(b.Name, func(batch *pebble.Batch) error {
		var failed error
		err := s.walk(ctx, b, &storage.Query{To: before}, func(row *storage.Row) bool {
			if row.Time >= before {
				return true
			}
			expired = true
			if b.Kind == storage.Series {
				failed = batch.DeleteRange(start, end, nil)
				return false
			}
			failed = errors.Join(batch.Delete(append(rowKeys.prefix(b.Name), row.Key...), nil), spill(batch))
			return failed == nil
		})
		return errors.Join(err, failed)
	})
	if err != nil || !expired {
		return err
	}
	return s.db.Compact(ctx, start, end, false)
}
