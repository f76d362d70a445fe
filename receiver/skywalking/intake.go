// Package skywalking receives the protocol of SkyWalking's own agents, over gRPC and HTTP.
//
// A receiver declares its kinds of message, the methods and paths that carry them, and a handler for each
// kind. Messages go to the journal undecoded, one entry each, and are acknowledged once they are durable.
// The handlers run later, on the analysis goroutine.
package skywalking

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// message is a kind of message that agents send.
type message struct {
	format journal.Format
	// prototype has the message's type, by which its JSON is read.
	prototype proto.Message
	// check, if set, tells an HTTP client now what the handler would drop later. It is called concurrently.
	check func(payload []byte) *analysis.Fault
	// checkJSON, if set, refuses JSON that lost its point with its unknown fields.
	checkJSON func(text []byte, decoded proto.Message) error
	// bequest, if set, gives what the later messages of a call inherit from this one, or "" if it inherits itself.
	bequest func(payload []byte) string
}

func malformed(err error) *analysis.Fault { return &analysis.Fault{Reason: "malformed", Err: err} }

// intake declares the ways into a node's journal.
type intake struct{ core *core.Core }

// delivery is the messages of one call.
type delivery struct {
	intake
	sender    string
	receipt   journal.Receipt
	inherited []byte
}

// add waits while the journal is behind. It fails only if the caller has gone or the server is stopping.
func (d *delivery) add(ctx context.Context, m message, payload []byte) error {
	entry := journal.Entry{Format: m.format, Sender: d.sender, Payload: payload}
	if m.bequest != nil {
		if own := m.bequest(payload); own != "" {
			d.inherited = append(d.inherited[:0], own...)
		} else {
			entry.Context = d.inherited
		}
	}
	receipt, err := d.core.Journal.Append(ctx, entry)
	switch {
	case err == nil:
		d.receipt = receipt
	case errors.Is(err, journal.ErrClosed):
		d.refuse(&analysis.Fault{Reason: "server_stopping", Err: err})
	default:
		d.refuse(&analysis.Fault{Reason: "caller_gone", Err: err})
	}
	return err
}

func (d *delivery) refuse(fault *analysis.Fault) {
	d.core.Drops.Count(drop.Cause{Stage: "intake", Reason: fault.Reason}, d.sender, "error", fault.Err)
}

// checkRecordTime refuses a time that retention has passed, or that no wrong time zone explains.
func (in intake) checkRecordTime(field string, at, received int64) *analysis.Fault {
	return analysis.CheckTime(field, at, received, in.core.Settings.RecordTTL())
}

// nextField splits the first field off a protobuf message. The value is nil unless the field has a length.
func nextField(data []byte) (number protowire.Number, value, rest []byte, err error) {
	number, kind, size := protowire.ConsumeField(data)
	if size < 0 {
		return 0, nil, nil, fmt.Errorf("not binary protobuf: %w", protowire.ParseError(size))
	}
	if kind == protowire.BytesType {
		_, _, tagSize := protowire.ConsumeTag(data)
		value, _ = protowire.ConsumeBytes(data[tagSize:])
	}
	return number, value, data[size:], nil
}
