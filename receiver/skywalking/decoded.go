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

// handleDecoded declares a kind of message that is rare enough for its generated decoder. The handler gets
// only those that are well-formed and name a service. maxSize bounds the memory of decoding, which is many times the size.
func handleDecoded[M report](in intake, format journal.Format, maxSize int, handle func(M, *journal.Entry)) message {
	var prototype M
	decode := func(payload []byte) (M, *analysis.Fault) {
		decoded, _ := prototype.ProtoReflect().New().Interface().(M)
		if len(payload) > maxSize {
			return decoded, &analysis.Fault{Reason: "too_large", Err: fmt.Errorf("the message is over %d bytes", maxSize)}
		}
		if err := proto.Unmarshal(payload, decoded); err != nil {
			return decoded, malformed(err)
		}
		if entity.IsBlank(decoded.GetService()) {
			return decoded, &analysis.Fault{Reason: "no_service", Err: errors.New("the message names no service")}
		}
		return decoded, nil
	}
	in.core.Streams.Handle(format, func(entry *journal.Entry) {
		if decoded, fault := decode(entry.Payload); fault == nil {
			handle(decoded, entry)
		} else {
			in.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: fault.Reason}, entry.Sender, "message", proto.MessageName(decoded), "error", fault.Err)
		}
	})
	return message{format: format, prototype: prototype, check: func(payload []byte) *analysis.Fault {
		_, fault := decode(payload)
		return fault
	}}
}
