package graphql

// The APIs of async-profiler and pprof are alike, so their types share structs.
const (
	asyncProfiling = "profiling with async-profiler"
	pprofProfiling = "profiling with pprof"
)

type profilerTasks[Duration any] struct {
	ErrorReason *string
	Tasks       *[]profilerTask[Duration]
}

type profilerTask[Duration any] struct {
	ID, ServiceID              string
	ServiceInstanceIDs, Events []string
	CreateTime                 long
	Duration                   Duration
	DumpPeriod                 *int32
	ExecArgs                   *string
}

type profilerProgress struct {
	Logs                                 *[]profilerLog
	ErrorInstanceIDs, SuccessInstanceIDs *[]*id
}

type profilerLog struct {
	ID, InstanceName, OperationType string
	InstanceID                      id
	OperationTime                   long
}

type profilerAnalysis struct {
	Tree *struct {
		Type     string
		Elements *[]struct {
			ID, ParentID  id
			CodeSignature string
			Total, Self   long
		}
	}
}

func (*resolver) CreateAsyncProfilerTask(unreadArgs) refusedTask { return refuseTask(asyncProfiling) }

func (*resolver) QueryAsyncProfilerTaskList(unreadArgs) profilerTasks[int32] {
	return profilerTasks[int32]{Tasks: &[]profilerTask[int32]{}}
}

func (*resolver) QueryAsyncProfilerTaskProgress(unreadArgs) profilerProgress {
	return profilerProgress{&[]profilerLog{}, &[]*id{}, &[]*id{}}
}

func (*resolver) QueryAsyncProfilerAnalyze(unreadArgs) (profilerAnalysis, error) {
	return profilerAnalysis{}, unbuilt(asyncProfiling)
}

func (*resolver) CreatePprofTask(unreadArgs) refusedTask { return refuseTask(pprofProfiling) }

func (*resolver) QueryPprofTaskList(unreadArgs) profilerTasks[*int32] {
	return profilerTasks[*int32]{Tasks: &[]profilerTask[*int32]{}}
}

func (r *resolver) QueryPprofTaskProgress(args unreadArgs) profilerProgress {
	return r.QueryAsyncProfilerTaskProgress(args)
}

func (*resolver) QueryPprofAnalyze(unreadArgs) (profilerAnalysis, error) {
	return profilerAnalysis{}, unbuilt(pprofProfiling)
}
