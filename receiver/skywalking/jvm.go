package skywalking

import (
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/source"
)

// maxRuntimeSize is several times the 600 samples that the Java agent keeps while it is cut off.
const maxRuntimeSize = 2 << 20

// JVM is the provider of the module receiver-jvm, which takes samples of Java runtimes.
type JVM struct {
	module.Base
	intake
}

// NewJVM returns the provider.
func NewJVM(c *core.Core) (*JVM, error) { return &JVM{intake: intake{c}}, nil }

// Prepare implements module.Provider.
func (j *JVM) Prepare() error {
	samples := handleDecoded(j.intake, journal.JVMMetrics, maxRuntimeSize, j.analyse)
	j.serveWithTwin("skywalking.v3.JVMMetricReportService", j.unary("collect", samples))
	return nil
}

func (j *JVM) analyse(report *agent.JVMMetricCollection, entry *journal.Entry) {
	at := source.Runtime{ServiceName: j.core.Names.Service(report.GetService()), Name: j.core.Names.Instance(report.GetServiceInstance())}
	for _, sample := range report.GetMetrics() {
		if at.Time = sample.GetTime(); j.admitsSample(at.ServiceName, at.Time, entry) {
			j.analyseSample(at, sample, entry)
		}
	}
}

// analyseSample leaves out the parts that the sample lacks, since a zero would lower the averages.
func (j *JVM) analyseSample(at source.Runtime, sample *agent.JVMMetric, entry *journal.Entry) {
	dispatch := j.core.Dispatcher.Dispatch
	if cpu := sample.GetCpu(); j.admitsCPU(at.ServiceName, cpu, entry) {
		dispatch(&source.ServiceInstanceJVMCPU{Runtime: at, UsePercent: cpu.GetUsagePercent()})
	}
	for _, m := range sample.GetMemory() {
		dispatch(&source.ServiceInstanceJVMMemory{Runtime: at, HeapStatus: m.GetIsHeap(), Memory: memoryOf(m)})
	}
	for _, p := range sample.GetMemoryPool() {
		pool := ruleEnum(p.GetType(), source.PoolCodeHeapNonProfiledNMethods)
		dispatch(&source.ServiceInstanceJVMMemoryPool{Runtime: at, PoolType: pool, Memory: memoryOf(p)})
	}
	for _, gc := range sample.GetGc() {
		dispatch(&source.ServiceInstanceJVMGC{Runtime: at, Phase: ruleEnum(gc.GetPhase(), source.GCNormal), Duration: gc.GetTime(), Count: gc.GetCount()})
	}
	if t := sample.GetThread(); t != nil {
		dispatch(&source.ServiceInstanceJVMThread{
			Runtime: at, LiveCount: t.GetLiveCount(), DaemonCount: t.GetDaemonCount(), PeakCount: t.GetPeakCount(),
			RunnableStateThreadCount: t.GetRunnableStateThreadCount(), BlockedStateThreadCount: t.GetBlockedStateThreadCount(),
			WaitingStateThreadCount: t.GetWaitingStateThreadCount(), TimedWaitingStateThreadCount: t.GetTimedWaitingStateThreadCount(),
		})
	}
	if c := sample.GetClazz(); c != nil {
		dispatch(&source.ServiceInstanceJVMClass{
			Runtime: at, LoadedClassCount: c.GetLoadedClassCount(),
			TotalUnloadedClassCount: c.GetTotalUnloadedClassCount(), TotalLoadedClassCount: c.GetTotalLoadedClassCount(),
		})
	}
}

type memoryArea interface {
	GetInit() int64
	GetMax() int64
	GetUsed() int64
	GetCommitted() int64
}

func memoryOf(m memoryArea) source.Memory {
	return source.Memory{Init: m.GetInit(), Max: m.GetMax(), Used: m.GetUsed(), Committed: m.GetCommitted()}
}
