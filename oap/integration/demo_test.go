//go:build integration

package integration

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestDemoShowsHistoryAndLiveTraffic(t *testing.T) {
	s := startServer(t, nil, "demo")
	history := minutes(s.started.Add(-28*time.Minute), s.started.Add(-time.Minute))

	eventually(t, func(t require.TestingT) {
		require.Len(t, s.values(t, "service_cpm", service("storefront"), history), 28)
		require.ElementsMatch(t, []string{
			"User → storefront",
			"storefront → catalog", "storefront → recommendations", "storefront → cart",
			"storefront → inventory", "storefront → orders",
			"catalog → catalog-db.shop.example:3306", "catalog → redis.shop.example:6379",
			"recommendations → catalog", "recommendations → redis.shop.example:6379",
			"cart → inventory", "cart → redis.shop.example:6379",
			"inventory → catalog-db.shop.example:3306",
			"orders → cart", "orders → inventory", "orders → payments",
			"orders → orders-db.shop.example:3306", "orders → kafka.shop.example:9092",
			"payments → api.payments.example:443", "payments → orders-db.shop.example:3306",
			"kafka.shop.example:9092 → notifications", "notifications → orders-db.shop.example:3306",
		}, slices.Collect(maps.Keys(s.edges(t, history))))
	})

	const layout = "2006-01-02 150405"
	from := time.Now().UTC().Add(time.Second)
	future := object{"start": from.Format(layout), "end": from.Add(patience).Format(layout), "step": "SECOND"}
	eventually(t, func(t require.TestingT) { require.NotEmpty(t, s.search(t, "ALL", future)) })
}
