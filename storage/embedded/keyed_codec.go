package embedded

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"
	"unsafe"

	"github.com/windhover-apm/windhover/storage"
)

// appendID adds the part of a row's Pebble key that follows the model's prefix.
func (b *binding) appendID(key []byte, id storage.ID) []byte {
	if b.Kind == storage.Series {
		key = binary.BigEndian.AppendUint64(key, uint64(id.Time))
	}
	return append(key, id.Key...)
}

// appendRow adds a row's Pebble value: its time, its number of slots, their values, and its body.
func (b *binding) appendRow(data []byte, row *storage.Row) []byte {
	data = binary.AppendVarint(data, row.Time)
	data = binary.AppendVarint(data, int64(len(b.schema.Columns)))
	for slot, c := range b.schema.Columns {
		if v := b.value(row, slot); c.Type == storage.Int {
			data = binary.AppendVarint(data, v.Int)
		} else {
			data = append(binary.AppendVarint(data, int64(len(v.Text))), v.Text...)
		}
	}
	return append(data, row.Body...)
}

// decodeRow fills a row, which then aliases data, and reuses its Values.
func (b *binding) decodeRow(row *storage.Row, key string, data []byte) error {
	damaged := false
	next := func() int64 {
		n, size := binary.Varint(data)
		damaged = damaged || size <= 0
		data = data[max(size, 0):]
		return n
	}
	row.Key, row.Time = key, next()
	row.Values = append(row.Values[:0], make([]storage.Value, len(b.Columns))...)
	slots := next()
	if slots < 0 || slots > int64(len(b.schema.Columns)) {
		return fmt.Errorf("model %s: row %q has %d columns, more than are known", b.Name, key, slots)
	}
	for slot, c := range b.schema.Columns[:slots] {
		var v storage.Value
		switch n := next(); {
		case c.Type == storage.Int:
			v.Int = n
		case n < 0 || n > int64(len(data)):
			damaged = true
		default:
			v.Text, data = aliasString(data[:n]), data[n:]
		}
		if i := b.positions[slot]; i >= 0 {
			row.Values[i] = v
		}
	}
	if damaged {
		return fmt.Errorf("model %s: row %q is damaged", b.Name, key)
	}
	row.Body = data[:len(data):len(data)]
	return nil
}

// cloneRow returns a copy that aliases nothing.
func cloneRow(row *storage.Row, skipBody bool) storage.Row {
	clone := storage.Row{Time: row.Time, Key: strings.Clone(row.Key), Values: make([]storage.Value, len(row.Values))}
	for i, v := range row.Values {
		clone.Values[i] = storage.Value{Int: v.Int, Text: strings.Clone(v.Text)}
	}
	if !skipBody {
		clone.Body = bytes.Clone(row.Body)
	}
	return clone
}

// aliasString views bytes as a string, which is valid only until they change.
func aliasString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// aliasBytes views a string as bytes, which must not be written to.
func aliasBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
