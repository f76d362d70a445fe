package agg

// Sum is the total of the samples.
type Sum struct{ sum int64 }

// Add takes a sample.
func (s *Sum) Add(value int64) { s.sum += value }

// Encode implements State.
func (s *Sum) Encode(dst []byte) []byte {
	return appendInt(dst, s.sum)
}

// Merge implements State.
func (s *Sum) Merge(encoded []byte) error {
	d := decoder{rest: encoded}
	sum := d.int()
	if err := d.finish(); err != nil {
		return err
	}
	s.sum += sum
	return nil
}

// Reset implements State.
func (s *Sum) Reset() { *s = Sum{} }

// Result implements State.
func (s *Sum) Result(int64) Result { return Result{Value: s.sum} }
