package mqe

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

func abs(args *arguments) evaluator   { return eachNumber(args.expression(), math.Abs) }
func ceil(args *arguments) evaluator  { return eachNumber(args.expression(), math.Ceil) }
func floor(args *arguments) evaluator { return eachNumber(args.expression(), math.Floor) }

// round compiles round(x, decimals).
func round(args *arguments) evaluator {
	x, decimals := args.expression(), args.integer(0)
	return eachNumber(x, func(n float64) float64 { return roundDecimal(n, decimals) })
}

// roundDecimal rounds halves away from zero, judging by the number as it is written: 1.005 is a half, although its double is below.
func roundDecimal(n float64, decimals int) float64 {
	text := strconv.FormatFloat(n, 'f', -1, 64)
	if _, fraction, _ := strings.Cut(text, "."); len(fraction) > decimals {
		// Only a finite number has a fraction, so both texts parse.
		exact, _ := new(big.Rat).SetString(text)
		n, _ = strconv.ParseFloat(exact.FloatString(decimals), 64)
	}
	return n + 0 // never a negative zero
}

func eachNumber(x evaluator, change func(float64) float64) evaluator {
	return x.then(func(x Result) (Result, error) {
		for _, s := range x.Series {
			for i, v := range s.Values {
				if v.Valid {
					s.Values[i].Number = change(v.Number)
				}
			}
		}
		return x, nil
	})
}
