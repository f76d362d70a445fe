package agg

// Rate is the ratio of two counts of samples, in ten-thousandths.
type Rate struct{ numerator, denominator int64 }

// Add takes a sample, and says which of the counts it belongs to.
func (r *Rate) Add(numerator, denominator bool) { r.add(oneIf(numerator), oneIf(denominator)) }

func (r *Rate) add(numerator, denominator int64) {
	r.numerator += numerator
	r.denominator += denominator
}

// Encode implements State.
func (r *Rate) Encode(dst []byte) []byte {
	return appendCount(appendCount(dst, r.numerator), r.denominator)
}

// Merge implements State.
func (r *Rate) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	numerator, denominator := d.count(), d.count()
	if err := d.finish(); err != nil {
		return err
	}
	r.add(numerator, denominator)
	return nil
}

// Reset implements State.
func (r *Rate) Reset() { *r = Rate{} }

// Result implements State.
func (r *Rate) Result(int64) Result { return Result{Value: quotient(r.numerator*whole, r.denominator)} }
