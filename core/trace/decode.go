package trace

import (
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/oal/source"
)

// MaxParts is how many spans, tags and refs a segment may have in all. It bounds memory,
// since an empty span takes two bytes to send and over a hundred to hold. Agents stop at 300 spans by default.
const MaxParts = 500_000

// The reasons for which Decode refuses a message.
var (
	ErrMalformed   = errors.New("the segment is not a valid protobuf message")
	ErrInvalidUTF8 = errors.New("the segment has text that is not valid UTF-8")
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
	f := fields{rest: message}
	for before := f.rest; f.next(); before = f.rest {
		switch f.FieldNum {
		case traceIDField, segmentIDField:
			id := &s.TraceID
			if f.FieldNum == segmentIDField {
				id = &s.SegmentID
			}
			if f.text(id) && len(before) == len(s.message) {
				s.message = f.rest
			} else {
				s.strayIDs = true
			}
		case spansField:
			if span, ok := f.MessageData(); ok {
				f.fail(s.decodeSpan(span))
			}
		case 4:
			f.text(&s.Service)
		case 5:
			f.text(&s.Instance)
		case 6:
			f.flag(&s.IsSizeLimited)
		}
	}
	return f.err
}

func (s *Segment) decodeSpan(message []byte) error {
	s.Spans = append(s.Spans, Span{})
	span, firstTag, firstRef := &s.Spans[len(s.Spans)-1], len(s.tags), len(s.refs)
	f := fields{rest: message}
	for before := f.rest; s.fits(&f) && f.next(); before = f.rest {
		switch f.FieldNum {
		case 1:
			number(&f, &span.ID)
		case 2:
			number(&f, &span.ParentID)
		case 3:
			number(&f, &span.Start)
		case 4:
			number(&f, &span.End)
		case 5:
			if ref, ok := f.MessageData(); ok {
				s.refs = append(s.refs, Ref{})
				f.fail(s.refs[len(s.refs)-1].decode(ref))
			}
		case 6:
			f.text(&span.OperationName)
		case 7:
			f.text(&span.Peer)
		case 8:
			number(&f, &span.Type)
		case 9:
			number(&f, &span.Layer)
		case 10:
			number(&f, &span.ComponentID)
		case 11:
			f.flag(&span.IsError)
		case tagsField:
			if tag, ok := f.pair(); ok {
				s.tags = append(s.tags, tag)
			}
		case logsField:
			if _, ok := f.log(func(source.Tag) {}); ok && span.logs == nil {
				span.logs = before
			}
		case 14:
			f.flag(&span.SkipAnalysis)
		}
	}
	span.Tags, span.Refs = s.tags[firstTag:len(s.tags):len(s.tags)], s.refs[firstRef:len(s.refs):len(s.refs)]
	return f.err
}

func (s *Segment) fits(f *fields) bool {
	if len(s.Spans)+len(s.tags)+len(s.refs) > MaxParts {
		f.fail(ErrTooLarge)
	}
	return f.err == nil
}

func (r *Ref) decode(message []byte) error {
	f := fields{rest: message}
	for f.next() {
		switch f.FieldNum {
		case 1:
			number(&f, &r.Type)
		case 2:
			f.text(&r.TraceID)
		case 3:
			f.text(&r.ParentSegmentID)
		case 4:
			number(&f, &r.ParentSpanID)
		case 5:
			f.text(&r.ParentService)
		case 6:
			f.text(&r.ParentInstance)
		case 7:
			f.text(&r.ParentEndpoint)
		case 8:
			f.text(&r.Address)
		}
	}
	return f.err
}

// pair reads the current field as a KeyStringValuePair.
func (f *fields) pair() (tag source.Tag, ok bool) {
	var pair fields
	if pair.rest, ok = f.MessageData(); !ok {
		return tag, false
	}
	for pair.next() {
		switch pair.FieldNum {
		case 1:
			pair.text(&tag.Key)
		case 2:
			pair.text(&tag.Value)
		}
	}
	f.fail(pair.err)
	return tag, true
}

// log reads the current field as a Log.
func (f *fields) log(data func(source.Tag)) (time int64, ok bool) {
	var log fields
	if log.rest, ok = f.MessageData(); !ok {
		return 0, false
	}
	for log.next() {
		switch log.FieldNum {
		case 1:
			number(&log, &time)
		case 2:
			if tag, isPair := log.pair(); isPair {
				data(tag)
			}
		}
	}
	f.fail(log.err)
	return time, true
}

// Logs decodes the span's logs, which Decode has only checked.
func (s *Span) Logs() (logs []Log) {
	for f := (fields{rest: s.logs}); f.next(); {
		if f.FieldNum != logsField {
			continue
		}
		var data []source.Tag
		if time, ok := f.log(func(tag source.Tag) { data = append(data, tag) }); ok {
			logs = append(logs, Log{time, data})
		}
	}
	return logs
}
