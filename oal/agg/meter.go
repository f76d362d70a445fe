package agg

// Meter is the state of a plain function that meter rules use.
type Meter interface {
	State
	// Observe takes a sample and its time in Unix milliseconds.
	Observe(value, time int64)
}

// Observe implements Meter.
func (s *Sum) Observe(value, _ int64) { s.Add(value) }

// Observe implements Meter.
func (m *Max) Observe(value, _ int64) { m.Add(value) }

// Observe implements Meter.
func (m *Min) Observe(value, _ int64) { m.Add(value) }

// MeterAvg is LongAvg, but a mean between 0 and 1 reads 1.
type MeterAvg struct{ LongAvg }

// Observe implements Meter.
func (a *MeterAvg) Observe(value, _ int64) { a.Add(value) }

// Result implements State.
func (a *MeterAvg) Result(int64) Result { return Result{Value: a.visibleMean()} }

// SumPerMinute is the total of the samples over the bucket's minutes, truncated.
type SumPerMinute struct{ Sum }

// Result implements State.
func (s *SumPerMinute) Result(minutes int64) Result { return Result{Value: quotient(s.sum, minutes)} }
