//go:build integration

package integration

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestJavaAgentReportsItsJVMAndItsStart(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s *server) {
		startJavaApp(t, s, "orders", "-Xmx128m", "-XX:+UseG1GC")

		eventually(t, func(t require.TestingT) {
			lowest := func(metric string) int {
				values := s.values(t, metric, firstInstance("orders"), s.uptime())
				require.NotEmpty(t, values, metric)
				return slices.Min(values)
			}
			require.Equal(t, 128<<20, lowest("instance_jvm_memory_heap_max"))
			require.Positive(t, lowest("instance_jvm_memory_heap"))
			require.Positive(t, lowest("instance_jvm_memory_pool_metaspace"))
			require.Greater(t, lowest("instance_jvm_thread_live_count"), 3)
			require.Greater(t, lowest("instance_jvm_class_loaded_class_count"), 1000)
		})

		eventually(t, func(t require.TestingT) {
			events := s.events(t, "orders", s.uptime())
			require.Len(t, events, 1)
			require.Equal(t, "Start", events[0].Name)
			require.Equal(t, "orders-1", events[0].Source.ServiceInstance)
			require.Greater(t, events[0].StartTime, s.started.UnixMilli())
			require.Greater(t, events[0].EndTime, events[0].StartTime)
			require.Contains(t, events[0].Parameters.get("OPTS"), "-Xmx128m")
		})
	})
}
