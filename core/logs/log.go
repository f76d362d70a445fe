// Package logs decodes the logs that agents send, stores them, and searches them by owner, trace, tag and keyword.
package logs

import (
	"fmt"

	"github.com/windhover-apm/windhover/core/wire"
	"github.com/windhover-apm/windhover/oal/source"
)

// MaxTags bounds memory, since an empty tag takes two bytes to send and 32 to hold.
const MaxTags = 10_000

// ErrTooLarge is why Decode refuses a well-formed message.
var ErrTooLarge = fmt.Errorf("the log has more than %d tags", MaxTags)

// Log is the protocol's LogData. Decode fills it. Its strings alias the message, and its tags are overwritten by the next Decode.
type Log struct {
	// Time is in Unix milliseconds.
	Time                        int64
	Service, Instance, Endpoint string
	Layer                       string
	TraceID, SegmentID          string
	SpanID                      int32
	ContentType                 ContentType
	Content                     string
	Tags                        []source.Tag

	// body is the message's fields that get no column.
	body []byte
}

// ContentType is the syntax of a log's content. A log without a body is an empty text.
type ContentType uint8

// The content types, in the order of their fields in LogDataBody.
const (
	Text ContentType = iota
	JSON
	YAML
)

// String is the type's name in the query API.
func (t ContentType) String() string { return [...]string{"TEXT", "JSON", "YAML"}[t] }

// ServiceField is the number of the field that names a message's service.
const ServiceField = 2

const (
	contentField = 5
	tagsField    = 7
	// textField is the first of the content's alternatives.
	textField = 2
)

// Decode replaces the log with a binary LogData, which must not change while the log is in use.
// It allocates only when the log is larger than all before it.
func (l *Log) Decode(message []byte) error {
	clear(l.Tags) // They would keep old messages from being collected.
	*l = Log{Tags: l.Tags[:0], body: l.body[:0]}
	f := wire.Fields{Rest: message}
	for before := f.Rest; f.Next(); before = f.Rest {
		if f.FieldNum == contentField || f.FieldNum == tagsField {
			l.body = append(l.body, before[:len(before)-len(f.Rest)]...)
		}
		switch f.FieldNum {
		case 1:
			wire.Number(&f, &l.Time)
		case ServiceField:
			f.Text(&l.Service)
		case 3:
			f.Text(&l.Instance)
		case 4:
			f.Text(&l.Endpoint)
		case contentField:
			l.ContentType, l.Content = readContent(&f, l.ContentType, l.Content)
		case 6:
			l.readTraceContext(&f)
		case tagsField:
			readTags(&f, func(tag source.Tag) {
				if len(l.Tags) <= MaxTags {
					l.Tags = append(l.Tags, tag)
				}
			})
		case 8:
			f.Text(&l.Layer)
		}
	}
	if len(l.Tags) > MaxTags {
		return ErrTooLarge
	}
	return f.Err
}

func (l *Log) readTraceContext(f *wire.Fields) {
	var context wire.Fields
	for context.Rest, _ = f.MessageData(); context.Next(); {
		switch context.FieldNum {
		case 1:
			context.Text(&l.TraceID)
		case 2:
			context.Text(&l.SegmentID)
		case 3:
			wire.Number(&context, &l.SpanID)
		}
	}
	f.Fail(context.Err)
}

// readContent merges the current field, a LogDataBody, into the content so far.
func readContent(f *wire.Fields, kind ContentType, content string) (ContentType, string) {
	var body wire.Fields
	for body.Rest, _ = f.MessageData(); body.Next(); {
		alternative, ok := body.MessageData()
		if !ok || body.FieldNum < textField || body.FieldNum > textField+uint32(YAML) {
			continue
		}
		if next := ContentType(body.FieldNum - textField); next != kind {
			kind, content = next, ""
		}
		text := wire.Fields{Rest: alternative}
		for text.Next() {
			if text.FieldNum == 1 {
				text.Text(&content)
			}
		}
		body.Fail(text.Err)
	}
	f.Fail(body.Err)
	return kind, content
}

// readTags reads the current field as a LogTags.
func readTags(f *wire.Fields, yield func(source.Tag)) {
	var tags wire.Fields
	for tags.Rest, _ = f.MessageData(); tags.Next(); {
		if tags.FieldNum != 1 {
			continue
		}
		if tag, ok := tags.Pair(); ok {
			yield(tag)
		}
	}
	f.Fail(tags.Err)
}
