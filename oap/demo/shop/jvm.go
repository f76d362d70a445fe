package shop

import (
	"time"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

const (
	mib       = 1 << 20
	unbounded = -1 // the maximum of a memory pool that has none
)

func reportJVM(report *Report, readings []reading) {
	i := readings[0].instance
	collection := &agent.JVMMetricCollection{Service: i.Service, ServiceInstance: i.Name}
	for _, r := range readings {
		collection.Metrics = append(collection.Metrics, r.jvm())
	}
	report.JVM = append(report.JVM, collection)
}

// jvm describes Java 17 with the G1 collector and a heap of 1 GiB.
func (r reading) jvm() *agent.JVMMetric {
	const heapMax = 1024 * mib
	heap := []*agent.MemoryPool{
		pool(agent.PoolType_NEWGEN_USAGE, r.sawtooth(20*mib, 380*mib, 47*time.Second), unbounded),
		pool(agent.PoolType_SURVIVOR_USAGE, r.busy(14*mib), unbounded),
		pool(agent.PoolType_OLDGEN_USAGE, r.sawtooth(140*mib, 420*mib, 13*time.Minute), heapMax),
	}
	nonHeap := []*agent.MemoryPool{
		pool(agent.PoolType_METASPACE_USAGE, r.steady(96*mib), unbounded),
		pool(agent.PoolType_COMPRESSED_CLASS_SPACE_USAGE, r.steady(12*mib), 1024*mib),
		pool(agent.PoolType_CODEHEAP_NON_NMETHODS_USAGE, r.steady(2*mib), 6*mib),
		pool(agent.PoolType_CODEHEAP_PROFILED_NMETHODS_USAGE, r.steady(24*mib), 117*mib),
		pool(agent.PoolType_CODEHEAP_NON_PROFILED_NMETHODS_USAGE, r.steady(11*mib), 117*mib),
	}
	// Collections are those since the last sample.
	young, old := int64(r.busy(3)), int64(0)
	if r.gen.chance(0.03) {
		old = 1
	}
	runnable, blocked, waiting, timed := int64(r.busy(12)), int64(r.busy(1)), int64(r.steady(26)), int64(r.steady(15))
	const classes = 14200
	unloaded := int64(r.counter(0.02))

	return &agent.JVMMetric{
		Time:       r.at.UnixMilli(),
		Cpu:        &common.CPU{UsagePercent: r.busy(18)},
		Memory:     []*agent.Memory{area(true, heap, heapMax), area(false, nonHeap, unbounded)},
		MemoryPool: append(heap, nonHeap...),
		Gc: []*agent.GC{
			{Phase: agent.GCPhase_NEW, Count: young, Time: young * int64(r.steady(9))},
			{Phase: agent.GCPhase_OLD, Count: old, Time: old * int64(r.steady(140))},
		},
		Thread: &agent.Thread{
			LiveCount: runnable + blocked + waiting + timed, DaemonCount: waiting + timed, PeakCount: 64,
			RunnableStateThreadCount: runnable, BlockedStateThreadCount: blocked,
			WaitingStateThreadCount: waiting, TimedWaitingStateThreadCount: timed,
		},
		Clazz: &agent.Class{LoadedClassCount: classes, TotalUnloadedClassCount: unloaded, TotalLoadedClassCount: classes + unloaded},
	}
}

func pool(kind agent.PoolType, used float64, limit int64) *agent.MemoryPool {
	return &agent.MemoryPool{Type: kind, Used: int64(used), Committed: int64(1.2 * used), Max: limit}
}

// area adds up pools.
func area(isHeap bool, pools []*agent.MemoryPool, limit int64) *agent.Memory {
	total := &agent.Memory{IsHeap: isHeap, Max: limit}
	for _, p := range pools {
		total.Used += p.Used
		total.Committed += p.Committed
	}
	return total
}
