package embedded

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
)

const (
	// partitionMillis is the stretch of time, a UTC day, that no file reaches across.
	partitionMillis = 24 * 60 * 60 * 1000
	// maxOpenFiles bounds the descriptors kept for reading records.
	maxOpenFiles = 2048
)

// file is an immutable file of records. Its exported fields are its entry in the catalog.
type file struct {
	Number uint64
	// Weight is about the memory that its rows take when decoded.
	Weight int
	recordfile.Summary

	path    string
	handles *handles
	// users counts the scans that may read the file, and the catalog while it lists it. The last one removes it.
	users atomic.Int32
	// mergeAfter holds the file back after a failed merge. Only the merger uses it.
	mergeAfter time.Time
}

func (f *file) partition() int64 { return f.Ranges[recordfile.TimeField][0] / partitionMillis }

func (f *file) name() string {
	day := time.UnixMilli(f.Ranges[recordfile.TimeField][0]).UTC().Format(time.DateOnly)
	return fmt.Sprintf("%s_%010d.parquet", day, f.Number)
}

func (f *file) content() recordfile.File { return recordfile.File{ReaderAt: f, Summary: &f.Summary} }

// ReadAt implements io.ReaderAt.
func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	for {
		handle, err := f.handles.get(f)
		if err != nil {
			return 0, err
		}
		// Another reader may have evicted the handle meanwhile.
		if n, err := handle.ReadAt(p, offset); !errors.Is(err, os.ErrClosed) {
			return n, err
		}
	}
}

// handles keeps a bounded number of files open. Closing one that was only read loses nothing, so such errors are ignored.
type handles struct {
	limit int
	mu    sync.Mutex
	open  map[*file]*os.File
}

func (h *handles) get(f *file) (*os.File, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if handle := h.open[f]; handle != nil {
		return handle, nil
	}
	// Evict at random: a look-up by key visits every file in turn, the worst case for evicting the oldest.
	for other, handle := range h.open {
		if len(h.open) < h.limit {
			break
		}
		_ = handle.Close()
		delete(h.open, other)
	}
	handle, err := os.Open(f.path)
	if err == nil {
		h.open[f] = handle
	}
	return handle, err
}

func (h *handles) close(f *file) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if handle := h.open[f]; handle != nil {
		_ = handle.Close()
		delete(h.open, f)
	}
}
