package trace

import (
	"fmt"

	"github.com/windhover-apm/windhover/core/wire"
	"github.com/windhover-apm/windhover/oal/source"
)

// MaxParts is how many spans, tags and refs a segment may have in all. It bounds memory,
// since an empty span takes two bytes to send and over a hundred to hold. Agents stop at 300 spans by default.
const MaxParts = 500_000

// The reasons for which Decode refuses a message.
var (
	ErrMalformed   = wire.ErrMalformed
	ErrInvalidUTF8 = wire.ErrInvalidUTF8
	ErrTooLarge    = fmt.Errorf("the segment has more than %d spans, tags and refs", MaxParts)
)

// The numbers of the fields that more than the decoder looks for.
const (
	traceIDField   = 1
	segmentIDField = 2
	spansField     = 3
	tagsField      = 12
	logsField      = 13
)

// Decode replaces the segment with a binary SegmentObject, which must not change while the segment is in use.
// It allocates only when the segment is larger than all before it. After an error the segment holds what preceded the fault.
func (s *Segment) Decode(message []byte) error {
	// What stayed behind in the slices would keep old messages from being collected.
	clear(s.Spans)
	clear(s.tags)
	clear(s.refs)
	*s = Segment{Spans: s.Spans[:0], tags: s.tags[:0], refs: s.refs[:0], message: message}
	f := wire.Fields{Rest: message}
	for before := f.Rest; f.Next(); before = f.Rest {
		switch f.FieldNum {
		case traceIDField, segmentIDField:
			id := &s.TraceID
			if f.FieldNum == segmentIDField {
				id = &s.SegmentID
			}
			if f.Text(id) && len(before) == len(s.message) {
				s.message = f.Rest
			} else {
				s.strayIDs = true
			}
		case spansField:
			if span, ok := f.MessageData(); ok {
				f.Fail(s.decodeSpan(span))
			}
		case 4:
			f.Text(&s.Service)
		case 5:
			f.Text(&s.Instance)
		case 6:
			f.Flag(&s.IsSizeLimited)
		}
	}
	return f.Err
}

func (s *Segment) decodeSpan(message []byte) error {
	s.Spans = append(s.Spans, Span{})
	span, firstTag, firstRef := &s.Spans[len(s.Spans)-1], len(s.tags), len(s.refs)
	f := wire.Fields{Rest: message}
	for before := f.Rest; s.fits(&f) && f.Next(); before = f.Rest {
		switch f.FieldNum {
		case 1:
			wire.Number(&f, &span.ID)
		case 2:
			wire.Number(&f, &span.ParentID)
		case 3:
			wire.Number(&f, &span.Start)
		case 4:
			wire.Number(&f, &span.End)
		case 5:
			if ref, ok := f.MessageData(); ok {
				s.refs = append(s.refs, Ref{})
				f.Fail(s.refs[len(s.refs)-1].decode(ref))
			}
		case 6:
			f.Text(&span.OperationName)
		case 7:
			f.Text(&span.Peer)
		case 8:
			wire.Number(&f, &span.Type)
		case 9:
			wire.Number(&f, &span.Layer)
		case 10:
			wire.Number(&f, &span.ComponentID)
		case 11:
			f.Flag(&span.IsError)
		case tagsField:
			if tag, ok := f.Pair(); ok {
				s.tags = append(s.tags, tag)
			}
		case logsField:
			if _, ok := readLog(&f, func(source.Tag) {}); ok && span.logs == nil {
				span.logs = before
			}
		case 14:
			f.Flag(&span.SkipAnalysis)
		}
	}
	span.Tags, span.Refs = s.tags[firstTag:len(s.tags):len(s.tags)], s.refs[firstRef:len(s.refs):len(s.refs)]
	return f.Err
}

func (s *Segment) fits(f *wire.Fields) bool {
	if len(s.Spans)+len(s.tags)+len(s.refs) > MaxParts {
		f.Fail(ErrTooLarge)
	}
	return f.Err == nil
}

func (r *Ref) decode(message []byte) error {
	f := wire.Fields{Rest: message}
	for f.Next() {
		switch f.FieldNum {
		case 1:
			wire.Number(&f, &r.Type)
		case 2:
			f.Text(&r.TraceID)
		case 3:
			f.Text(&r.ParentSegmentID)
		case 4:
			wire.Number(&f, &r.ParentSpanID)
		case 5:
			f.Text(&r.ParentService)
		case 6:
			f.Text(&r.ParentInstance)
		case 7:
			f.Text(&r.ParentEndpoint)
		case 8:
			f.Text(&r.Address)
		}
	}
	return f.Err
}

// readLog reads the current field as a Log.
func readLog(f *wire.Fields, data func(source.Tag)) (time int64, ok bool) {
	var log wire.Fields
	if log.Rest, ok = f.MessageData(); !ok {
		return 0, false
	}
	for log.Next() {
		switch log.FieldNum {
		case 1:
			wire.Number(&log, &time)
		case 2:
			if tag, isPair := log.Pair(); isPair {
				data(tag)
			}
		}
	}
	f.Fail(log.Err)
	return time, true
}

// Logs decodes the span's logs, which Decode has only checked.
func (s *Span) Logs() (logs []Log) {
	for f := (wire.Fields{Rest: s.logs}); f.Next(); {
		if f.FieldNum != logsField {
			continue
		}
		var data []source.Tag
		if time, ok := readLog(&f, func(tag source.Tag) { data = append(data, tag) }); ok {
			logs = append(logs, Log{time, data})
		}
	}
	return logs
}
