package agg

// Function identifies an aggregation function. The numbers are stored, so they never change.
type Function uint8

// New returns an empty state of the function, or nil if there is no such function.
func (f Function) New() State { return nil }

// Shape is the form of the function's results.
func (f Function) Shape() Shape { return Plain }
