package recordfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"

	"github.com/windhover-apm/windhover/storage"
)

// Larger blocks compress better, and cost more to read for the sake of one row.
const (
	blockRows  = 256
	blockBytes = 256 << 10
)

// Source is the rows to write, in their final order.
type Source interface {
	Len() int
	Int(row, field int) int64
	Text(row, field int) []byte
	// StartsCluster reports that the row is unlike the one before, which makes it a good place to start a block.
	StartsCluster(row int) bool
}

// Writer encodes files one at a time, and reuses its buffers.
type Writer struct {
	codec    *pageCodec
	out      bytes.Buffer
	values   []parquet.Value
	postings postingsBuilder
}

// NewWriter returns a Writer.
func NewWriter() *Writer { return &Writer{codec: newPageCodec()} }

// Encode returns the content of a file of at least one row and under 2 GiB, valid until the next call.
func (w *Writer) Encode(m *storage.Model, rows Source) ([]byte, Summary, error) {
	w.out.Reset()
	w.postings.hashes, w.postings.ends = w.postings.hashes[:0], w.postings.ends[:0]
	fields := Fields(m.Columns)
	schema := parquetSchema(m.Name, fields, w.codec)
	// The page size only sets the first size of buffers, since a block's page is written in one call.
	file := parquet.NewWriter(&w.out, schema, parquet.DataPageVersion(1), parquet.PageBufferSize(1<<10), parquet.WriteBufferSize(0),
		parquet.DataPageStatistics(false), parquet.SkipPageBounds(fields[BodyField].Name))
	leaves := make([]int, len(fields))
	for i, f := range fields {
		leaf, _ := schema.Lookup(f.Name)
		leaves[i] = leaf.ColumnIndex
	}

	var blocks []Ranges
	for start := 0; start < rows.Len(); {
		end, ranges := blockEnd(rows, start), make(Ranges, len(fields))
		for i, f := range fields {
			ranges[i] = w.gather(rows, start, end, i, f)
			column := file.ColumnWriters()[leaves[i]]
			_, err := column.WriteRowValues(w.values)
			if err := errors.Join(err, column.Flush()); err != nil {
				return nil, Summary{}, err
			}
		}
		w.addTerms(m, rows, start, end)
		w.postings.endBlock()
		blocks, start = append(blocks, ranges), end
	}
	clear(w.values[:cap(w.values)])
	if err := file.Close(); err != nil {
		return nil, Summary{}, err
	}

	summary := Summary{Ranges: slices.Clone(blocks[0]), Blocks: len(blocks)}
	footer := w.cutFooter()
	summary.Index = int64(w.out.Len())
	index, pages := w.out.AvailableBuffer(), file.File().OffsetIndexes()
	for block, ranges := range blocks {
		for i, r := range ranges {
			page := pages[leaves[i]].PageLocations[block]
			index = appendBlockField(index, page.Offset, page.CompressedPageSize, r)
			summary.Ranges[i] = Range{min(summary.Ranges[i][0], r[0]), max(summary.Ranges[i][1], r[1])}
		}
		index = binary.LittleEndian.AppendUint32(index, checksum(index[len(index)-len(ranges)*blockFieldBytes:]))
	}
	index, summary.Buckets = w.postings.appendTo(index)
	w.out.Write(index)
	w.out.Write(footer)
	summary.Bytes = int64(w.out.Len())
	return w.out.Bytes(), summary, nil
}

func blockEnd(rows Source, start int) int {
	size := 0
	for end := start; end < rows.Len(); end++ {
		size += len(rows.Text(end, BodyField))
		full := end-start == blockRows || size > blockBytes
		halfFull := end-start >= blockRows/2 || size >= blockBytes/2
		if end > start && (full || halfFull && rows.StartsCluster(end)) {
			return end
		}
	}
	return rows.Len()
}

// gather puts one field of a block into w.values and the postings.
func (w *Writer) gather(rows Source, start, end, field int, column storage.Column) Range {
	w.values = w.values[:0]
	if column.Type == storage.Int {
		r := Range{math.MaxInt64, math.MinInt64}
		for row := start; row < end; row++ {
			n := rows.Int(row, field)
			r = Range{min(r[0], n), max(r[1], n)}
			w.values = append(w.values, parquet.Int64Value(n))
		}
		return r
	}
	for row := start; row < end; row++ {
		text := rows.Text(row, field)
		if !column.Unique {
			w.postings.add(TextHash(field, text))
		}
		w.values = append(w.values, parquet.ByteArrayValue(text))
	}
	return Range{}
}

func (w *Writer) addTerms(m *storage.Model, rows Source, start, end int) {
	if m.Terms == nil {
		return
	}
	add := func(t storage.Term) { w.postings.add(TermHash(t)) }
	for row := start; row < end; row++ {
		m.Terms(rows.Text(row, BodyField), add)
	}
}

// cutFooter takes the footer, its length and the magic number off the output. They may be
// written again further on, since the footer's offsets count from the start of the file.
func (w *Writer) cutFooter() []byte {
	data := w.out.Bytes()
	start := len(data) - 8 - int(binary.LittleEndian.Uint32(data[len(data)-8:]))
	w.out.Truncate(start)
	return bytes.Clone(data[start:])
}
