package agg

// CPM is the number of samples in a minute, in whole samples.
type CPM struct{ Count }

// Result implements State.
func (c *CPM) Result(minutes int64) Result { return Result{Value: quotient(c.n, minutes)} }
