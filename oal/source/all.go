package source

import (
	"reflect"
	"slices"
	"strings"
)

// All returns an empty source of each kind. Rules call a source by the name of its type.
func All() []Source {
	return []Source{
		&Service{}, &ServiceInstance{}, &Endpoint{}, &ServiceRelation{}, &ServiceInstanceRelation{}, &EndpointRelation{},
		&DatabaseAccess{}, &CacheAccess{}, &MQAccess{}, &MQEndpointAccess{},
		&ServiceInstanceJVMCPU{}, &ServiceInstanceJVMMemory{}, &ServiceInstanceJVMMemoryPool{},
		&ServiceInstanceJVMGC{}, &ServiceInstanceJVMThread{}, &ServiceInstanceJVMClass{},
		&ServiceInstanceCLRCPU{}, &ServiceInstanceCLRGC{}, &ServiceInstanceCLRThread{},
		&BrowserAppTraffic{}, &BrowserAppSingleVersionTraffic{}, &BrowserAppPageTraffic{},
		&BrowserAppPerf{}, &BrowserAppSingleVersionPerf{}, &BrowserAppPagePerf{},
		&BrowserAppResourcePerf{}, &BrowserAppWebVitalsPerf{}, &BrowserAppWebInteractionPerf{},
	}
}

// IsUnfed reports whether a name is that of a source of SkyWalking's that nothing here produces.
func IsUnfed(name string) bool {
	families := []string{"TCPService", "K8S", "Cilium", "EnvoyInstanceMetric", "Event", "GenAI"}
	return slices.ContainsFunc(families, func(family string) bool { return strings.HasPrefix(name, family) })
}

// EnumOf describes one of the enumerations that sources have.
func EnumOf(t reflect.Type) *Enum { return enums()[t] }
