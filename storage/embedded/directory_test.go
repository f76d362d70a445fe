package embedded

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

func openError(path string) error {
	_, err := Open(Config{Path: path}, slog.New(slog.DiscardHandler))
	return err
}

func TestUnreadableVersionIsRefusedBeforeAnyWrite(t *testing.T) {
	for version, message := range map[string]string{"2\r\n": "format version 2 and this release reads up to version 1", "": "no format version"} {
		path := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(path, versionFile), []byte(version), 0o600))
		require.ErrorContains(t, openError(path), message)
		entries, err := os.ReadDir(path)
		require.NoError(t, err)
		require.Len(t, entries, 1)
	}
}

func TestIncompleteStoreIsRefusedAndKept(t *testing.T) {
	for lost, message := range map[string]string{versionFile: "no VERSION file", rowsFolder: "does not exist"} {
		path, m := t.TempDir(), storagetest.Model(storage.Records)
		b := open(t, path, m)
		appendRows(t, b, m, 0, 1)
		require.NoError(t, b.Close())
		require.NoError(t, os.RemoveAll(filepath.Join(path, lost)))
		require.ErrorContains(t, openError(path), message)
		require.Len(t, recordFiles(t, path), 1)
	}
}

func TestOpenRemovesOnlyOrphans(t *testing.T) {
	path, m := t.TempDir(), storagetest.Model(storage.Records)
	b := open(t, path, m)
	appendRows(t, b, m, 0, 3)
	require.NoError(t, b.Close())
	folder, want := filepath.Join(path, recordsFolder, m.Name), recordFiles(t, path)
	for _, name := range []string{"2024-10-04_0000000002.parquet", "2024-10-04_0000000003.parquet.tmp", "export.parquet"} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
	}

	b = open(t, path, m)
	require.Equal(t, append(want, filepath.Join(folder, "export.parquet")), recordFiles(t, path))
	appendRows(t, b, m, 1, 5)
	require.Len(t, scan(t, b, m, storage.Query{}), 5)
	require.NoError(t, b.Close())
}

func TestStoredColumnsOutliveTheProcess(t *testing.T) {
	path, m := t.TempDir(), storagetest.Model(storage.Series)
	b, row := open(t, path, m), storagetest.Row(5)
	require.NoError(t, b.Update(t.Context(), m, []storage.ID{{Time: row.Time, Key: row.Key}}, func(int, *storage.Row) (*storage.Row, error) { return &row, nil }))
	require.NoError(t, b.Close())

	m.Columns = []storage.Column{{Name: "added", Type: storage.Int}, m.Columns[2], m.Columns[0]}
	b = open(t, path, m)
	require.Equal(t, []storage.Value{{}, row.Values[2], row.Values[0]}, scan(t, b, m, storage.Query{})[0].Values)
	require.ErrorContains(t, b.Ensure(t.Context(), &storage.Model{Name: m.Name, Kind: storage.Entities}), "another kind")
	require.ErrorContains(t, b.Ensure(t.Context(), &storage.Model{Name: m.Name, Kind: m.Kind, Columns: []storage.Column{{Name: "id", Type: storage.Int}}}), "another type")
	require.NoError(t, b.Close())
}
