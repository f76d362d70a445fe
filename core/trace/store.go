package trace

import (
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/wire"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// The columns of a segment's record.
const (
	serviceColumn = iota
	instanceColumn
	endpointColumn
	segmentIDColumn
	latencyColumn
	errorColumn
)

// Store is the streams of segments and of the events attached to their spans, and their reader.
type Store struct {
	backend storage.Backend
	model   *storage.Model
	records *stream.Records

	eventModel *storage.Model
	events     *stream.Records
}

// New registers the streams.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	model := &storage.Model{
		Name: "segment", Kind: storage.Records, ClusterBy: []string{"service", "endpoint"}, Terms: terms,
		Columns: []storage.Column{
			serviceColumn:   {Name: "service", Type: storage.Text},
			instanceColumn:  {Name: "instance", Type: storage.Text},
			endpointColumn:  {Name: "endpoint", Type: storage.Text},
			segmentIDColumn: {Name: "segment_id", Type: storage.Text, Unique: true},
			latencyColumn:   {Name: "latency", Type: storage.Int},
			errorColumn:     {Name: "error", Type: storage.Int},
		},
	}
	eventModel := &storage.Model{Name: "span_event", Kind: storage.Records}
	return &Store{
		backend: backend, model: model, records: registry.AddRecords(model),
		eventModel: eventModel, events: registry.AddRecords(eventModel),
	}
}

// Summary is what analysis makes of a segment, and what searches select it by.
type Summary struct {
	// The names are cut and grouped, unlike those in the segment itself.
	Service, Instance, Endpoint string
	// Start is in Unix milliseconds, and Latency in milliseconds.
	Start   int64
	Latency int32
	IsError bool
}

// Add stores a decoded segment, on the analysis goroutine. It keeps the segment's message and the summary's names.
func (s *Store) Add(segment *Segment, summary Summary) {
	s.records.Add(summary.Start, segment.TraceID, segment.body(), []storage.Value{
		serviceColumn:   {Text: asInID(summary.Service)},
		instanceColumn:  {Text: asInID(summary.Instance)},
		endpointColumn:  {Text: asInID(summary.Endpoint)},
		segmentIDColumn: {Text: segment.SegmentID},
		latencyColumn:   {Int: int64(summary.Latency)},
		errorColumn:     {Int: errorValue(summary.IsError)},
	}...)
}

// asInID is the name that a search, which selects by ID, will ask for.
func asInID(name string) string {
	if entity.IsBlank(name) {
		return "_blank"
	}
	return name
}

func errorValue(isError bool) int64 {
	if isError {
		return 1
	}
	return 0
}

// body is the message without the IDs, which have columns and do not compress.
// Encoders write fields in order, so it is nearly always the message's tail.
func (s *Segment) body() []byte {
	if !s.strayIDs {
		return s.message
	}
	body := make([]byte, 0, len(s.message))
	f := wire.Fields{Rest: s.message}
	for before := f.Rest; f.Next(); before = f.Rest {
		if f.FieldNum != traceIDField && f.FieldNum != segmentIDField {
			body = append(body, before[:len(before)-len(f.Rest)]...)
		}
	}
	return body
}

// terms yields every tag of a stored body. It looks into nothing else, and checks no text again.
func terms(body []byte, yield func(storage.Term)) {
	var span, pair wire.Fields
	segment := wire.Fields{Rest: body}
	for segment.Into(spansField, &span) {
		for span.Into(tagsField, &pair) {
			var term storage.Term
			for pair.Next() {
				if text, ok := pair.String(); ok && pair.FieldNum == 1 {
					term.Key = text
				} else if ok && pair.FieldNum == 2 {
					term.Value = text
				}
			}
			yield(term)
		}
	}
}
