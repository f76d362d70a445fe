package oal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/oal/source"
)

// The operators of the language. They are exported because generated dispatchers call them, just as closures do.

// Equal is ==.
func Equal[T comparable](a, b T) bool { return a == b }

// Less is <.
func Less[T cmp.Ordered](a, b T) bool { return a < b }

// LessOrEqual is <=.
func LessOrEqual[T cmp.Ordered](a, b T) bool { return a <= b }

// Greater is >.
func Greater[T cmp.Ordered](a, b T) bool { return a > b }

// GreaterOrEqual is >=.
func GreaterOrEqual[T cmp.Ordered](a, b T) bool { return a >= b }

// In is `in`.
func In[T comparable](value T, list []T) bool { return slices.Contains(list, value) }

// Like is `like`. Only a % at an end of the pattern is a wildcard, and a pattern with none matches nothing.
func Like(value, pattern string) bool {
	pattern, openStart := strings.CutPrefix(pattern, "%")
	pattern, openEnd := strings.CutSuffix(pattern, "%")
	switch {
	case openStart && openEnd:
		return strings.Contains(value, pattern)
	case openStart:
		return strings.HasSuffix(value, pattern)
	default:
		return openEnd && strings.HasPrefix(value, pattern)
	}
}

// Contain is `contain`: whether a tag, with its key and value trimmed and joined by a colon, is the element.
func Contain(tags []source.Tag, element string) bool {
	for _, tag := range tags {
		rest, ok := strings.CutPrefix(element, trim(tag.Key))
		if ok && strings.HasPrefix(rest, ":") && rest[1:] == trim(tag.Value) {
			return true
		}
	}
	return false
}

func trim(s string) string { return strings.TrimFunc(s, func(r rune) bool { return r <= ' ' }) }

// Cast is the integer in a text for which Frame.Castable holds.
func Cast(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// Narrow wraps an integer to 32 bits, as Java does.
func Narrow(n int64) int64 { return int64(int32(n)) }

// NumberLabel is an integer as a label.
func NumberLabel(n int64) string { return strconv.FormatInt(n, 10) }

// TextLabel is a text that may be null as a label.
func TextLabel(text string, present bool) string {
	if !present {
		return "null"
	}
	return text
}
