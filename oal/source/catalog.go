package source

import (
	"reflect"
	"strings"
)

// All returns a new, zero source of every kind, in the order of the kinds.
func All() []Source {
	return []Source{
		new(Service), new(ServiceInstance), new(Endpoint),
		new(ServiceRelation), new(ServiceInstanceRelation), new(EndpointRelation),
		new(DatabaseAccess), new(CacheAccess), new(MQAccess), new(MQEndpointAccess),
		new(ServiceInstanceJVMCPU), new(ServiceInstanceJVMMemory), new(ServiceInstanceJVMMemoryPool),
		new(ServiceInstanceJVMGC), new(ServiceInstanceJVMThread), new(ServiceInstanceJVMClass),
		new(ServiceInstanceCLRCPU), new(ServiceInstanceCLRGC), new(ServiceInstanceCLRThread),
		new(BrowserAppTraffic), new(BrowserAppSingleVersionTraffic), new(BrowserAppPageTraffic),
		new(BrowserAppPerf), new(BrowserAppSingleVersionPerf), new(BrowserAppPagePerf),
		new(BrowserAppResourcePerf), new(BrowserAppWebVitalsPerf), new(BrowserAppWebInteractionPerf),
	}
}

// Name is the source's name in rules, which is also that of its type.
func Name(s Source) string { return reflect.TypeOf(s).Elem().Name() }

// NotFedError is about a source that SkyWalking has, but that no receiver here feeds.
type NotFedError struct{ Source string }

func (e *NotFedError) Error() string {
	return "source " + e.Source + " is not supported: no receiver feeds it"
}

// IsNotFed reports whether the name is that of a source that only SkyWalking feeds.
func IsNotFed(name string) bool {
	switch name {
	case "EnvoyInstanceMetric", "Event", "GenAIProviderAccess", "GenAIModelAccess":
		return true
	default:
		return strings.HasPrefix(name, "TCPService") || strings.HasPrefix(name, "K8S") || strings.HasPrefix(name, "Cilium")
	}
}
