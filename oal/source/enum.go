package source

import (
	"reflect"
	"strings"

	"github.com/windhover-apm/windhover/oal/entity"
)

// Enum is an enumeration as rules spell it.
type Enum struct {
	Name string
	// Constants are indexed by value. The zero value is null if it has no name, as in all of this package's.
	Constants []string
}

// Enums gives the enumeration of each Go type that is one.
func Enums() map[reflect.Type]*Enum {
	nullable := func(name, constants string) *Enum {
		return &Enum{Name: name, Constants: append([]string{""}, strings.Fields(constants)...)}
	}
	return map[reflect.Type]*Enum{
		reflect.TypeFor[entity.Layer]():    {Name: "Layer", Constants: append([]string{entity.LayerUndefined.String()}, entity.LayerNames()...)},
		reflect.TypeFor[RequestType]():     nullable("RequestType", "DATABASE HTTP RPC gRPC LOGIC TCP MQ GenAI"),
		reflect.TypeFor[DetectPoint]():     nullable("DetectPoint", "SERVER CLIENT PROXY UNRECOGNIZED"),
		reflect.TypeFor[CacheOperation]():  nullable("VirtualCacheOperation", "Write Read Others"),
		reflect.TypeFor[MQOperation]():     nullable("MQOperation", "Consume Produce"),
		reflect.TypeFor[GCPhase]():         nullable("GCPhase", "NEW OLD NORMAL"),
		reflect.TypeFor[TrafficCategory](): nullable("BrowserAppTrafficCategory", "NORMAL FIRST_ERROR ERROR"),
		reflect.TypeFor[ErrorCategory]():   nullable("BrowserErrorCategory", "AJAX RESOURCE VUE PROMISE JS UNKNOWN"),
		reflect.TypeFor[MemoryPoolType](): nullable("MemoryPoolType", `
			CODE_CACHE_USAGE NEWGEN_USAGE OLDGEN_USAGE SURVIVOR_USAGE PERMGEN_USAGE METASPACE_USAGE ZHEAP_USAGE
			COMPRESSED_CLASS_SPACE_USAGE CODEHEAP_NON_NMETHODS_USAGE CODEHEAP_PROFILED_NMETHODS_USAGE
			CODEHEAP_NON_PROFILED_NMETHODS_USAGE`),
	}
}

// RequestType is the kind of a call.
type RequestType uint8

// The values of RequestType.
const (
	RequestDatabase RequestType = iota + 1
	RequestHTTP
	RequestRPC
	RequestGRPC
	RequestLogic
	RequestTCP
	RequestMQ
	RequestGenAI
)

// DetectPoint is the side from which a call was seen.
type DetectPoint uint8

// The values of DetectPoint.
const (
	DetectServer DetectPoint = iota + 1
	DetectClient
	DetectProxy
	DetectUnrecognized
)

// CacheOperation is what a call to a cache did.
type CacheOperation uint8

// The values of CacheOperation.
const (
	CacheWrite CacheOperation = iota + 1
	CacheRead
	CacheOthers
)

// MQOperation is what was done with a message.
type MQOperation uint8

// The values of MQOperation.
const (
	MQConsume MQOperation = iota + 1
	MQProduce
)

// GCPhase is the generation that a JVM's collector works on.
type GCPhase uint8

// The values of GCPhase.
const (
	GCNew GCPhase = iota + 1
	GCOld
	GCNormal
)

// TrafficCategory tells page views from errors.
type TrafficCategory uint8

// The values of TrafficCategory.
const (
	TrafficNormal TrafficCategory = iota + 1
	TrafficFirstError
	TrafficError
)

// ErrorCategory is where a browser's error came from.
type ErrorCategory uint8

// The values of ErrorCategory.
const (
	ErrorAjax ErrorCategory = iota + 1
	ErrorResource
	ErrorVue
	ErrorPromise
	ErrorJS
	ErrorUnknown
)

// MemoryPoolType is one of a JVM's memory pools.
type MemoryPoolType uint8

// The values of MemoryPoolType.
const (
	PoolCodeCache MemoryPoolType = iota + 1
	PoolNewGen
	PoolOldGen
	PoolSurvivor
	PoolPermGen
	PoolMetaspace
	PoolZHeap
	PoolCompressedClassSpace
	PoolCodeHeapNonNMethods
	PoolCodeHeapProfiledNMethods
	PoolCodeHeapNonProfiledNMethods
)
