// Package source holds what OAL rules read: one struct for each kind of thing that receivers observe.
//
// Sources are filled on the hot path. A producer reuses its structs and passes them by pointer, their strings
// may alias a large buffer, and nothing keeps them after a dispatch. Each has a Time, in Unix milliseconds,
// which chooses the minute that it counts in.
//
// A rule names a field as Go does but with a lower-case first letter, unless an `oal` tag says otherwise.
package source

import "github.com/windhover-apm/windhover/oal/entity"

// Source is a pointer to one of this package's source structs.
type Source interface {
	Kind() Kind
	// Entity is what the source's metrics are about.
	Entity() entity.Entity
}

// Kind tells sources apart without a type switch. The numbers are never stored.
type Kind uint8

// The kinds.
const (
	KindService Kind = iota
	KindServiceInstance
	KindEndpoint
	KindServiceRelation
	KindServiceInstanceRelation
	KindEndpointRelation
	KindDatabaseAccess
	KindCacheAccess
	KindMQAccess
	KindMQEndpointAccess
	KindJVMCPU
	KindJVMMemory
	KindJVMMemoryPool
	KindJVMGC
	KindJVMThread
	KindJVMClass
	KindCLRCPU
	KindCLRGC
	KindCLRThread
	KindBrowserAppTraffic
	KindBrowserAppSingleVersionTraffic
	KindBrowserAppPageTraffic
	KindBrowserAppPerf
	KindBrowserAppSingleVersionPerf
	KindBrowserAppPagePerf
	KindBrowserAppResourcePerf
	KindBrowserAppWebVitalsPerf
	KindBrowserAppWebInteractionPerf

	// Kinds is how many there are.
	Kinds = iota
)

// Text is a string that may be null, as its zero value is.
type Text struct {
	Value string
	Valid bool
}

// Some is a Text that is not null.
func Some(value string) Text { return Text{Value: value, Valid: true} }

// Tag is a tag of a span.
type Tag struct{ Key, Value string }

// TagValue is the value of the last tag with the key, or null.
func TagValue(tags []Tag, key string) Text {
	for i := len(tags) - 1; i >= 0; i-- {
		if tags[i].Key == key {
			return Some(tags[i].Value)
		}
	}
	return Text{}
}

func serviceEntity(service entity.Service) entity.Entity {
	return entity.Entity{Scope: entity.ScopeService, Service: service}
}

func instanceEntity(service entity.Service, name string) entity.Entity {
	return entity.Entity{Scope: entity.ScopeInstance, Service: service, Name: name}
}

func endpointEntity(service entity.Service, name string) entity.Entity {
	return entity.Entity{Scope: entity.ScopeEndpoint, Service: service, Name: name}
}
