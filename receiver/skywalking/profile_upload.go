package skywalking

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// maxGoProfileSize holds before and after decompression.
const maxGoProfileSize = 16 << 20

// goProfileStream takes the Go agent's CPU profiles in chunks. A bad profile does not end the stream, which the agent keeps for life.
func (p *Profile) goProfileStream(name string) method {
	return p.clientStream(name, func(stream grpc.ServerStream, d *delivery) error {
		upload := goUpload{delivery: d}
		defer upload.abandon()
		return receiveAll(stream, func(payload []byte) error { return upload.take(stream.Context(), payload) })
	})
}

// goChunk is the protocol's GoProfileData, which the bindings lack.
type goChunk struct {
	taskID string
	data   []byte
	isLast bool
}

func decodeGoChunk(payload []byte) (chunk goChunk, err error) {
	for len(payload) > 0 {
		number, value, rest, err := nextField(payload)
		if err != nil {
			return chunk, err
		}
		switch number {
		case 1:
			chunk.taskID = string(value)
		case 2:
			chunk.data = value
		case 3:
			_, _, tagSize := protowire.ConsumeTag(payload)
			flag, _ := protowire.ConsumeVarint(payload[tagSize:])
			chunk.isLast = flag != 0
		}
		payload = rest
	}
	if chunk.taskID == "" || len(chunk.taskID) > maxPollSize || !utf8.ValidString(chunk.taskID) {
		return chunk, errors.New("a chunk of a Go profile has no valid taskId")
	}
	return chunk, nil
}

// goUpload joins the chunks of one task at a time.
type goUpload struct {
	*delivery

	taskID string
	data   []byte
}

// take journals a finished profile uncompressed, with its task's ID as the context.
func (u *goUpload) take(ctx context.Context, payload []byte) error {
	chunk, err := decodeGoChunk(payload)
	if err != nil {
		u.refuse(malformed(err))
		return nil
	}
	if chunk.taskID != u.taskID {
		u.abandon()
	}
	// One byte past the limit is enough to have the profile refused at its end.
	u.taskID, u.data = chunk.taskID, append(u.data, chunk.data[:min(len(chunk.data), maxGoProfileSize+1-len(u.data))]...)
	if !chunk.isLast {
		return nil
	}
	data, fault := unpackGoProfile(u.data)
	u.data = nil
	if fault != nil {
		u.refuse(fault)
		return nil
	}
	if len(data) == 0 {
		return nil
	}
	// A profile does not name its task, and so inherits it from its chunks.
	u.inherited = []byte(u.taskID)
	return u.add(ctx, message{format: journal.GoProfile, bequest: func([]byte) string { return "" }}, data)
}

func (u *goUpload) abandon() {
	if len(u.data) > 0 {
		u.refuse(&analysis.Fault{Reason: "incomplete", Err: fmt.Errorf("the last chunk of the Go profile of task %s never came", u.taskID)})
	}
	u.data = nil
}

// unpackGoProfile does not leave decompression to the parser, which knows no limit.
func unpackGoProfile(data []byte) ([]byte, *analysis.Fault) {
	if len(data) <= maxGoProfileSize && bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		reader, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(reader, maxGoProfileSize+1))
		}
		if err != nil {
			return nil, malformed(fmt.Errorf("decompress a Go profile: %w", err))
		}
	}
	if len(data) > maxGoProfileSize {
		return nil, goProfileTooLarge(maxGoProfileSize, "bytes")
	}
	return data, nil
}

func goProfileTooLarge(limit int, unit string) *analysis.Fault {
	return &analysis.Fault{Reason: "too_large", Err: fmt.Errorf("a Go profile has over %d %s", limit, unit)}
}
