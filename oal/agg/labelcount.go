package agg

// LabelCount is the number of samples of each label, under the label n.
type LabelCount struct{ labels }

// Add takes a sample. The limit must be from 1 to MaxLabelLimit.
func (c *LabelCount) Add(label string, limit int64) {
	c.restrict(limit)
	c.add(label, 0, 1)
}

// Result implements State.
func (c *LabelCount) Result(int64) Result { return c.result(func(a LongAvg) int64 { return a.n }) }
