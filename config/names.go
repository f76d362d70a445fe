package config

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// sameKey ignores letter case: few remember whether it is gRPCPort or grpcPort.
func sameKey(a, b string) bool { return strings.EqualFold(a, b) }

// match returns the valid spelling of name.
func match(name string, valid iter.Seq[string]) (string, bool) {
	for candidate := range valid {
		if sameKey(name, candidate) {
			return candidate, true
		}
	}
	return "", false
}

// unknown describes a name that is not valid, and points to the nearest one that is.
func unknown(kind, name string, valid iter.Seq[string]) error {
	candidates := slices.Sorted(valid)
	if len(candidates) == 0 {
		return fmt.Errorf("unknown %s %q; there are none here", kind, name)
	}
	distance := func(s string) int { return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(s)) }
	nearest := slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return fmt.Errorf("unknown %s %q; the nearest is %q", kind, name, nearest)
}
