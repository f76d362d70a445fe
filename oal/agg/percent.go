package agg

// Percent is the share of samples that match, in ten-thousandths.
type Percent struct{ Rate }

// Add takes a sample.
func (p *Percent) Add(match bool) { p.Rate.Add(match, true) }
