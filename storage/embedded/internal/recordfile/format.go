// Package recordfile writes and reads the immutable files that hold records.
//
// A file is plain Parquet with one row group. Its rows are cut into small blocks, each one page
// of every column, and an index of those blocks sits just before the footer, where other readers
// do not look. Searches use only that index: it has a fixed layout, so a look-up is a few small
// reads and nothing has to be parsed or cached for each file.
package recordfile

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/windhover-apm/windhover/storage"
)

// The fields that every file has. The columns of the model follow them.
const (
	TimeField = iota
	SeqField
	KeyField
	BodyField
	FirstColumn
)

// Summary describes a file well enough to read it, and often to rule it out.
type Summary struct {
	// Ranges has an element for each field.
	Ranges Ranges
	Bytes  int64
	Blocks int
	// Index is the offset of the block table, which the postings follow.
	Index   int64
	Buckets int
}

// Range is the least and the most of an integer field. It is zero for other fields.
type Range [2]int64

// Ranges holds the range of each field.
type Ranges []Range

// Range returns the range of a field, which is zero if the file is older than the field.
func (r Ranges) Range(field int) Range {
	if field >= len(r) {
		return Range{}
	}
	return r[field]
}

// Block is an entry of the block table, less the checksum that ends it. For each field it holds the page's offset and size, and its range.
type Block []byte

const (
	blockFieldBytes = 4 + 4 + 8 + 8
	checksumBytes   = 4
)

// checksum guards a piece of the index. It starts from 1, so that a run of zeros does not pass for an empty piece.
func checksum(data []byte) uint32 { return crc32.Update(1, crc32.IEEETable, data) }

// Range returns the range of a field, which is zero if the file is older than the field.
func (b Block) Range(field int) Range {
	if !b.has(field) {
		return Range{}
	}
	entry := b[field*blockFieldBytes:]
	return Range{int64(binary.LittleEndian.Uint64(entry[8:])), int64(binary.LittleEndian.Uint64(entry[16:]))}
}

func (b Block) has(field int) bool { return field*blockFieldBytes < len(b) }

func (b Block) page(field int) (offset int64, size int) {
	entry := b[field*blockFieldBytes:]
	return int64(binary.LittleEndian.Uint32(entry)), int(binary.LittleEndian.Uint32(entry[4:]))
}

func appendBlockField(table []byte, offset int64, size int32, r Range) []byte {
	table = binary.LittleEndian.AppendUint32(table, uint32(offset))
	table = binary.LittleEndian.AppendUint32(table, uint32(size))
	table = binary.LittleEndian.AppendUint64(table, uint64(r[0]))
	return binary.LittleEndian.AppendUint64(table, uint64(r[1]))
}

// Fields lists the fields of a file with the given columns. Unique text has no postings, but for the key.
func Fields(columns []storage.Column) []storage.Column {
	return append([]storage.Column{
		TimeField: {Name: "time", Type: storage.Int},
		SeqField:  {Name: "seq", Type: storage.Int},
		KeyField:  {Name: "key", Type: storage.Text},
		BodyField: {Name: "body", Type: storage.Text, Unique: true},
	}, columns...)
}
