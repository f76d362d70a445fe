// Package aggtest helps tests state the results of functions.
package aggtest

import (
	"fmt"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

// Format writes a plain result as its number, and another as label=value pairs.
func Format(result agg.Result) string {
	if result.Series == nil {
		return fmt.Sprint(result.Value)
	}
	var pairs []string
	for _, s := range result.Series {
		pairs = append(pairs, fmt.Sprintf("%s=%d", s.Labels[0].Value, s.Value))
	}
	return strings.Join(pairs, " ")
}
