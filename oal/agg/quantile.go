package agg

import (
	"math"
	"math/bits"
)

// Quantile gives five nearest-rank quantiles, under the label p. They are exact up to 128, and within 0.8% beyond.
type Quantile struct{ counts }

// significantBits of a sample are kept, which makes 64 buckets for each doubling.
const significantBits = 7

// Add takes a sample.
func (q *Quantile) Add(value int64) {
	if value < 0 {
		q.add(-roundSignificant(uint64(-value)))
		return
	}
	q.add(roundSignificant(uint64(value)))
}

func roundSignificant(magnitude uint64) int64 {
	unit := uint64(1) << max(bits.Len64(magnitude)-significantBits, 0)
	return int64(min((magnitude+unit/2)&^(unit-1), math.MaxInt64))
}

// Result implements State.
func (q *Quantile) Result(int64) Result { return q.ranked(1) }
