package profile

import (
	"errors"
	"time"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/storage"
)

// The columns of a stack's record, whose key is its segment's ID.
const (
	taskColumn = iota
	takenColumn
	sequenceColumn
	hitsColumn
	microsColumn
)

// stackVersion is the first byte of a body. The frames follow, each after its length as a varint.
const stackVersion = 1

func newStackModel() *storage.Model {
	return &storage.Model{Name: "profile_stack", Kind: storage.Records, ClusterBy: []string{"task"}, Columns: []storage.Column{
		taskColumn:     {Name: "task", Type: storage.Text},
		takenColumn:    {Name: "taken", Type: storage.Int},
		sequenceColumn: {Name: "sequence", Type: storage.Int},
		hitsColumn:     {Name: "hits", Type: storage.Int},
		microsColumn:   {Name: "micros", Type: storage.Int},
	}}
}

// Stack is where a segment's code was seen to be: in one dump of its thread, or in some samples of a CPU profile.
type Stack struct {
	TaskID, SegmentID string
	// Frames has the outermost first.
	Frames []string
	// Taken is the time of the dump, or of the end of the CPU profile.
	Taken int64
	// Sequence numbers the dumps of a segment.
	Sequence int32
	// Hits is the number of CPU samples, and CPU the time that they stand for. A dump has neither.
	Hits int64
	CPU  time.Duration
}

// AddStack stores a stack.
func (s *Store) AddStack(stack Stack, received int64) {
	size := 1
	for _, frame := range stack.Frames {
		size += protowire.SizeBytes(len(frame))
	}
	body := append(make([]byte, 0, size), stackVersion)
	for _, frame := range stack.Frames {
		body = protowire.AppendString(body, frame)
	}
	s.stacks.Add(received, stack.SegmentID, body, []storage.Value{
		taskColumn:     {Text: stack.TaskID},
		takenColumn:    {Int: stack.Taken},
		sequenceColumn: {Int: int64(stack.Sequence)},
		hitsColumn:     {Int: stack.Hits},
		microsColumn:   {Int: stack.CPU.Microseconds()},
	}...)
}

func eachFrame(body []byte, yield func(frame []byte)) error {
	if len(body) == 0 || body[0] != stackVersion {
		return errors.New("a stack is of an unknown format version")
	}
	for rest := body[1:]; len(rest) > 0; {
		frame, size := protowire.ConsumeBytes(rest)
		if size < 0 {
			return protowire.ParseError(size)
		}
		yield(frame)
		rest = rest[size:]
	}
	return nil
}
