//go:build integration

package elasticsearch_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

func TestConformance(t *testing.T) {
	t.Parallel()
	storagetest.Run(t, func(t *testing.T) storage.Backend {
		cfg := elasticsearch.DefaultConfig(estest.Server())
		cfg.Namespace = estest.Namespace(t)
		backend, err := elasticsearch.New(cfg, func(model string, err error) { t.Errorf("%s: %v", model, err) })
		require.NoError(t, err)
		return backend
	})
}
