package journal

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"iter"
	"unsafe"

	"google.golang.org/protobuf/encoding/protowire"
)

// Entry is one message as it arrived. What a Block yields aliases memory that is never written again.
type Entry struct {
	Format Format
	// Sender is the host that the message came from.
	Sender string
	// Context is what the message inherits from its stream.
	Context []byte
	Payload []byte

	// Received is the receipt time in Unix milliseconds, and the only "now" that analysis knows. The journal sets it.
	Received int64
	// Seq rises from entry to entry of an origin, by more than the payload's length. The journal sets it.
	Seq uint64
}

// Position is a place between two blocks.
type Position struct {
	File   uint64
	Offset int64
}

// Before reports whether p comes earlier in the journal than q.
func (p Position) Before(q Position) bool {
	return p.File < q.File || p.File == q.File && p.Offset < q.Offset
}

// Block is the entries of one group commit.
type Block struct {
	// Origin identifies the run of the server that wrote the block.
	Origin uint64
	// End is where the next block starts.
	End Position
	// Damage is set, and there are no entries, if this part of the journal cannot be read.
	Damage error

	start Position
	body  []byte
}

// A frame is a length, a checksum and a body. A block's body is a receipt time and entries.
const (
	frameHeaderSize = 8
	receiptSize     = 8
)

var errDamaged = errors.New("the length or the checksum is wrong")

func checksum(body []byte) uint32 { return crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)) }

func beginBlock(buffer []byte, received int64) []byte {
	return binary.LittleEndian.AppendUint64(append(buffer, make([]byte, frameHeaderSize)...), uint64(received))
}

func appendEntry(block []byte, e Entry) []byte {
	block = protowire.AppendString(append(block, byte(e.Format)), e.Sender)
	return protowire.AppendBytes(protowire.AppendBytes(block, e.Context), e.Payload)
}

// finishFrame fills in the header for which the frame has left room.
func finishFrame(frame []byte) {
	body := frame[frameHeaderSize:]
	binary.LittleEndian.PutUint32(frame, uint32(len(body)))
	binary.LittleEndian.PutUint32(frame[4:], checksum(body))
}

// Size is the number of bytes that the block's entries keep in memory.
func (b Block) Size() int { return len(b.body) }

// Entries yields the block's entries in order of arrival. Each is valid until the next, but its contents stay valid.
func (b Block) Entries() iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		if len(b.body) < receiptSize {
			return
		}
		e := Entry{Received: int64(binary.LittleEndian.Uint64(b.body))}
		rest := b.body[receiptSize:]
		field := func() []byte {
			value, n := protowire.ConsumeBytes(rest)
			if n < 0 {
				n = len(rest)
			}
			rest = rest[n:]
			return value[:len(value):len(value)]
		}
		for len(rest) > 0 {
			e.Seq = b.start.File<<32 + uint64(b.End.Offset) - uint64(len(rest))
			e.Format, rest = Format(rest[0]), rest[1:]
			sender := field()
			e.Sender = unsafe.String(unsafe.SliceData(sender), len(sender))
			e.Context, e.Payload = field(), field()
			if !yield(&e) {
				return
			}
		}
	}
}
