package agg

import (
	"encoding/binary"
	"slices"
	"strconv"
)

// counts is a sparse count of samples by key. Keys are sample values, never indexes,
// so counts still merge after a rule has changed the width of its buckets.
//
// A sorted slice is faster to search than a map at these sizes, and is encoded as it stands.
type counts struct {
	buckets []bucket
	// Keys wait in recent until it is full. With thousands of rows the buckets are not
	// in the processor's cache, and a dozen searches together cost little more than one.
	waiting int
	recent  [12]int64
}

type bucket struct{ key, n int64 }

func (c *counts) add(key int64) {
	c.recent[c.waiting] = key
	if c.waiting++; c.waiting == len(c.recent) {
		c.settle()
	}
}

// settle brings the buckets up to date, and returns them.
func (c *counts) settle() []bucket {
	for _, key := range c.recent[:c.waiting] {
		c.count(key)
	}
	c.waiting = 0
	return c.buckets
}

func (c *counts) count(key int64) {
	i := c.search(key)
	if i < len(c.buckets) && c.buckets[i].key == key {
		c.buckets[i].n++
		return
	}
	c.buckets = append(c.buckets, bucket{})
	copy(c.buckets[i+1:], c.buckets[i:])
	c.buckets[i] = bucket{key: key, n: 1}
}

// search finds the first bucket at or above the key. It does not branch on keys, as latencies defeat prediction.
func (c *counts) search(key int64) int {
	first := 0
	for size := len(c.buckets); size > 0; size /= 2 {
		below := int(oneIf(c.buckets[first+size/2].key < key))
		first += (size - size/2) & -below
	}
	return first
}

// Encode implements State. Each key but the first is stored as its distance from the one before.
func (c *counts) Encode(dst []byte) []byte {
	for i, b := range c.settle() {
		if i == 0 {
			dst = appendInt(dst, b.key)
		} else {
			dst = binary.AppendUvarint(dst, uint64(b.key-c.buckets[i-1].key))
		}
		dst = appendCount(dst, b.n)
	}
	return dst
}

// Merge implements State.
func (c *counts) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	// The new buckets are decoded into spare capacity, which a reused state keeps.
	all := c.buckets
	for own := len(all); d.more(); {
		var key int64
		if len(all) == own {
			key = d.int()
		} else {
			previous := all[len(all)-1].key
			key = previous + int64(d.uint())
			d.require(key > previous)
		}
		n := d.count()
		d.require(n > 0)
		all = append(all, bucket{key: key, n: n})
	}
	if err := d.finish(); err != nil {
		return err
	}
	c.buckets = mergeRuns(all, len(c.buckets))
	return nil
}

// mergeRuns merges the sorted runs all[:split] and all[split:], using the space behind them.
func mergeRuns(all []bucket, split int) []bucket {
	if split == 0 || split == len(all) {
		return all
	}
	all = slices.Grow(all, len(all))
	a, b, merged := all[:split], all[split:], all[len(all):]
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].key < b[0].key:
			merged, a = append(merged, a[0]), a[1:]
		case a[0].key > b[0].key:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, bucket{key: a[0].key, n: a[0].n + b[0].n}), a[1:], b[1:]
		}
	}
	return append(all[:0], append(append(merged, a...), b...)...)
}

// Reset implements State.
func (c *counts) Reset() { c.buckets, c.waiting = c.buckets[:0], 0 }

// ranked gives the key at each of five ranks, under the label p.
func (c *counts) ranked(roundUpFrom int64) Result {
	if len(c.settle()) == 0 {
		return Result{}
	}
	ranks := [...]int64{50, 75, 90, 95, 99}
	result := Result{Series: make([]Series, 0, len(ranks))}
	for _, rank := range ranks {
		result.Series = append(result.Series, numbered("p", rank, keyAtRank(c.buckets, rank, roundUpFrom)))
	}
	return result
}

// keyAtRank takes sorted buckets, at least one. The rank r of n samples is
// sample number n×r/100, rounded up from the given number of hundredths.
func keyAtRank(buckets []bucket, rank, roundUpFrom int64) int64 {
	var total int64
	for _, b := range buckets {
		total += b.n
	}
	i, running := 0, buckets[0].n
	for need := (total*rank + 100 - roundUpFrom) / 100; running < need && i+1 < len(buckets); {
		i++
		running += buckets[i].n
	}
	return buckets[i].key
}

// listed gives every count, with its key as the value of the label.
func (c *counts) listed(label string) Result {
	var result Result
	for _, b := range c.settle() {
		result.Series = append(result.Series, numbered(label, b.key, b.n))
	}
	return result
}

func numbered(label string, number, value int64) Series {
	return Series{Labels: []Label{{Key: label, Value: strconv.FormatInt(number, 10)}}, Value: value}
}
