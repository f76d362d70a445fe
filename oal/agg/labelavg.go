package agg

// LabelAvg is the mean of the samples of each label, under the label n. A mean between 0 and 1 reads 1.
type LabelAvg struct{ labels }

// Add takes a sample.
func (a *LabelAvg) Add(label string, value int64) {
	a.restrict(DefaultLabelLimit)
	a.add(label, value, 1)
}

// Result implements State.
func (a *LabelAvg) Result(int64) Result {
	return a.result(func(mean LongAvg) int64 { return mean.visibleMean() })
}
