// Package wire walks binary protobuf without allocating, for the messages that are too many for generated decoders.
package wire

import (
	"errors"
	"unicode/utf8"

	"github.com/VictoriaMetrics/easyproto"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/oal/source"
)

// The faults that end a walk.
var (
	ErrMalformed   = errors.New("the message is not valid protobuf")
	ErrInvalidUTF8 = errors.New("the message has text that is not valid UTF-8")
)

// Fields walks a message as proto.Unmarshal does: a field of an unexpected wire type is an unknown
// one, unknown fields are skipped, and the first fault ends the walk. Text aliases the message.
type Fields struct {
	easyproto.FieldContext
	// Rest is the message after the current field.
	Rest []byte
	Err  error
}

// Next moves to the next field, and reports whether there is one.
func (f *Fields) Next() bool {
	for len(f.Rest) > 0 {
		rest, err := f.NextField(f.Rest)
		if err != nil {
			f.skipGroup()
			continue
		}
		if !protowire.Number(f.FieldNum).IsValid() {
			f.Fail(ErrMalformed)
			break
		}
		f.Rest = rest
		return true
	}
	return false
}

// skipGroup passes the one valid thing that easyproto refuses, and fails on any other.
func (f *Fields) skipGroup() {
	number, _, size := protowire.ConsumeField(f.Rest)
	if size < 0 || !number.IsValid() {
		f.Fail(ErrMalformed)
		return
	}
	f.Rest = f.Rest[size:]
}

// Fail ends the walk, unless the error is nil.
func (f *Fields) Fail(err error) {
	if err != nil {
		f.Rest, f.Err = nil, err
	}
}

// Text reads the current field as a string, and reports whether it is one.
func (f *Fields) Text(into *string) bool {
	text, ok := f.String()
	if ok {
		*into = text
		if !utf8.ValidString(text) {
			f.Fail(ErrInvalidUTF8)
		}
	}
	return ok
}

// Flag reads the current field as a bool.
func (f *Fields) Flag(into *bool) {
	if v, ok := f.Uint64(); ok {
		*into = v != 0
	}
}

// Number reads the current field as an integer. It keeps the low bits of a value that is too wide, as protobuf prescribes.
func Number[T ~int32 | ~int64](f *Fields, into *T) {
	if v, ok := f.Uint64(); ok {
		*into = T(v)
	}
}

// Into starts the inner walk on the next embedded message of the given number.
func (f *Fields) Into(number uint32, inner *Fields) (found bool) {
	for !found && f.Next() {
		if f.FieldNum == number {
			inner.Rest, found = f.MessageData()
		}
	}
	return found
}

// Pair reads the current field as a KeyStringValuePair.
func (f *Fields) Pair() (tag source.Tag, ok bool) {
	var pair Fields
	if pair.Rest, ok = f.MessageData(); !ok {
		return tag, false
	}
	for pair.Next() {
		switch pair.FieldNum {
		case 1:
			pair.Text(&tag.Key)
		case 2:
			pair.Text(&tag.Value)
		}
	}
	f.Fail(pair.Err)
	return tag, true
}
