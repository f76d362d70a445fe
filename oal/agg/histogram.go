package agg

import "math"

// The limits of a histogram's parameters.
const (
	MaxHistogramWidth = math.MaxInt32
	MaxHistogramSteps = 10000
)

// Histogram counts samples in buckets that start at 0, width, ... steps × width.
// The first and the last bucket are open-ended.
type Histogram struct {
	counts
	width, steps int64
}

// Add takes a sample. The width and the number of steps must be positive and within their limits.
func (h *Histogram) Add(value, width, steps int64) {
	h.adopt(width, steps)
	h.add(min(max(value, 0)/width, steps) * width)
}

// adopt settles, whatever the order, whose empty buckets are shown after a rule has changed its parameters.
func (h *Histogram) adopt(width, steps int64) {
	if width > h.width || width == h.width && steps > h.steps {
		h.width, h.steps = width, steps
	}
}

// Encode implements State.
func (h *Histogram) Encode(dst []byte) []byte {
	return h.counts.Encode(appendCount(appendCount(dst, h.width), h.steps))
}

// Merge implements State.
func (h *Histogram) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	width, steps := d.count(), d.count()
	if d.failed || width > MaxHistogramWidth || steps > MaxHistogramSteps || (width == 0) != (steps == 0) {
		return ErrMalformed
	}
	if err := h.counts.Merge(d.rest); err != nil {
		return err
	}
	h.adopt(width, steps)
	return nil
}

// Reset implements State.
func (h *Histogram) Reset() { *h = Histogram{counts: counts{buckets: h.buckets[:0]}} }

// Result implements State.
func (h *Histogram) Result(int64) Result {
	if len(h.settle()) == 0 {
		return Result{}
	}
	empty := make([]bucket, h.steps+1)
	for i := range empty {
		empty[i].key = int64(i) * h.width
	}
	all := counts{buckets: mergeRuns(append(empty, h.buckets...), len(empty))}
	return all.listed("_")
}
