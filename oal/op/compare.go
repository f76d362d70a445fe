package op

import (
	"cmp"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/source"
)

// Equal is ==. A null text equals only another null.
func Equal[T comparable](a, b T) bool { return a == b }

// Less is <. The other orderings swap its operands or negate it.
func Less[T cmp.Ordered](a, b T) bool { return a < b }

// In reports whether the value is one of the members.
func In[T comparable](value T, members ...T) bool { return slices.Contains(members, value) }

// Not negates a test.
func Not(holds bool) bool { return !holds }

// Both joins two tests.
func Both(a, b bool) bool { return a && b }

// Like matches text against %part%, prefix% or %suffix. As in SkyWalking, a pattern with neither never matches.
func Like(text source.Text, pattern string) bool {
	rest, anyStart := strings.CutPrefix(pattern, "%")
	rest, anyEnd := strings.CutSuffix(rest, "%")
	switch {
	case !text.Valid:
		return false
	case anyStart && anyEnd:
		return strings.Contains(text.Value, rest)
	case anyStart:
		return strings.HasSuffix(text.Value, rest)
	default:
		return anyEnd && strings.HasPrefix(text.Value, rest)
	}
}

// Contain reports whether a tag, written key:value with both halves trimmed, is the element.
func Contain(tags []source.Tag, element string) bool {
	return slices.ContainsFunc(tags, func(tag source.Tag) bool {
		rest, hasKey := strings.CutPrefix(element, strings.TrimSpace(tag.Key))
		value, separated := strings.CutPrefix(rest, ":")
		return hasKey && separated && value == strings.TrimSpace(tag.Value)
	})
}

// NotContain is the opposite of Contain, but false for a null list too.
func NotContain(tags []source.Tag, element string) bool {
	return tags != nil && !Contain(tags, element)
}

// HasList reports whether a list is not null.
func HasList(tags []source.Tag) bool { return tags != nil }

// HasSideCar reports whether a proxy measured the call.
func HasSideCar(sideCar source.SideCar) bool { return sideCar != source.SideCar{} }
