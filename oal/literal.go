package oal

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/windhover-apm/windhover/oal/source"
)

func (l *literal) integer() (int64, error) {
	n, err := strconv.ParseInt(strings.ReplaceAll(strings.TrimRight(l.Number, "lL"), "_", ""), 10, 64)
	if err != nil {
		return 0, errorAt(l.Pos, "expected a whole number of at most 64 bits")
	}
	return n, nil
}

func (l *literal) boolean() (bool, error) {
	if l.Keyword != "true" && l.Keyword != "false" {
		return false, errorAt(l.Pos, "expected true or false")
	}
	return l.Keyword == "true", nil
}

// javaOnly finds escapes, and tabs: JSON has Java's but for the apostrophe and the octal ones.
var javaOnly = regexp.MustCompile(`\\(?:[0-3][0-7]{0,2}|[4-7][0-7]?|.)|\t`)

func (l *literal) text() (text string, err error) {
	quoted := javaOnly.ReplaceAllStringFunc(l.String, func(escape string) string {
		code, err := strconv.ParseUint(escape[1:], 8, 8)
		switch {
		case err == nil:
			return `\u00` + strconv.FormatUint(code+0x100, 16)[1:]
		case escape == "\t":
			return `\t`
		case escape == `\'`:
			return "'"
		default:
			return escape
		}
	})
	if json.Unmarshal([]byte(quoted), &text) != nil {
		return "", errorAt(l.Pos, "expected a string in double quotes, with Java's escapes")
	}
	return text, nil
}

func (l *literal) constantOf(enum *source.Enum) (int64, error) {
	if len(l.Enum) == 0 || l.Enum[0] != enum.Name {
		return 0, errorAt(l.Pos, "expected a constant such as %s.%s", enum.Name, enum.Constants[1])
	}
	value := slices.Index(enum.Constants, l.Enum[1])
	if value < 0 {
		return 0, errorAt(l.Pos, "%s has no constant %s%s", enum.Name, l.Enum[1], suggestion(l.Enum[1], enum.Constants[1:]))
	}
	return int64(value), nil
}

// suggestion ends a message with the nearest of the valid names.
func suggestion(name string, valid []string) string {
	distance := func(other string) int {
		return levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other))
	}
	return "; the nearest is " + slices.MinFunc(valid, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}
