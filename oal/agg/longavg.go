package agg

// LongAvg is the mean of integers, truncated.
type LongAvg struct{ sum, n int64 }

// Add takes a sample.
func (a *LongAvg) Add(value int64) { a.add(value, 1) }

func (a *LongAvg) add(sum, n int64) {
	a.sum += sum
	a.n += n
}

// Encode implements State.
func (a *LongAvg) Encode(dst []byte) []byte {
	return appendCount(appendInt(dst, a.sum), a.n)
}

// Merge implements State.
func (a *LongAvg) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	sum, n := d.int(), d.count()
	if err := d.finish(); err != nil {
		return err
	}
	a.add(sum, n)
	return nil
}

// Reset implements State.
func (a *LongAvg) Reset() { *a = LongAvg{} }

// Result implements State.
func (a *LongAvg) Result(int64) Result { return Result{Value: quotient(a.sum, a.n)} }

// visibleMean is the mean, but 1 where a positive one would be truncated to 0.
func (a *LongAvg) visibleMean() int64 {
	if a.sum > 0 {
		return max(quotient(a.sum, a.n), 1)
	}
	return quotient(a.sum, a.n)
}
