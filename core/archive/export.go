package archive

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const lockName = "lock"

// Export writes a store to a folder that is empty, or goes on with the unfinished export that is there.
func Export(ctx context.Context, store Store, dir string, now time.Time, progress Progress) (*Manifest, error) {
	source, err := store.Describe(ctx)
	if err != nil {
		return nil, err
	}
	if err := prepareFolder(dir); err != nil {
		return nil, err
	}
	lock, err := vfs.Default.Lock(filepath.Join(dir, lockName))
	if err != nil {
		return nil, fmt.Errorf("lock %s, to which another export may be writing: %w", dir, err)
	}
	defer func() { _ = lock.Close() }()

	m, err := ReadManifest(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		m = &Manifest{Version: formatVersion, Started: now.UTC(), Source: source}
		err = m.write(dir)
	case err != nil:
	case m.Complete:
		err = fmt.Errorf("%s holds a complete archive of %s; name another folder", dir, m.Started.Format(time.RFC3339))
	case !slices.Equal(slices.Sorted(slices.Values(m.Source.Lineage)), slices.Sorted(slices.Values(source.Lineage))):
		err = fmt.Errorf("%s holds an unfinished export of another store, or of this one before an import; name another folder", dir)
	}
	for err == nil && !m.Complete {
		err = m.exportTable(ctx, store, dir, progress)
	}
	return m, err
}

// prepareFolder makes the folder, and refuses one with other people's files.
func prepareFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	hasManifest := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifestName })
	for _, e := range entries {
		if !hasManifest && !slices.Contains([]string{lockName, partialName, "lost+found"}, e.Name()) {
			return fmt.Errorf("%s is not empty, and holds no archive", dir)
		}
	}
	return err
}

// exportTable writes the rest of the next table. It saves the manifest only where a scan can resume,
// so that no row is in the archive twice.
func (m *Manifest) exportTable(ctx context.Context, store Store, dir string, progress Progress) error {
	table := m.Source.Tables[m.Done].Name
	report := func() {
		rows, _ := m.Totals()
		progress("export", int64(m.Done), int64(len(m.Source.Tables)), rows)
	}
	for piece, err := range store.Pieces(ctx, table, m.Next) {
		if err != nil {
			return err
		}
		if piece.Rows > 0 {
			f := File{
				Name: fmt.Sprintf("%06d-%s.zst", len(m.Files)+1, filepath.Base(table)), Table: table,
				Rows: piece.Rows, Oldest: piece.Oldest, Size: int64(len(piece.Data)), SHA256: checksum(piece.Data),
			}
			if err := writeAtomically(dir, f.Name, piece.Data); err != nil {
				return err
			}
			m.Files = append(m.Files, f)
		}
		if piece.Final {
			m.Done, m.Next = m.Done+1, 0
			m.Complete = m.Done == len(m.Source.Tables)
			report()
			if piece.Rows == 0 && !m.Complete {
				return nil // An empty table is quicker to read again than to record.
			}
			return m.write(dir)
		}
		if piece.Next != 0 {
			m.Next = piece.Next
			if err := m.write(dir); err != nil {
				return err
			}
		}
		report()
	}
	return fmt.Errorf("table %s ended early", table)
}
