package embedded

import (
	"crypto/rand"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

const noiseRows, noiseBytes = 2000, 1000

// putNoise writes rows that do not compress.
func putNoise(t *testing.T, b *Backend, m *storage.Model) {
	t.Helper()
	ids := make([]storage.ID, noiseRows)
	for i := range ids {
		ids[i] = storage.ID{Time: 1, Key: strconv.Itoa(i)}
	}
	row := storage.Row{Time: 1, Body: make([]byte, noiseBytes)}
	require.NoError(t, b.Update(t.Context(), m, ids, func(int, *storage.Row) (*storage.Row, error) {
		_, err := rand.Read(row.Body)
		return &row, err
	}))
}

func TestCloseLeavesOnlyLiveData(t *testing.T) {
	path, m := t.TempDir(), &storage.Model{Name: "noise", Kind: storage.Series}
	b := open(t, path, m)
	for range 10 {
		putNoise(t, b, m)
	}
	require.NoError(t, b.Close())
	require.InEpsilon(t, noiseRows*noiseBytes, diskBytes(t, path), 0.05)

	b = open(t, path, m)
	require.Len(t, scan(t, b, m, storage.Query{}), noiseRows)
	require.NoError(t, b.Close())
}

func TestExpireFreesTables(t *testing.T) {
	for _, kind := range []storage.Kind{storage.Series, storage.Entities} {
		path, m := t.TempDir(), &storage.Model{Name: "noise", Kind: kind}
		b := open(t, path, m)
		putNoise(t, b, m)
		require.NoError(t, b.Close())
		b = open(t, path, m)
		require.NoError(t, b.Expire(t.Context(), m, 2))
		require.Eventually(t, func() bool { return diskBytes(t, filepath.Join(path, rowsFolder)) < noiseRows*noiseBytes/10 }, 10*time.Second, 10*time.Millisecond)
		require.NoError(t, b.Close())
	}
}
