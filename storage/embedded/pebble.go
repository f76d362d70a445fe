package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	memTableBytes = 8 << 20
	// cacheBytes includes the memtables, which Pebble charges to its cache.
	cacheBytes = 28 << 20
	// tidyBytes is the largest database that is compacted on closing. In a larger one that
	// would hold up the stop, and rows that were overwritten are a small part of the whole.
	tidyBytes = 128 << 20
)

func openPebble(path string, mustExist bool, log *slog.Logger) (*pebble.DB, error) {
	options := &pebble.Options{
		FormatMajorVersion:    pebble.FormatValueSeparation,
		ErrorIfNotExists:      mustExist,
		FS:                    vfs.Default, // without the slow-disk watchdog, whose goroutine outlives a failed Open
		CacheSize:             cacheBytes,
		MemTableSize:          memTableBytes,
		MaxManifestFileSize:   1 << 20,
		L0StopWritesThreshold: 24,
		Logger:                pebbleLogger{log},
	}
	options.Levels[0].BlockSize = 16 << 10
	options.ApplyCompressionSettings(func() pebble.DBCompressionSettings { return pebble.DBCompressionFastest })
	return pebble.Open(path, options)
}

// closePebble leaves nothing on disk but live data. Pebble itself would keep its logs for reuse.
func closePebble(db *pebble.DB, path string) error {
	err := db.Flush()
	if err == nil && db.Metrics().Total().TablesSize <= tidyBytes {
		err = db.Compact(context.Background(), []byte{0}, []byte{0xff}, false)
	}
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".log" {
			err = errors.Join(err, os.Remove(filepath.Join(path, entry.Name())))
		}
	}
	return err
}

// withIterator runs use on an iterator over the keys from lower up to, but without, upper.
func withIterator(db *pebble.DB, lower, upper []byte, use func(*pebble.Iterator) error) (err error) {
	it, err := db.NewIter(&pebble.IterOptions{LowerBound: lower, UpperBound: upper})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, it.Close()) }()
	return use(it)
}

type pebbleLogger struct{ log *slog.Logger }

func (l pebbleLogger) Infof(format string, args ...any) {
	l.log.Debug("pebble: " + fmt.Sprintf(format, args...))
}

func (l pebbleLogger) Errorf(format string, args ...any) {
	l.log.Error("pebble: " + fmt.Sprintf(format, args...))
}

// Fatalf must not return: Pebble calls it when it can no longer tell what is on disk.
func (l pebbleLogger) Fatalf(format string, args ...any) {
	panic("pebble: " + fmt.Sprintf(format, args...))
}
