package agg

// Apdex is the share of calls that satisfied their user, in ten-thousandths. A tolerable call counts half.
type Apdex struct{ satisfied, tolerating, n int64 }

// Add takes a call. One that failed satisfies nobody.
func (a *Apdex) Add(latency, threshold int64, succeeded bool) {
	a.n++
	switch {
	case !succeeded:
	case latency <= threshold:
		a.satisfied++
	case latency <= 4*threshold:
		a.tolerating++
	}
}

// Encode implements State.
func (a *Apdex) Encode(dst []byte) []byte {
	return appendCount(appendCount(appendCount(dst, a.satisfied), a.tolerating), a.n)
}

// Merge implements State.
func (a *Apdex) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	satisfied, tolerating, n := d.count(), d.count(), d.count()
	d.require(satisfied <= n && tolerating <= n-satisfied)
	if err := d.finish(); err != nil {
		return err
	}
	a.satisfied += satisfied
	a.tolerating += tolerating
	a.n += n
	return nil
}

// Reset implements State.
func (a *Apdex) Reset() { *a = Apdex{} }

// Result implements State.
func (a *Apdex) Result(int64) Result {
	return Result{Value: quotient(a.satisfied*whole+a.tolerating*whole/2, a.n)}
}
