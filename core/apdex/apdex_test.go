package apdex_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/apdex"
)

func load(t *testing.T, content string) (apdex.Thresholds, error) {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "service-apdex-threshold.yml"), []byte(content), 0o600))
	files, err := config.Load(folder, func(string) (string, bool) { return "", false })
	require.NoError(t, err)
	return apdex.Load(files)
}

func TestThresholds(t *testing.T) {
	for content, want := range map[string][2]int64{
		"":               {500, 500},
		"shop::cart: 50": {50, 500},
		"\uFEFFdefault: 90\r\nshop::cart: 50\r\n": {50, 90},
	} {
		thresholds, err := load(t, content)
		require.NoError(t, err)
		require.Equal(t, want, [2]int64{thresholds.Of("shop::cart"), thresholds.Of("other")}, content)
	}
}

func TestBadThresholds(t *testing.T) {
	for _, content := range []string{"default: 500\ncart: 0", "default: 500\ncart: 1s"} {
		_, err := load(t, content)
		require.ErrorContains(t, err, "service-apdex-threshold.yml:2: cart: want")
	}
}
