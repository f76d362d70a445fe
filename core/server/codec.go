package server

import (
	"slices"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
)

// maxIdleBuffer is the most that a RawMessage holds on to after a large message, since a stream may never end.
const maxIdleBuffer = 1 << 20

// RawMessage is a gRPC message as it is on the wire. RecvMsg(&m) fills it without decoding, and reuses
// its buffer: the bytes are valid until the next call. A handler may also send one.
type RawMessage []byte

// codec passes a RawMessage through, and leaves all else to the protobuf codec.
type codec struct{ encoding.CodecV2 }

func (c codec) Unmarshal(data mem.BufferSlice, v any) error {
	m, ok := v.(*RawMessage)
	if !ok {
		return c.CodecV2.Unmarshal(data, v)
	}
	size := data.Len()
	if cap(*m) > maxIdleBuffer && size <= maxIdleBuffer {
		*m = nil
	}
	*m = slices.Grow((*m)[:0], size)[:size]
	data.CopyTo(*m)
	return nil
}

func (c codec) Marshal(v any) (mem.BufferSlice, error) {
	switch m := v.(type) {
	case *RawMessage:
		return c.Marshal(*m)
	case RawMessage:
		// The transport writes after SendMsg has returned, when the handler may have reused the bytes.
		return mem.BufferSlice{mem.Copy(m, mem.DefaultBufferPool())}, nil
	default:
		return c.CodecV2.Marshal(v)
	}
}
