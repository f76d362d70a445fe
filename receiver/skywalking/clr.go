package skywalking

import (
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/source"
)

// CLR is the provider of the module receiver-clr, which takes samples of .NET runtimes.
type CLR struct {
	module.Base
	intake
}

// NewCLR returns the provider.
func NewCLR(c *core.Core) (*CLR, error) { return &CLR{intake: intake{c}}, nil }

// Prepare implements module.Provider.
func (c *CLR) Prepare() error {
	samples := handleDecoded(c.intake, journal.CLRMetrics, maxRuntimeSize, c.analyse)
	c.serveWithTwin("skywalking.v3.CLRMetricReportService", c.unary("collect", samples))
	return nil
}

func (c *CLR) analyse(report *agent.CLRMetricCollection, entry *journal.Entry) {
	dispatch := c.core.Dispatcher.Dispatch
	at := source.Runtime{ServiceName: c.core.Names.Service(report.GetService()), Name: c.core.Names.Instance(report.GetServiceInstance())}
	for _, sample := range report.GetMetrics() {
		if at.Time = sample.GetTime(); !c.admitsSample(at.ServiceName, at.Time, entry) {
			continue
		}
		if cpu := sample.GetCpu(); c.admitsCPU(at.ServiceName, cpu, entry) {
			dispatch(&source.ServiceInstanceCLRCPU{Runtime: at, UsePercent: cpu.GetUsagePercent()})
		}
		if gc := sample.GetGc(); gc != nil {
			dispatch(&source.ServiceInstanceCLRGC{
				Runtime: at, HeapMemory: gc.GetHeapMemory(),
				Gen0CollectCount: gc.GetGen0CollectCount(), Gen1CollectCount: gc.GetGen1CollectCount(), Gen2CollectCount: gc.GetGen2CollectCount(),
			})
		}
		if t := sample.GetThread(); t != nil {
			dispatch(&source.ServiceInstanceCLRThread{
				Runtime:                        at,
				AvailableCompletionPortThreads: int64(t.GetAvailableCompletionPortThreads()), AvailableWorkerThreads: int64(t.GetAvailableWorkerThreads()),
				MaxCompletionPortThreads: int64(t.GetMaxCompletionPortThreads()), MaxWorkerThreads: int64(t.GetMaxWorkerThreads()),
			})
		}
	}
}
