package agg

import "math"

// whole is 100% in the results of percent, rate and apdex.
const whole = 10000

// Truncate drops the fraction of v. Unlike a Go conversion it is defined for every v: it saturates, and NaN is 0.
func Truncate(v float64) int64 {
	switch {
	case math.IsNaN(v):
		return 0
	case v >= math.MaxInt64:
		return math.MaxInt64
	case v <= math.MinInt64:
		return math.MinInt64
	default:
		return int64(v)
	}
}

// quotient truncates toward zero, and is 0 where there is nothing to divide by.
func quotient(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
