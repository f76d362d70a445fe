package skywalking_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

const clrMethod = "/skywalking.v3.CLRMetricReportService/collect"

func clrReport(times ...int64) *agent.CLRMetricCollection {
	report := &agent.CLRMetricCollection{Service: "shopping", ServiceInstance: "one"}
	for _, at := range times {
		report.Metrics = append(report.Metrics, &agent.CLRMetric{
			Time: at, Cpu: &common.CPU{UsagePercent: 12}, Gc: &agent.ClrGC{Gen1CollectCount: 2, HeapMemory: 500}, Thread: &agent.ClrThread{MaxWorkerThreads: 9},
		})
	}
	return report
}

func TestCLRSamples(t *testing.T) {
	n := start(t, map[string]string{"SW_SERVICE_NAME_MAX_LENGTH": "4", "SW_INSTANCE_NAME_MAX_LENGTH": "2"})
	require.NoError(t, n.call(clrMethod, clrReport(-1, now())))
	require.NoError(t, n.call("/CLRMetricReportService/collect", clrReport(now())))
	n.requireOAL("shop", "on", map[string]int64{
		"instance_clr_cpu": 12, "instance_clr_gen1_collect_count": 4, "instance_clr_heap_memory": 500, "instance_clr_max_worker_threads": 9,
	})
	require.Equal(t, 1, n.Dropped("too_old"))
}

func BenchmarkCLRSample(b *testing.B) {
	n, report := start(b, nil), clrReport(now())
	n.measureReports(b, func() error { return n.call(clrMethod, report) })
}
