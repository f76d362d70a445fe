package agg

// Max is the largest sample.
type Max struct{ extreme }

// Add takes a sample.
func (m *Max) Add(value int64) {
	if !m.seen || value > m.value {
		m.extreme = extreme{value: value, seen: true}
	}
}

// Merge implements State.
func (m *Max) Merge(encoded []byte) error { return m.merge(encoded, m.Add) }

// MaxDouble is Max for floating-point samples. Results are integers and truncation keeps order, so it truncates first.
type MaxDouble struct{ Max }

// Add takes a sample.
func (m *MaxDouble) Add(value float64) { m.Max.Add(Truncate(value)) }
