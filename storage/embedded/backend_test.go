package embedded

import (
	"errors"
	"io/fs"
	"log/slog"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestConformance(t *testing.T) {
	storagetest.Run(t, func(t *testing.T) storage.Backend { return open(t, t.TempDir()) })
}

func open(t testing.TB, path string, models ...*storage.Model) *Backend {
	t.Helper()
	b, err := Open(Config{Path: path}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	require.NoError(t, b.Ensure(t.Context(), models...))
	return b
}

func scan(t testing.TB, b *Backend, m *storage.Model, q storage.Query) []storage.Row {
	t.Helper()
	rows, err := storage.Collect(b.Scan(t.Context(), m, q))
	require.NoError(t, err)
	return rows
}

// settle returns when no merge is due or running.
func settle(t testing.TB, b *Backend, m *storage.Model) {
	t.Helper()
	for due := true; due; {
		var err error
		due, err = b.records.table(m.Name).mergeOnce(t.Context())
		require.NoError(t, err)
	}
}

func diskBytes(t testing.TB, path string) (total int64) {
	t.Helper()
	require.NoError(t, filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		if errors.Is(err, fs.ErrNotExist) { // removed in the background
			return nil
		}
		return err
	}))
	return total
}

// appendRows appends the rows of storagetest from one number up to another, each with its number plus one as Seq.
func appendRows(t testing.TB, b *Backend, m *storage.Model, from, to int) {
	t.Helper()
	var records []storage.Record
	for n := from; n < to; n++ {
		records = append(records, storage.Record{Row: storagetest.Row(n), Seq: uint64(n + 1)})
	}
	require.NoError(t, b.Append(t.Context(), m, 1, records))
}

func recordFiles(t testing.TB, path string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(path, recordsFolder, "*", "*"))
	require.NoError(t, err)
	return names
}
