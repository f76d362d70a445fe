package agg

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Buckets is a histogram that was counted elsewhere: it applies a plain function to each bucket's counts.
type Buckets struct{ *ByLabels }

// Observe takes the count of a bucket. A bound of math.MinInt64 is negative infinity.
func (b Buckets) Observe(labels []Label, bound, count int64) {
	b.ByLabels.Observe(append(slices.Clip(labels), Label{Value: strconv.FormatInt(bound, 10)}), count, 0)
}

// histogram is the buckets of one set of labels, in ascending order.
type histogram struct {
	labels  []Label
	buckets []bucket
}

// histograms also returns the pool of what was past the limit, which has lost its bounds.
func (b Buckets) histograms(minutes int64) (all []histogram, pooled []Series) {
	places := map[string]int{}
	for _, series := range b.ByLabels.Result(minutes).Series {
		last := len(series.Labels) - 1
		if last < 0 || series.Labels[last].Key != "" {
			pooled = append(pooled, series)
			continue
		}
		key := encodeLabels(series.Labels[:last])
		i, seen := places[key]
		if !seen {
			i, all = len(all), append(all, histogram{labels: series.Labels[:last]})
			places[key] = i
		}
		bound, _ := strconv.ParseInt(series.Labels[last].Value, 10, 64) // Observe wrote it.
		all[i].buckets = append(all[i].buckets, bucket{bound, series.Value})
	}
	for _, h := range all {
		slices.SortFunc(h.buckets, func(a, b bucket) int { return cmp.Compare(a.key, b.key) })
	}
	return all, pooled
}

// Result implements State. A heat map has no labels, so its samples must have had none.
func (b Buckets) Result(minutes int64) (result Result) {
	all, _ := b.histograms(minutes)
	for _, h := range all {
		for _, each := range h.buckets {
			series := numbered("_", each.key, each.n)
			if each.key == math.MinInt64 {
				series.Labels[0].Value = "infinite-"
			}
			result.Series = append(result.Series, series)
		}
	}
	return result
}

// BucketPercentile gives percentiles of Buckets as their bounds, with the label p added.
// Ranks are rounded half up, and a bound of negative infinity reads 0.
type BucketPercentile struct {
	Buckets
	// ranks are those of all that were merged, in ascending order.
	ranks []byte
}

// Want adds ranks, which are at most 100.
func (p *BucketPercentile) Want(ranks []byte) {
	for _, rank := range ranks {
		if i, found := slices.BinarySearch(p.ranks, rank); !found {
			p.ranks = slices.Insert(p.ranks, i, rank)
		}
	}
}

// Encode implements State.
func (p *BucketPercentile) Encode(dst []byte) []byte {
	return p.Buckets.Encode(appendBytes(dst, string(p.ranks)))
}

// Merge implements State.
func (p *BucketPercentile) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	ranks := d.bytes()
	if d.failed || p.Buckets.Merge(d.rest) != nil {
		return ErrMalformed
	}
	p.Want(ranks)
	return nil
}

// Reset implements State.
func (p *BucketPercentile) Reset() {
	p.Buckets.Reset()
	p.ranks = p.ranks[:0]
}

// Result implements State.
func (p *BucketPercentile) Result(minutes int64) Result {
	all, pooled := p.histograms(minutes)
	result := Result{Series: pooled}
	for _, h := range all {
		for _, rank := range p.ranks {
			series := numbered("p", int64(rank), keyAtRank(h.buckets, int64(rank), 50))
			if series.Value == math.MinInt64 {
				series.Value = 0
			}
			series.Labels = append(series.Labels, h.labels...)
			slices.SortFunc(series.Labels, func(a, b Label) int { return strings.Compare(a.Key, b.Key) })
			result.Series = append(result.Series, series)
		}
	}
	return result
}
