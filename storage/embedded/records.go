package embedded

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"

	"github.com/cockroachdb/pebble/v2"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

// recordStore holds the rows of Records models.
//
// A file is written and synced first, and exists from the moment the catalog lists it. One synced
// Pebble batch adds files, drops others and moves an origin's Seq, so a crash leaves only orphans.
type recordStore struct {
	dir     *directory
	log     *slog.Logger
	handles handles
	buffers sync.Pool // of *pages

	// One writer serves all tables. A pool would lose its large buffers to the collector between batches.
	writing sync.Mutex
	writer  *recordfile.Writer

	wakeMerger chan struct{}
	stopMerger func()

	mu     sync.Mutex
	tables map[string]*table
}

func openRecordStore(dir *directory, log *slog.Logger) (*recordStore, error) {
	s := &recordStore{
		dir: dir, log: log, tables: map[string]*table{}, wakeMerger: make(chan struct{}, 1),
		handles: handles{limit: maxOpenFiles, open: map[*file]*os.File{}},
		writer:  recordfile.NewWriter(),
		buffers: sync.Pool{New: func() any { return new(pages) }},
	}
	if err := s.recover(); err != nil {
		return nil, err
	}
	s.startMerger()
	return s, nil
}

func (s *recordStore) close() {
	s.stopMerger()
	for f := range s.handles.open {
		s.handles.close(f)
	}
}

func (s *recordStore) table(name string) *table {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tables[name] == nil {
		s.tables[name] = &table{store: s, name: name}
	}
	return s.tables[name]
}

func (s *recordStore) ensure(schema *schema) error {
	if err := makeFolder(s.dir.join(recordsFolder, schema.Name)); err != nil {
		return err
	}
	s.table(schema.Name).schema.Store(schema)
	s.requestMerge()
	return nil
}

func (s *recordStore) append(b binding, origin uint64, records []storage.Record) error {
	t := s.table(b.Name)
	t.appending.Lock()
	defer t.appending.Unlock()

	originKey, highest := originKeys.numbered(b.Name, origin), uint64(0)
	if err := getJSON(s.dir.db, originKey, &highest); err != nil {
		return err
	}
	fresh := slices.IndexFunc(records, func(r storage.Record) bool { return r.Seq > highest })
	if fresh < 0 {
		return nil
	}
	var added []*file
	for _, rows := range splitIntoFiles(records[fresh:]) {
		number := t.lastNumber.Add(1)
		for i := range rows {
			rows[i].seq = int64(number)
		}
		f, err := t.write(b, number, rows)
		if err != nil {
			t.release(added)
			return err
		}
		added = append(added, f)
	}
	defer s.requestMerge()
	return t.commit(added, nil, func(batch *pebble.Batch) error {
		return setJSON(batch, originKey, records[len(records)-1].Seq)
	})
}

func (s *recordStore) scan(ctx context.Context, b binding, filter *storage.Filter, yield func(storage.Row) bool) error {
	t := s.table(b.Name)
	files := t.acquire(func(f *file) bool {
		times := f.Ranges[recordfile.TimeField]
		return filter.Overlaps(times[0], times[1])
	})
	defer t.release(files)
	return s.search(ctx, b, filter, files, func(e entry) bool { return yield(*e.row) })
}

func (s *recordStore) expire(model string, before int64) error {
	t := s.table(model)
	t.removing.Lock()
	defer t.removing.Unlock()
	expired := t.acquire(func(f *file) bool { return f.Ranges[recordfile.TimeField][1] < before })
	defer t.release(expired)
	return t.commit(nil, expired, nil)
}
