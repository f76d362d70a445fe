// Package trace decodes trace segments, stores them, and reads them back as searches and whole traces.
package trace

import "github.com/windhover-apm/windhover/oal/source"

// Segment is the part of a trace that one thread of one process saw: the protocol's SegmentObject.
// Decode fills it. Its strings alias the message, and its slices are overwritten by the next Decode.
type Segment struct {
	TraceID, SegmentID string
	Service, Instance  string
	Spans              []Span
	IsSizeLimited      bool

	// message is what was decoded, less the IDs that it starts with. strayIDs says that others remain in it.
	message  []byte
	strayIDs bool
	// tags and refs back the slices of all spans.
	tags []source.Tag
	refs []Ref
}

// Span is one operation.
type Span struct {
	ID, ParentID int32
	// Start and End are in Unix milliseconds.
	Start, End    int64
	OperationName string
	Peer          string
	Type          SpanType
	Layer         SpanLayer
	ComponentID   int32
	IsError       bool
	SkipAnalysis  bool
	Tags          []source.Tag
	Refs          []Ref

	// logs is the span's message from its first log on.
	logs []byte
}

// Ref names the span of another segment that caused a span.
type Ref struct {
	Type            RefType
	ParentSpanID    int32
	TraceID         string
	ParentSegmentID string
	ParentService   string
	ParentInstance  string
	ParentEndpoint  string
	// Address is the protocol's networkAddressUsedAtPeer: what the caller dialled.
	Address string
}

// Log is an event within a span.
type Log struct {
	Time int64
	Data []source.Tag
}

// SpanType is a span's place in its process. Like the other enumerations it may hold any number.
type SpanType int32

// The span types.
const (
	Entry SpanType = iota
	Exit
	Local
)

// String is the type's name in the query API.
func (t SpanType) String() string { return nameOf(int32(t), "UNRECOGNIZED", "Entry", "Exit", "Local") }

// SpanLayer is the kind of technology that a span used.
type SpanLayer int32

// The span layers.
const (
	LayerUnknown SpanLayer = iota
	LayerDatabase
	LayerRPCFramework
	LayerHTTP
	LayerMQ
	LayerCache
	LayerFaaS
	LayerGenAI
)

// String is the layer's name in the protocol and the query API.
func (l SpanLayer) String() string {
	return nameOf(int32(l), "Unknown", "Unknown", "Database", "RPCFramework", "Http", "MQ", "Cache", "FAAS", "GenAI")
}

// RefType says what lies between a span and its parent.
type RefType int32

// The ref types.
const (
	CrossProcess RefType = iota
	CrossThread
)

// String is the type's name in the query API.
func (t RefType) String() string {
	return nameOf(int32(t), "CROSS_PROCESS", "CROSS_PROCESS", "CROSS_THREAD")
}

func nameOf(number int32, unlisted string, names ...string) string {
	if number < 0 || int(number) >= len(names) {
		return unlisted
	}
	return names[number]
}
