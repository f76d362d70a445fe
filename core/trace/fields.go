package trace

import (
	"unicode/utf8"

	"github.com/VictoriaMetrics/easyproto"
	"google.golang.org/protobuf/encoding/protowire"
)

// fields walks a message as proto.Unmarshal does: a field of an unexpected wire type is an unknown
// one, unknown fields are skipped, and the first fault ends the walk.
type fields struct {
	easyproto.FieldContext
	rest []byte
	err  error
}

func (f *fields) next() bool {
	for len(f.rest) > 0 {
		rest, err := f.NextField(f.rest)
		if err != nil {
			f.skipGroup()
			continue
		}
		if !protowire.Number(f.FieldNum).IsValid() {
			f.fail(ErrMalformed)
			break
		}
		f.rest = rest
		return true
	}
	return false
}

// skipGroup passes the one valid thing that easyproto refuses, and fails on any other.
func (f *fields) skipGroup() {
	number, _, size := protowire.ConsumeField(f.rest)
	if size < 0 || !number.IsValid() {
		f.fail(ErrMalformed)
		return
	}
	f.rest = f.rest[size:]
}

// fail ends the walk, unless the error is nil.
func (f *fields) fail(err error) {
	if err != nil {
		f.rest, f.err = nil, err
	}
}

func (f *fields) text(into *string) bool {
	text, ok := f.String()
	if ok {
		*into = text
		if !utf8.ValidString(text) {
			f.fail(ErrInvalidUTF8)
		}
	}
	return ok
}

func (f *fields) flag(into *bool) {
	if v, ok := f.Uint64(); ok {
		*into = v != 0
	}
}

// number keeps the low bits of a value that is too wide, as protobuf prescribes.
func number[T ~int32 | ~int64](f *fields, into *T) {
	if v, ok := f.Uint64(); ok {
		*into = T(v)
	}
}

// into starts the inner walk on the next embedded message of the given number.
func (f *fields) into(number uint32, inner *fields) (found bool) {
	for !found && f.next() {
		if f.FieldNum == number {
			inner.rest, found = f.MessageData()
		}
	}
	return found
}
