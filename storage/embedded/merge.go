package embedded

import (
	"context"
	"maps"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/windhover-apm/windhover/storage"
)

// Small files of a partition fall into tiers by weight, each eight times the one before. A tier is merged once
// it can fill a file of the next, so a row is rewritten about once for each tier and few files wait in any.
const (
	tierBits   = 3
	mergeFanIn = 1 << tierBits
	// A file of bigWeight is never rewritten.
	bigWeight = 8 << 20
	// A merge, which happens in memory, takes no more files once it has mergeWeight.
	mergeWeight = 16 << 20

	mergeRetryDelay = time.Hour
)

func (s *recordStore) startMerger() {
	ctx, cancel := context.WithCancel(context.Background())
	var done sync.WaitGroup
	s.stopMerger = func() {
		cancel()
		done.Wait()
	}
	done.Go(func() {
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-s.wakeMerger:
				s.mergeAll(ctx)
			}
		}
	})
}

func (s *recordStore) requestMerge() {
	select {
	case s.wakeMerger <- struct{}{}:
	default:
	}
}

// mergeAll gives each table one merge, and asks for another round if any had one to do.
func (s *recordStore) mergeAll(ctx context.Context) {
	s.mu.Lock()
	tables := slices.Collect(maps.Values(s.tables))
	s.mu.Unlock()
	for _, t := range tables {
		merged, err := t.mergeOnce(ctx)
		if err != nil && ctx.Err() == nil {
			s.log.Error("cannot merge small files", "model", t.name, "error", err)
		}
		if merged {
			s.requestMerge()
		}
	}
}

// mergeOnce reports whether any files were due.
func (t *table) mergeOnce(ctx context.Context) (bool, error) {
	if t.schema.Load() == nil {
		return false, nil
	}
	t.removing.Lock()
	defer t.removing.Unlock()
	now := time.Now()
	small := t.acquire(func(f *file) bool { return f.Weight < bigWeight && now.After(f.mergeAfter) })
	defer t.release(small)
	due := dueFiles(small)
	if due == nil {
		return false, nil
	}
	err := t.merge(ctx, due)
	if err != nil {
		// Set them aside, so that a damaged file neither blocks other merges nor fills the log.
		for _, f := range due {
			f.mergeAfter = now.Add(mergeRetryDelay)
		}
	}
	return true, err
}

func dueFiles(small []*file) []*file {
	type tier struct {
		partition int64
		level     int
	}
	files, weights := map[tier][]*file{}, map[tier]int{}
	for _, f := range small {
		t := tier{f.partition(), bits.Len(uint(f.Weight)) / tierBits}
		files[t] = append(files[t], f)
		weights[t] += f.Weight
		if len(files[t]) == mergeFanIn || weights[t] >= mergeWeight {
			return files[t]
		}
	}
	return nil
}

func (t *table) merge(ctx context.Context, files []*file) error {
	schema := t.schema.Load()
	b, err := schema.bind(&schema.Model)
	if err != nil {
		return err
	}
	everything, err := storage.NewFilter(b.Model, storage.Query{})
	if err != nil {
		return err
	}
	var rows []entry
	err = t.store.search(ctx, b, everything, files, func(e entry) bool {
		rows = append(rows, e)
		return true
	})
	if err != nil {
		return err
	}
	merged, err := t.write(b, t.lastNumber.Add(1), rows)
	if err != nil {
		return err
	}
	return t.commit([]*file{merged}, files, nil)
}
