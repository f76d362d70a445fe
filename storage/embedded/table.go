package embedded

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cockroachdb/pebble/v2"
)

// table is the files of one Records model.
type table struct {
	store      *recordStore
	name       string
	schema     atomic.Pointer[schema] // nil until Ensure
	lastNumber atomic.Uint64

	appending sync.Mutex // from reading an origin's Seq to moving it
	removing  sync.Mutex // from choosing files to dropping them, so that a merge cannot bring back what expired

	mu    sync.Mutex
	files []*file
}

// adopt readies a file for use, with the catalog as its one user.
func (t *table) adopt(f *file) {
	f.path, f.handles = t.store.dir.join(recordsFolder, t.name, f.name()), &t.store.handles
	f.users.Store(1)
}

// write makes a durable file that the catalog does not list yet.
func (t *table) write(b binding, number uint64, rows []entry) (*file, error) {
	t.store.writing.Lock()
	defer t.store.writing.Unlock()
	content, summary, err := t.store.writer.Encode(&b.schema.Model, cluster(b, rows))
	if err != nil {
		return nil, fmt.Errorf("encode records of %s: %w", t.name, err)
	}
	f := &file{Number: number, Summary: summary}
	for _, e := range rows {
		f.Weight += weight(e.row)
	}
	t.adopt(f)
	return f, writeDurably(f.path, content)
}

// commit changes the list of files atomically, along with whatever also, if set, adds to the batch.
func (t *table) commit(added, dropped []*file, also func(*pebble.Batch) error) error {
	batch := t.store.dir.db.NewBatch()
	var err error
	if also != nil {
		err = also(batch)
	}
	for _, f := range added {
		err = errors.Join(err, setJSON(batch, fileKeys.numbered(t.name, f.Number), f))
	}
	isDropped := map[*file]bool{}
	for _, f := range dropped {
		isDropped[f] = true
		err = errors.Join(err, batch.Delete(fileKeys.numbered(t.name, f.Number), nil))
	}
	if err != nil {
		return err
	}
	if err := batch.Commit(pebble.Sync); err != nil {
		return err
	}
	t.mu.Lock()
	t.files = append(slices.DeleteFunc(t.files, func(f *file) bool { return isDropped[f] }), added...)
	t.mu.Unlock()
	t.release(dropped)
	return batch.Close()
}

// acquire returns the wanted files, which stay on disk until they are released.
func (t *table) acquire(wanted func(*file) bool) []*file {
	t.mu.Lock()
	defer t.mu.Unlock()
	var files []*file
	for _, f := range t.files {
		if wanted(f) {
			f.users.Add(1)
			files = append(files, f)
		}
	}
	return files
}

func (t *table) release(files []*file) {
	for _, f := range files {
		if f.users.Add(-1) > 0 {
			continue
		}
		f.handles.close(f)
		if err := os.Remove(f.path); err != nil {
			t.store.log.Warn("cannot remove an unused file; the next start will try again", "error", err)
		}
	}
}
