package agg

// DoubleAvg is the mean of floating-point numbers. Only the mean is truncated, not the samples.
type DoubleAvg struct {
	sum float64
	n   int64
}

// Add takes a sample.
func (a *DoubleAvg) Add(value float64) { a.add(value, 1) }

func (a *DoubleAvg) add(sum float64, n int64) {
	a.sum += sum
	a.n += n
}

// Encode implements State.
func (a *DoubleAvg) Encode(dst []byte) []byte {
	return appendCount(appendFloat(dst, a.sum), a.n)
}

// Merge implements State.
func (a *DoubleAvg) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	sum, n := d.float(), d.count()
	if err := d.finish(); err != nil {
		return err
	}
	a.add(sum, n)
	return nil
}

// Reset implements State.
func (a *DoubleAvg) Reset() { *a = DoubleAvg{} }

// Result implements State.
func (a *DoubleAvg) Result(int64) Result {
	return Result{Value: Truncate(a.sum / float64(max(a.n, 1)))}
}
