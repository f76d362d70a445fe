package agg

import (
	"encoding/binary"
	"errors"
	"math"
)

// ErrMalformed is what Merge returns for bytes that are no state of its function. The state is then unchanged.
var ErrMalformed = errors.New("malformed aggregation state")

func appendCount(dst []byte, n int64) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendInt(dst []byte, v int64) []byte { return binary.AppendVarint(dst, v) }

func appendFloat(dst []byte, v float64) []byte {
	return binary.LittleEndian.AppendUint64(dst, math.Float64bits(v))
}

func appendBytes(dst []byte, s string) []byte { return append(appendCount(dst, int64(len(s))), s...) }

// decoder reads what the functions above append. A fault ends the input, and finish reports it.
type decoder struct {
	rest   []byte
	failed bool
}

func (d *decoder) more() bool { return len(d.rest) > 0 }

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.rest, d.failed = nil, true
	}
	return ok
}

func (d *decoder) finish() error {
	if d.failed || d.more() {
		return ErrMalformed
	}
	return nil
}

func (d *decoder) uint() uint64 {
	v, size := binary.Uvarint(d.rest)
	if d.require(size > 0) {
		d.rest = d.rest[size:]
	}
	return v
}

func (d *decoder) count() int64 {
	n := d.uint()
	if !d.require(n <= math.MaxInt64) {
		return 0
	}
	return int64(n)
}

func (d *decoder) int() int64 {
	v, size := binary.Varint(d.rest)
	if d.require(size > 0) {
		d.rest = d.rest[size:]
	}
	return v
}

func (d *decoder) float() float64 {
	bits := d.take(8)
	if d.failed {
		return 0
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(bits))
}

func (d *decoder) bytes() []byte { return d.take(d.count()) }

func (d *decoder) take(size int64) []byte {
	if !d.require(size <= int64(len(d.rest))) {
		return nil
	}
	taken := d.rest[:size]
	d.rest = d.rest[size:]
	return taken
}
