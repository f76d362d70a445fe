package op

import (
	"errors"
	"strconv"

	"github.com/windhover-apm/windhover/oal/source"
)

var errNull = errors.New("the value is missing")

// Castable reports whether the text is an integer of so many bits, and tells the server if it is not.
func Castable(c *Call, metric string, text source.Text, bits int64) bool {
	err := errNull
	if text.Valid {
		_, err = strconv.ParseInt(text.Value, 10, int(bits))
	}
	if err != nil {
		c.Env.OnCastError(metric, err)
	}
	return err == nil
}

// Cast reads a text that is Castable.
func Cast(text source.Text) int64 {
	n, _ := strconv.ParseInt(text.Value, 10, 64)
	return n
}

// Narrow wraps a long to an int, as Java does.
func Narrow(n int64) int64 { return int64(int32(n)) }

// Double widens an integer.
func Double(n int64) float64 { return float64(n) }

// Label is a text as the label of a series.
func Label(text source.Text) string {
	if !text.Valid {
		return "null"
	}
	return text.Value
}

// Decimal writes an integer as a text.
func Decimal(n int64) source.Text { return source.Some(strconv.FormatInt(n, 10)) }
