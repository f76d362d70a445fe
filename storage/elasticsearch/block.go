package elasticsearch

import (
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/storage"
)

// entry is a row in a block. Origin and Seq are zero unless it is a record.
type entry struct {
	storage.Record
	origin uint64
}

// block is the rows of one document, packed. Bodies stand apart so that a search can leave them in the database.
type block struct {
	Rows   []byte `json:"rows"`
	Bodies []byte `json:"bodies"`
}

// maxUnpacked is above any block that the server writes, and bounds what a damaged one can cost.
const maxUnpacked = 1 << 30

var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithWindowSize(1<<20), zstd.WithZeroFrames(true))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxUnpacked))
		return decoder
	})
	errDamaged = errors.New("a document's rows are damaged")
)

func pack(m *storage.Model, entries []entry) block {
	size := 0
	for i := range entries {
		size += len(entries[i].Body)
	}
	bodies := make([]byte, 0, size)
	rows := protowire.AppendVarint(make([]byte, 0, 256*len(entries)), uint64(len(m.Columns)))
	for _, c := range m.Columns {
		rows = protowire.AppendVarint(protowire.AppendString(rows, c.Name), uint64(c.Type))
	}
	for i := range entries {
		e := &entries[i]
		for _, n := range [...]uint64{e.origin, e.Seq, uint64(e.Time), uint64(len(e.Body))} {
			rows = protowire.AppendVarint(rows, n)
		}
		rows = protowire.AppendString(rows, e.Key)
		for j, c := range m.Columns {
			if c.Type == storage.Text {
				rows = protowire.AppendString(rows, e.Values[j].Text)
			} else {
				rows = protowire.AppendVarint(rows, protowire.EncodeZigZag(e.Values[j].Int))
			}
		}
		bodies = append(bodies, e.Body...)
	}
	return block{compressor().EncodeAll(rows, nil), compressor().EncodeAll(bodies, nil)}
}

// unpack gives the rows with the model's columns, and without bodies if the block has left them out.
func (b block) unpack(m *storage.Model) ([]entry, error) {
	rows, rowsErr := decompressor().DecodeAll(b.Rows, nil)
	bodies, bodiesErr := decompressor().DecodeAll(b.Bodies, nil)
	if err := errors.Join(rowsErr, bodiesErr); err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	r := reader{data: rows, text: string(rows)}
	type column struct {
		position int
		isText   bool
	}
	var columns []column
	for n := r.number(); n > 0 && !r.failed; n-- {
		columns = append(columns, column{m.Column(r.string()), r.number() == uint64(storage.Text)})
	}
	var entries []entry
	for r.at < len(r.data) && !r.failed {
		e := entry{origin: r.number()}
		e.Seq, e.Time = r.number(), int64(r.number())
		if size := r.number(); b.Bodies != nil && size > uint64(len(bodies)) {
			return nil, errDamaged
		} else if b.Bodies != nil {
			e.Body, bodies = bodies[:size:size], bodies[size:]
		}
		e.Key, e.Values = r.string(), make([]storage.Value, len(m.Columns))
		for _, c := range columns {
			var value storage.Value
			if c.isText {
				value.Text = r.string()
			} else {
				value.Int = protowire.DecodeZigZag(r.number())
			}
			if c.position >= 0 {
				e.Values[c.position] = value
			}
		}
		entries = append(entries, e)
	}
	if r.failed {
		return nil, errDamaged
	}
	return entries, nil
}

// weight is about the memory that unpacked rows take.
func weight(entries []entry) (bytes int) {
	for i := range entries {
		bytes += 128 + len(entries[i].Key) + len(entries[i].Body)
		for _, v := range entries[i].Values {
			bytes += 24 + len(v.Text)
		}
	}
	return bytes
}

// reader reads the same content as bytes and as text, so that its strings cost no allocation.
type reader struct {
	data   []byte
	text   string
	at     int
	failed bool
}

func (r *reader) number() uint64 {
	value, n := protowire.ConsumeVarint(r.data[r.at:])
	r.at, r.failed = r.at+max(n, 0), r.failed || n < 0
	return value
}

func (r *reader) string() string {
	value, n := protowire.ConsumeBytes(r.data[r.at:])
	r.at, r.failed = r.at+max(n, 0), r.failed || n < 0
	return r.text[r.at-len(value) : r.at]
}
