package agg

// Count is the number of samples.
type Count struct{ n int64 }

// Add takes a sample.
func (c *Count) Add() { c.n++ }

// AddIf takes a sample that counts only if it matches.
func (c *Count) AddIf(match bool) { c.n += oneIf(match) }

// Encode implements State.
func (c *Count) Encode(dst []byte) []byte {
	return appendCount(dst, c.n)
}

// Merge implements State.
func (c *Count) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	n := d.count()
	if err := d.finish(); err != nil {
		return err
	}
	c.n += n
	return nil
}

// Reset implements State.
func (c *Count) Reset() { *c = Count{} }

// Result implements State.
func (c *Count) Result(int64) Result { return Result{Value: c.n} }
