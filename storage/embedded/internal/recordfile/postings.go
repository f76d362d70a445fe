package recordfile

import (
	"encoding/binary"
	"math/bits"

	"github.com/cespare/xxhash/v2"

	"github.com/windhover-apm/windhover/storage"
)

// Postings say which blocks may hold a key, a text value or a term. They are a hash table of
// fingerprints: the high bits of a Hash choose a bucket, and each posting in the bucket packs
// low bits of a Hash above a block's number. A Bloom filter for each block would take about as
// much space, but a probe, and a chance of a false hit, for each block instead of each file.
const (
	postingBytes      = 3
	postingsPerBucket = 32
)

// Hash stands for something that a search can look up.
type Hash uint64

// TextHash stands for a text field having the value.
func TextHash(field int, text []byte) Hash { return combine(uint64(field), xxhash.Sum64(text)) }

// TermHash stands for a body having the term.
func TermHash(t storage.Term) Hash {
	return combine(xxhash.Sum64String(t.Key), xxhash.Sum64String(t.Value))
}

func combine(name, value uint64) Hash { return Hash(name*0x9e3779b97f4a7c15 ^ value) }

func (h Hash) bucket(buckets int) int { return int(uint64(h>>32) * uint64(buckets) >> 32) }

func (h Hash) posting(block, blocks int) uint32 {
	return (uint32(h)<<bits.Len(uint(blocks-1)) | uint32(block)) & (1<<(8*postingBytes) - 1)
}

// postingsBuilder collects the hashes of one block after another.
type postingsBuilder struct {
	hashes []Hash
	ends   []int // of each block's hashes
	// recent spots nearly all repeats within a block; one that it misses only costs a posting.
	recent [1 << 13]Hash
}

func (p *postingsBuilder) add(h Hash) {
	if slot := &p.recent[h%Hash(len(p.recent))]; *slot != h || h == 0 {
		*slot = h
		p.hashes = append(p.hashes, h)
	}
}

func (p *postingsBuilder) endBlock() {
	p.ends = append(p.ends, len(p.hashes))
	clear(p.recent[:])
}

// appendTo adds a directory with each bucket's start, checksum and end, which is the next one's start,
// then the postings.
func (p *postingsBuilder) appendTo(index []byte) (_ []byte, buckets int) {
	buckets = len(p.hashes)/postingsPerBucket + 1
	next := make([]uint32, buckets+1) // where each bucket's next posting goes
	for _, h := range p.hashes {
		next[h.bucket(buckets)+1] += postingBytes
	}
	for i := range buckets {
		next[i+1] += next[i]
	}
	postings, first := make([]byte, next[buckets]), 0
	for block, end := range p.ends {
		for _, h := range p.hashes[first:end] {
			at, posting := &next[h.bucket(buckets)], h.posting(block, len(p.ends))
			postings[*at], postings[*at+1], postings[*at+2] = byte(posting), byte(posting>>8), byte(posting>>16)
			*at += postingBytes
		}
		first = end
	}
	var start uint32
	index = binary.LittleEndian.AppendUint32(index, start)
	for _, end := range next[:buckets] {
		index = binary.LittleEndian.AppendUint32(index, checksum(postings[start:end]))
		index = binary.LittleEndian.AppendUint32(index, end)
		start = end
	}
	return append(index, postings...), buckets
}

// lookUp returns the blocks that may hold the hash, in rising order.
func (r *Reader) lookUp(f File, h Hash) ([]int, error) {
	directory := f.Index + int64(f.Blocks*f.blockBytes())
	entry, err := r.read(f, directory+8*int64(h.bucket(f.Buckets)), 12)
	if err != nil {
		return nil, err
	}
	start, sum, end := binary.LittleEndian.Uint32(entry), binary.LittleEndian.Uint32(entry[4:]), binary.LittleEndian.Uint32(entry[8:])
	postings, err := r.read(f, directory+8*int64(f.Buckets)+4+int64(start), int(end)-int(start))
	if err != nil {
		return nil, err
	}
	if checksum(postings) != sum {
		return nil, ErrDamaged
	}
	var blocks []int
	for first := h.posting(0, f.Blocks); len(postings) >= postingBytes; postings = postings[postingBytes:] {
		block := int((uint32(postings[0]) | uint32(postings[1])<<8 | uint32(postings[2])<<16) ^ first)
		if block < f.Blocks && (len(blocks) == 0 || blocks[len(blocks)-1] < block) {
			blocks = append(blocks, block)
		}
	}
	return blocks, nil
}
