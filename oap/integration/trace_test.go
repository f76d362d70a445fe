//go:build integration

package integration

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNodeCallsPython(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s *server) {
		pricing := startPythonApp(t, s, "pricing")
		storefront := startNodeApp(t, s, "storefront", pricing)

		// One call goes ahead, from which the server learns the address of pricing.
		quote(t, storefront, http.StatusOK, 1)
		eventually(t, func(t require.TestingT) { require.Len(t, s.search(t, "ALL", s.uptime()), 2) })

		const succeeded, failed = 17, 3
		const calls = 1 + succeeded + failed
		quote(t, storefront, http.StatusOK, succeeded)
		quote(t, storefront, http.StatusServiceUnavailable, failed)

		eventually(t, func(t require.TestingT) {
			require.Len(t, s.search(t, "ALL", s.uptime()), 2*calls)

			for _, e := range []struct {
				scope  string
				entity object
			}{
				{"service", service("storefront")},
				{"service", service("pricing")},
				{"endpoint", endpoint("storefront", "GET:/quote")},
				{"endpoint", endpoint("pricing", "/price")},
				{"service_relation_server", relation("storefront", "pricing")},
			} {
				require.Equal(t, calls, s.total(t, e.scope+"_cpm", e.entity), e)
				require.Equal(t, calls, s.total(t, e.scope+"_calls", e.entity), e)
				require.Equal(t, failed, s.total(t, e.scope+"_errors", e.entity), e)
			}

			// The first call counts for the bare address if its caller reported first.
			early := s.total(t, "service_relation_client_calls", relation("storefront", pricing.address()))
			require.LessOrEqual(t, early, 1)
			require.Equal(t, calls-early, s.total(t, "service_relation_client_calls", relation("storefront", "pricing")))
		})

		require.Equal(t, map[string][]string{
			"User → storefront":    {"SERVER"},
			"storefront → pricing": {"CLIENT", "SERVER"},
		}, s.edges(t, s.uptime()))

		failures := s.search(t, "ERROR", s.uptime())
		require.Len(t, failures, 2*failed)
		require.Equal(t, []span{
			{"storefront", "Entry", "GET:/quote", true},
			{"storefront", "Exit", "/price", true},
			{"pricing", "Entry", "/price", true},
		}, s.trace(t, failures[0]))
	})
}

// quote makes calls that pass through both services and end with status.
func quote(t *testing.T, storefront port, status, calls int) {
	t.Helper()
	for range calls {
		call(t, fmt.Sprintf("%s/quote?status=%d", storefront.url(), status), status)
	}
}
