package embedded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cockroachdb/pebble/v2"
	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	formatVersion = 1

	versionFile   = "VERSION"
	lockFile      = "LOCK"
	rowsFolder    = "rows"
	recordsFolder = "records"
)

// directory is the data folder, locked and known to be of this format.
type directory struct {
	path string
	lock io.Closer
	db   *pebble.DB
}

func openDirectory(path string, log *slog.Logger) (*directory, error) {
	d := &directory{path: path}
	exists, err := d.checkVersion()
	if err != nil {
		return nil, err
	}
	if err := makeFolder(path); err != nil {
		return nil, err
	}
	if d.lock, err = vfs.Default.Lock(d.join(lockFile)); err != nil {
		if errors.As(err, new(*fs.PathError)) {
			return nil, err
		}
		return nil, fmt.Errorf("the folder is in use by another process; stop that one or choose another path: %w", err)
	}
	// A store that has lost its catalog must not start a new one: every record file would look like an orphan.
	if d.db, err = openPebble(d.join(rowsFolder), exists, log); err != nil {
		return nil, errors.Join(err, d.lock.Close())
	}
	if !exists {
		if err := writeDurably(d.join(versionFile), fmt.Appendln(nil, formatVersion)); err != nil {
			return nil, errors.Join(err, d.close())
		}
	}
	return d, nil
}

// checkVersion reports whether the folder holds a store, and refuses one that it cannot read. It writes nothing.
func (d *directory) checkVersion() (exists bool, err error) {
	text, err := os.ReadFile(d.join(versionFile))
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(d.join(recordsFolder)); err == nil {
			return false, fmt.Errorf("the folder holds %q but no %s file; restore that file or choose another path", recordsFolder, versionFile)
		}
		return false, nil
	}
	if err != nil {
		return false, err
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err != nil || version < 1 {
		return false, fmt.Errorf("%s holds %.40q, which is no format version", versionFile, text)
	}
	if version > formatVersion {
		return false, fmt.Errorf("the data has format version %d and this release reads up to version %d; run a newer release", version, formatVersion)
	}
	return true, nil
}

func (d *directory) join(names ...string) string {
	return filepath.Join(d.path, filepath.Join(names...))
}

func (d *directory) close() error {
	return errors.Join(closePebble(d.db, d.join(rowsFolder)), d.lock.Close())
}
