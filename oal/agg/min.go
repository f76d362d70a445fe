package agg

// Min is the smallest sample.
type Min struct{ extreme }

// Add takes a sample.
func (m *Min) Add(value int64) {
	if !m.seen || value < m.value {
		m.extreme = extreme{value: value, seen: true}
	}
}

// Merge implements State.
func (m *Min) Merge(encoded []byte) error { return m.merge(encoded, m.Add) }

// MinDouble is Min for floating-point samples. Results are integers and truncation keeps order, so it truncates first.
type MinDouble struct{ Min }

// Add takes a sample.
func (m *MinDouble) Add(value float64) { m.Min.Add(Truncate(value)) }
