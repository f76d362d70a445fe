package graphql

type process struct {
	ID, ServiceID, InstanceID       id
	Name, ServiceName, InstanceName string
	AgentID, DetectType             string
	Attributes                      []attribute
	Labels                          []string
}

type processNode struct {
	ID, ServiceID, ServiceInstanceID       id
	Name, ServiceName, ServiceInstanceName string
	IsReal                                 bool
}

// processArgs has the arguments of all the group's queries, none of which reads any.
type processArgs struct {
	graphArgs

	ProcessID, ServiceID, InstanceID, ServiceInstanceID id
	Instance                                            instanceCondition
	Labels                                              []string
}

func (*resolver) ListProcesses(processArgs) []process { return nil }

func (*resolver) GetProcess(processArgs) *process { return nil }

func (*resolver) EstimateProcessScale(processArgs) long { return 0 }

func (*resolver) GetProcessTopology(processArgs) *graph[processNode] { return &graph[processNode]{} }

func (*resolver) GetProcessTopologyByName(processArgs) *graph[processNode] {
	return &graph[processNode]{}
}
