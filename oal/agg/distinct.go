package agg

// Distinct counts how often each integer was seen. Its series are in ascending order, with the integer as label n.
type Distinct struct{ counts }

// Add takes a sample.
func (d *Distinct) Add(value int64) { d.add(value) }

// Result implements State.
func (d *Distinct) Result(int64) Result { return d.listed("n") }
