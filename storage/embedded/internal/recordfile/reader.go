package recordfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/windhover-apm/windhover/storage"
)

// ErrDamaged is the cause when a file does not hold what was written.
var ErrDamaged = errors.New("the file is damaged")

// File is a file to read.
type File struct {
	io.ReaderAt
	*Summary
}

func (s *Summary) blockBytes() int { return len(s.Ranges)*blockFieldBytes + checksumBytes }

// Reader reads any number of files, on one goroutine, and reuses its buffers. The zero Reader is ready for use.
type Reader struct {
	raw, plain []byte
}

func (r *Reader) read(f File, offset int64, size int) ([]byte, error) {
	if size < 0 || int64(size) > f.Bytes-offset {
		return nil, ErrDamaged
	}
	r.raw = slices.Grow(r.raw[:0], size)[:size]
	_, err := f.ReadAt(r.raw, offset)
	return r.raw, err
}

// Blocks returns, in order, the blocks that may hold all the hashes.
func (r *Reader) Blocks(f File, hashes []Hash) ([]Block, error) {
	var numbers []int
	if len(hashes) == 0 {
		for n := range f.Blocks {
			numbers = append(numbers, n)
		}
	}
	for i, h := range hashes {
		found, err := r.lookUp(f, h)
		if i > 0 {
			found = slices.DeleteFunc(found, func(n int) bool {
				_, ok := slices.BinarySearch(numbers, n)
				return !ok
			})
		}
		if numbers = found; len(numbers) == 0 {
			return nil, err
		}
	}
	first, size := numbers[0], f.blockBytes()
	table, err := r.read(f, f.Index+int64(first*size), (numbers[len(numbers)-1]-first+1)*size)
	if err != nil {
		return nil, err
	}
	blocks := make([]Block, len(numbers))
	for i, n := range numbers {
		entry := table[(n-first)*size:]
		if blocks[i] = slices.Clone(entry[:size-checksumBytes]); checksum(blocks[i]) != binary.LittleEndian.Uint32(entry[len(blocks[i]):]) {
			return nil, ErrDamaged
		}
	}
	return blocks, nil
}

// Page is one field of one block. A field that the file lacks reads as zeros.
type Page struct {
	ints    []int64
	text    []byte
	offsets []uint32
}

// Len returns the number of rows, or zero for a field that the file lacks.
func (p *Page) Len() int { return max(len(p.ints), len(p.offsets)-1) }

// Int returns a row's value of an integer field.
func (p *Page) Int(row int) int64 {
	if row >= len(p.ints) {
		return 0
	}
	return p.ints[row]
}

// Text returns a row's value of a text field, valid until the page is read into again.
func (p *Page) Text(row int) []byte {
	if row+1 >= len(p.offsets) {
		return nil
	}
	return p.text[p.offsets[row]:p.offsets[row+1]]
}

// ReadPage decodes a field of a block into p.
func (r *Reader) ReadPage(p *Page, f File, b Block, field int, typ storage.Type) error {
	p.ints, p.offsets = p.ints[:0], p.offsets[:0]
	if !b.has(field) {
		return nil
	}
	offset, size := b.page(field)
	data, err := r.read(f, offset, size)
	if err != nil {
		return err
	}
	var header format.PageHeader
	in := new(thrift.CompactProtocol).NewReaderFromBytes(data)
	if err := thrift.NewDecoder(in).Decode(&header); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if data = data[in.BytesRead():]; crc32.ChecksumIEEE(data) != uint32(header.CRC) {
		return ErrDamaged
	}
	if typ == storage.Int {
		p.ints, err = intEncoding().DecodeInt64(p.ints, data)
		return err
	}
	if r.plain, err = parquet.Zstd.Decode(r.plain, data); err != nil {
		return err
	}
	p.text, p.offsets, err = textEncoding().DecodeByteArray(p.text[:0], r.plain, p.offsets)
	return err
}
