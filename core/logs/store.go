package logs

import (
	"bytes"
	"strings"

	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/wire"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// The columns of a log's record.
const (
	serviceColumn = iota
	instanceColumn
	endpointColumn
	segmentIDColumn
	spanIDColumn
	layerColumn
)

// wordKey is the key of the terms that are words of the content. A tag without a key is no term.
const wordKey = ""

// Store is the stream of logs, and their reader.
type Store struct {
	backend storage.Backend
	model   *storage.Model
	records *stream.Records
}

// New registers the stream.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	model := &storage.Model{
		Name: "log", Kind: storage.Records, ClusterBy: []string{"service"}, Terms: terms,
		Columns: []storage.Column{
			serviceColumn:   {Name: "service", Type: storage.Text},
			instanceColumn:  {Name: "instance", Type: storage.Text},
			endpointColumn:  {Name: "endpoint", Type: storage.Text},
			segmentIDColumn: {Name: "segment_id", Type: storage.Text, Unique: true},
			spanIDColumn:    {Name: "span_id", Type: storage.Int},
			layerColumn:     {Name: "layer", Type: storage.Text},
		},
	}
	return &Store{backend: backend, model: model, records: registry.AddRecords(model)}
}

// Add stores a log, on the analysis goroutine, and keeps its strings. The content and the tags
// are those that Decode found; the other fields may have been changed since.
func (s *Store) Add(l *Log) {
	s.records.Add(l.Time, l.TraceID, bytes.Clone(l.body), []storage.Value{
		serviceColumn:   {Text: l.Service},
		instanceColumn:  {Text: l.Instance},
		endpointColumn:  {Text: l.Endpoint},
		segmentIDColumn: {Text: l.SegmentID},
		spanIDColumn:    {Int: int64(l.SpanID)},
		layerColumn:     {Text: l.Layer},
	}...)
}

func logOf(row *storage.Row) (l Log, err error) {
	err = l.Decode(row.Body)
	v := row.Values
	l.Time, l.TraceID, l.SegmentID, l.SpanID = row.Time, row.Key, v[segmentIDColumn].Text, int32(v[spanIDColumn].Int)
	l.Service, l.Instance, l.Endpoint, l.Layer = v[serviceColumn].Text, v[instanceColumn].Text, v[endpointColumn].Text, v[layerColumn].Text
	return l, err
}

// terms yields the tags and the words of a stored body.
func terms(body []byte, yield func(storage.Term)) {
	kind, content := Text, ""
	for f := (wire.Fields{Rest: body}); f.Next(); {
		if f.FieldNum == contentField {
			kind, content = readContent(&f, kind, content)
			continue
		}
		readTags(&f, func(tag source.Tag) {
			if term := tagTerm(tag); term.Key != wordKey {
				yield(term)
			}
		})
	}
	for word, rest := nextWord(searchable(kind, content)); word != ""; word, rest = nextWord(rest) {
		yield(storage.Term{Key: wordKey, Value: word})
	}
}

// tagTerm trims, since layouts pad levels and people type spaces around "=".
func tagTerm(tag source.Tag) storage.Term {
	return storage.Term{Key: strings.TrimSpace(tag.Key), Value: strings.TrimSpace(tag.Value)}
}
