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
	t.Parallel()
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

	eventually(t, func(t require.TestingT) {
		for metric, name := range map[string]string{
			"instance_jvm_memory_heap":              "orders",
			"meter_instance_pvm_gc_time":            "recommendations",
			"meter_instance_golang_heap_alloc_rate": "catalog",
			"meter_instance_nodejs_heap_used":       "storefront",
		} {
			values := s.values(t, metric, firstInstance(name), history)
			require.Len(t, values, 28, metric)
			require.Positive(t, slices.Min(values), metric)
		}

		failures := s.logs(t, object{"queryDuration": history, "tags": []object{{"key": "level", "value": "ERROR"}}})
		require.NotEmpty(t, failures)
		require.True(t, slices.ContainsFunc(s.trace(t, failures[0].TraceID), func(s span) bool { return s.IsError }))

		upgrades := s.events(t, "orders", history)
		require.Len(t, upgrades, 3)
		require.Equal(t, "Upgrade", upgrades[0].Name)

		require.Positive(t, s.total(t, "browser_app_pv", service("shop-web")))
	})

	const layout = "2006-01-02 150405"
	from := time.Now().UTC().Add(time.Second)
	future := object{"start": from.Format(layout), "end": from.Add(patience).Format(layout), "step": "SECOND"}
	eventually(t, func(t require.TestingT) { require.NotEmpty(t, s.search(t, "ALL", future)) })
}
