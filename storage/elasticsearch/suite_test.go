//go:build integration

package elasticsearch_test

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

// server is a real OpenSearch or Elasticsearch on this machine.
func server() string { return "127.0.0.1:" + cmp.Or(os.Getenv("OPENSEARCH_PORT"), "19200") }

// namespace is one of the test's own, and is deleted after it.
func namespace(t *testing.T) string {
	name := "test" + strings.ToLower(rand.Text()[:12])
	t.Cleanup(func() {
		for _, path := range []string{"/" + name + "_*", "/_index_template/" + name + "_*"} {
			request, err := http.NewRequest(http.MethodDelete, "http://"+server()+path, nil)
			require.NoError(t, err)
			response, err := http.DefaultClient.Do(request)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
		}
	})
	return name
}

func TestConformance(t *testing.T) {
	storagetest.Run(t, func(t *testing.T) storage.Backend {
		cfg := elasticsearch.DefaultConfig(server())
		cfg.Namespace = namespace(t)
		backend, err := elasticsearch.New(cfg, func(model string, err error) { t.Errorf("%s: %v", model, err) })
		require.NoError(t, err)
		return backend
	})
}
