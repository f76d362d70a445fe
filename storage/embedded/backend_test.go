package embedded

import (
	"log/slog"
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
