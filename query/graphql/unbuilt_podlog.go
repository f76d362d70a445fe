package graphql

const podLogs = "reading logs from Kubernetes pods"

type podContainers struct {
	ErrorReason *string
	Containers  []string
}

func (*resolver) ListContainers(unreadArgs) *podContainers {
	return &podContainers{ErrorReason: new(unbuilt(podLogs).Error())}
}

func (*resolver) OndemandPodLogs(unreadArgs) *logList {
	return &logList{ErrorReason: new(unbuilt(podLogs).Error())}
}
