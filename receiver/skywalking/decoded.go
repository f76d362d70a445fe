package skywalking

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// report is a message that names its service.
type report interface {
	proto.Message
	GetService() string
}

// handleDecoded is handleChecked for a kind of message that need only name a service.
func handleDecoded[M report](in intake, format journal.Format, maxSize int, handle func(M, *journal.Entry)) message {
	return handleChecked(in, format, maxSize, func(m M, _ int64) *analysis.Fault {
		if entity.IsBlank(m.GetService()) {
			return &analysis.Fault{Reason: "no_service", Err: errors.New("the message names no service")}
		}
		return nil
	}, handle)
}

// handleChecked declares a kind of message that is rare enough for its generated decoder. The handler gets only those that are
// well-formed and pass the check at their time of receipt. maxSize bounds the memory of decoding, which is many times the size.
func handleChecked[M proto.Message](
	in intake, format journal.Format, maxSize int, check func(m M, received int64) *analysis.Fault, handle func(M, *journal.Entry),
) message {
	var prototype M
	decode := func(payload []byte, received int64) (M, *analysis.Fault) {
		decoded, _ := prototype.ProtoReflect().New().Interface().(M)
		if len(payload) > maxSize {
			return decoded, &analysis.Fault{Reason: "too_large", Err: fmt.Errorf("the message is over %d bytes", maxSize)}
		}
		if err := proto.Unmarshal(payload, decoded); err != nil {
			return decoded, malformed(err)
		}
		return decoded, check(decoded, received)
	}
	in.core.Streams.Handle(format, func(entry *journal.Entry) {
		if decoded, fault := decode(entry.Payload, entry.Received); fault == nil {
			handle(decoded, entry)
		} else {
			in.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: fault.Reason}, entry.Sender, "message", proto.MessageName(decoded), "error", fault.Err)
		}
	})
	return message{format: format, prototype: prototype, check: func(payload []byte) *analysis.Fault {
		_, fault := decode(payload, in.core.Clock.Now().UnixMilli())
		return fault
	}}
}
