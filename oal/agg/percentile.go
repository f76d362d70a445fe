package agg

// Percentile gives five percentiles as the lower edges of buckets of equal width, under the label p.
// Its ranks are rounded half up, as SkyWalking's are.
type Percentile struct{ counts }

// Add takes a sample. The width must be positive.
func (p *Percentile) Add(value, width int64) {
	edge := value - value%width
	if edge > value {
		edge -= width
	}
	p.add(edge)
}

// Result implements State.
func (p *Percentile) Result(int64) Result { return p.ranked(50) }

// IndexedPercentile is the obsolete form of Percentile, whose series are numbered 0 to 4.
type IndexedPercentile struct{ Percentile }

// Result implements State.
func (p *IndexedPercentile) Result(minutes int64) Result {
	result := p.Percentile.Result(minutes)
	for i, series := range result.Series {
		result.Series[i] = numbered("_", int64(i), series.Value)
	}
	return result
}
