package oal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/participle/v2/lexer"
)

// Error is a fault in a rule file. Lines and columns count from 1, and columns count characters.
// Where there are several, they come joined as by errors.Join.
type Error struct {
	File         string
	Line, Column int
	// Err wraps a *source.NotFedError for a rule that only SkyWalking can feed.
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err) }

func (e *Error) Unwrap() error { return e.Err }

func errorAt(pos lexer.Position, format string, args ...any) error {
	return &Error{File: pos.Filename, Line: pos.Line, Column: pos.Column, Err: fmt.Errorf(format, args...)}
}

// suggest ends the message about an unknown name with the known one that was probably meant, or with all of them.
func suggest(name string, known []string) string {
	const maxTypos = 2
	known = slices.DeleteFunc(slices.Sorted(slices.Values(known)), func(k string) bool { return k == "" })
	distance := func(k string) int { return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(k)) }
	nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= maxTypos {
		return "did you mean " + nearest + "?"
	}
	return "choose from " + strings.Join(known, ", ")
}
