package source

import "github.com/windhover-apm/windhover/oal/entity"

// Runtime says which instance's JVM or CLR a sample was taken of, and when.
type Runtime struct {
	Time int64
	// Name is the instance's.
	Name        string
	ServiceName string
}

// Entity implements Source.
func (s *Runtime) Entity() entity.Entity {
	return instanceEntity(entity.Service{Name: s.ServiceName}, s.Name)
}

// Memory is the size of a memory area in bytes.
type Memory struct{ Init, Max, Used, Committed int64 }

// ServiceInstanceJVMCPU is a JVM's use of the processors.
type ServiceInstanceJVMCPU struct {
	Runtime
	UsePercent float64
}

// Kind implements Source.
func (*ServiceInstanceJVMCPU) Kind() Kind { return KindJVMCPU }

// ServiceInstanceJVMMemory is a JVM's heap, or its memory outside the heap.
type ServiceInstanceJVMMemory struct {
	Runtime
	HeapStatus bool
	Memory
}

// Kind implements Source.
func (*ServiceInstanceJVMMemory) Kind() Kind { return KindJVMMemory }

// ServiceInstanceJVMMemoryPool is one memory pool of a JVM.
type ServiceInstanceJVMMemoryPool struct {
	Runtime
	PoolType MemoryPoolType
	Memory
}

// Kind implements Source.
func (*ServiceInstanceJVMMemoryPool) Kind() Kind { return KindJVMMemoryPool }

// ServiceInstanceJVMGC is the work of one of a JVM's collectors since the last sample.
type ServiceInstanceJVMGC struct {
	Runtime
	Phase    GCPhase
	Duration int64 `oal:"time"`
	Count    int64
}

// Kind implements Source.
func (*ServiceInstanceJVMGC) Kind() Kind { return KindJVMGC }

// ServiceInstanceJVMThread counts a JVM's threads.
type ServiceInstanceJVMThread struct {
	Runtime
	LiveCount                    int64
	DaemonCount                  int64
	PeakCount                    int64
	RunnableStateThreadCount     int64
	BlockedStateThreadCount      int64
	WaitingStateThreadCount      int64
	TimedWaitingStateThreadCount int64
}

// Kind implements Source.
func (*ServiceInstanceJVMThread) Kind() Kind { return KindJVMThread }

// ServiceInstanceJVMClass counts a JVM's classes.
type ServiceInstanceJVMClass struct {
	Runtime
	LoadedClassCount        int64
	TotalUnloadedClassCount int64
	TotalLoadedClassCount   int64
}

// Kind implements Source.
func (*ServiceInstanceJVMClass) Kind() Kind { return KindJVMClass }

// ServiceInstanceCLRCPU is a CLR's use of the processors.
type ServiceInstanceCLRCPU struct {
	Runtime
	UsePercent float64
}

// Kind implements Source.
func (*ServiceInstanceCLRCPU) Kind() Kind { return KindCLRCPU }

// ServiceInstanceCLRGC is the work of a CLR's collector since the last sample.
type ServiceInstanceCLRGC struct {
	Runtime
	Gen0CollectCount int64
	Gen1CollectCount int64
	Gen2CollectCount int64
	HeapMemory       int64
}

// Kind implements Source.
func (*ServiceInstanceCLRGC) Kind() Kind { return KindCLRGC }

// ServiceInstanceCLRThread is the state of a CLR's thread pool.
type ServiceInstanceCLRThread struct {
	Runtime
	AvailableCompletionPortThreads int64
	AvailableWorkerThreads         int64
	MaxCompletionPortThreads       int64
	MaxWorkerThreads               int64
}

// Kind implements Source.
func (*ServiceInstanceCLRThread) Kind() Kind { return KindCLRThread }
