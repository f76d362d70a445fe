package skywalking_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// startMetricReceivers runs the receivers whose reports OAL rules read.
func (n node) firstMinute() calendar.Range {
	return calendar.Range{Calendar: *n.Calendar, Step: calendar.Minute, From: calendar.MinuteOf(now()), To: now() + 1}
}

// oalResult is a metric of a service or of its child in the first minute, or nil.
func (n node) oalResult(name, service, child string) *agg.Result {
	n.Settle()
	m, ok := n.Metrics.Lookup(name)
	require.True(n.t, ok, name)
	results, err := n.Metrics.Series(n.t.Context(), m, entity.Entity{Scope: m.Scope, Service: entity.Service{Name: service}, Name: child}, n.firstMinute())
	require.NoError(n.t, err)
	return results[0]
}

func (n node) requireOAL(service, child string, want map[string]int64) {
	n.t.Helper()
	got := map[string]int64{}
	for name := range want {
		if result := n.oalResult(name, service, child); result != nil {
			got[name] = result.Value
		}
	}
	require.Equal(n.t, want, got)
}

// measureReports times a report from the socket to storage, without waiting for each one's acknowledgement.
func (n node) measureReports(b *testing.B, send func() error) {
	b.ReportAllocs()
	b.SetParallelism(16)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			if err := send(); err != nil {
				b.Error(err)
			}
		}
	})
	n.Settle()
}

const jvmMethod = "/skywalking.v3.JVMMetricReportService/collect"

func jvmSample(at int64, cpu float64) *agent.JVMMetric {
	return &agent.JVMMetric{
		Time: at, Cpu: &common.CPU{UsagePercent: cpu},
		Memory:     []*agent.Memory{{IsHeap: true, Used: 100, Max: 400}, {Used: 30, Max: -1}},
		MemoryPool: []*agent.MemoryPool{{Used: 7}, {Type: agent.PoolType_CODEHEAP_NON_PROFILED_NMETHODS_USAGE, Used: 8}, {Type: 256, Used: 99}},
		Gc:         []*agent.GC{{Count: 1, Time: 5}, {Phase: agent.GCPhase_NORMAL, Count: 2, Time: 6}},
		Thread:     &agent.Thread{LiveCount: 20}, Clazz: &agent.Class{LoadedClassCount: 900},
	}
}

func jvmReport(samples ...*agent.JVMMetric) proto.Message {
	return &agent.JVMMetricCollection{Service: "shopping", ServiceInstance: "one", Metrics: samples}
}

func TestJVMSamples(t *testing.T) {
	n := start(t, map[string]string{"SW_SERVICE_NAME_MAX_LENGTH": "4", "SW_INSTANCE_NAME_MAX_LENGTH": "2"})
	require.NoError(t, n.call(jvmMethod, jvmReport(jvmSample(now()/1000, 50), jvmSample(now(), 10), jvmSample(math.MaxInt64, 50), &agent.JVMMetric{Time: now()})))
	require.NoError(t, n.call("/JVMMetricReportService/collect", jvmReport(jvmSample(now(), 30), jvmSample(now(), math.NaN()))))
	n.requireOAL("shop", "on", map[string]int64{
		"instance_jvm_cpu": 20, "instance_jvm_memory_heap": 100, "instance_jvm_memory_heap_max": 400, "instance_jvm_memory_noheap": 30,
		"instance_jvm_memory_pool_code_cache": 7, "instance_jvm_memory_pool_codeheap_non_profiled_nmethods": 8,
		"instance_jvm_young_gc_time": 15, "instance_jvm_normal_gc_count": 6,
		"instance_jvm_thread_live_count": 20, "instance_jvm_class_loaded_class_count": 900,
	})
	require.Equal(t, []int{1, 1, 1}, []int{n.Dropped("too_old"), n.Dropped("in_the_future"), n.Dropped("bad_value")})
}

func TestIdleJVMIsNotRoundedUp(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.call(jvmMethod, jvmReport(jvmSample(now(), 0), jvmSample(now(), 3))))
	n.requireOAL("shopping", "one", map[string]int64{"instance_jvm_cpu": 1})
}

func BenchmarkJVMSample(b *testing.B) {
	n, report := start(b, nil), jvmReport(jvmSample(now(), 10))
	n.measureReports(b, func() error { return n.call(jvmMethod, report) })
}
