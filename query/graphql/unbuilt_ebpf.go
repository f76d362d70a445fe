package graphql

const ebpfProfiling = "profiling with eBPF"

type ebpfPreparation struct {
	CouldProfiling bool
	ProcessLabels  []string
}

type ebpfTask struct {
	TaskID, ServiceID                    id
	ServiceName, TriggerType, TargetType string
	ServiceInstanceID, ProcessID         *id
	ServiceInstanceName, ProcessName     *string
	ProcessLabels                        []string
	TaskStartTime, CreateTime            long
	FixedTriggerDuration                 *long
	ContinuousProfilingCauses            *[]struct {
		Type, Message    string
		SingleValue, URI *struct {
			URIRegex, URIPath  *string
			Threshold, Current long
		}
	}
}

type ebpfSchedule struct {
	ScheduleID, TaskID id
	Process            process
	StartTime, EndTime long
}

type ebpfAnalysis struct {
	Tip   *string
	Trees []struct {
		Elements []struct {
			ID, ParentID, Symbol, StackType string
			DumpCount                       long
		}
	}
}

// ebpfWatched is a target, an instance or a process of continuous profiling.
type ebpfWatched struct {
	ID                     id
	Name, Type, DetectType string
	Attributes             []attribute
	Labels                 []string
	TriggeredCount         int32
	LastTriggerTimestamp   *long
	Processes              []ebpfWatched
	CheckItems             []struct {
		Type, Threshold string
		Period, Count   int32
		URIList         *[]string
		URIRegex        *string
	}
}

func (*resolver) QueryPrepareCreateEBPFProfilingTaskData(unreadArgs) ebpfPreparation {
	return ebpfPreparation{}
}

func (*resolver) QueryEBPFProfilingTasks(unreadArgs) []ebpfTask { return nil }

func (*resolver) QueryEBPFProfilingSchedules(unreadArgs) []ebpfSchedule { return nil }

func (*resolver) QueryContinuousProfilingServiceTargets(unreadArgs) []ebpfWatched { return nil }

func (*resolver) QueryContinuousProfilingMonitoringInstances(unreadArgs) []ebpfWatched { return nil }

func (*resolver) AnalysisEBPFProfilingResult(unreadArgs) (ebpfAnalysis, error) {
	return ebpfAnalysis{}, unbuilt(ebpfProfiling)
}

func (*resolver) CreateEBPFProfilingFixedTimeTask(unreadArgs) refusedTask {
	return refuseTask(ebpfProfiling)
}

func (*resolver) CreateEBPFNetworkProfiling(unreadArgs) refusedTask { return refuseTask(ebpfProfiling) }

func (*resolver) KeepEBPFNetworkProfiling(unreadArgs) refusedTask { return refuseTask(ebpfProfiling) }

func (*resolver) SetContinuousProfilingPolicy(unreadArgs) refusedTask {
	return refuseTask(ebpfProfiling)
}
