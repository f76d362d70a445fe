package mal

import (
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/participle/v2"
	"go.yaml.in/yaml/v3"

	"github.com/windhover-apm/windhover/config"
)

// maxLength bounds an expression with its prefix and suffix, and so the depth of all recursion over it.
const maxLength = 16 << 10

// UnsupportedError says that a file, which SkyWalking may well accept, uses something that is not built here.
type UnsupportedError struct {
	File      string
	Line      int
	Construct string
}

func (e *UnsupportedError) Error() string {
	return fmt.Sprintf("%s:%d: %s is not supported", e.File, e.Line, e.Construct)
}

// piece is text from a rule file, and the line on which it starts.
type piece struct {
	text string
	line int
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (p *piece) UnmarshalYAML(n *yaml.Node) error {
	if p.line = n.Line; n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		p.line++
	}
	return n.Decode(&p.text)
}

func (p piece) isBlank() bool { return strings.TrimSpace(p.text) == "" }

// source is an expression that is joined from pieces of a file.
type source []piece

// then gives "(s).next". The line break ends a comment.
func (s source) then(next piece) source {
	return append(append(source{{"(", s[0].line}}, s...), piece{"\n).", next.line - 1}, next)
}

// expand joins a rule's expression with the file's prefix, which goes in at the first dot, and its suffix.
func expand(prefix, exp, suffix piece) source {
	s := source{exp}
	if !prefix.isBlank() {
		head, tail, dotted := strings.Cut(exp.text, ".")
		s = source{{head, exp.line}, {"\n.", prefix.line - 1}, prefix}
		if dotted {
			line := exp.line + strings.Count(head, "\n")
			s = append(s, piece{"\n.", line - 1}, piece{tail, line})
		}
	}
	if !suffix.isBlank() {
		s = s.then(suffix)
	}
	return s
}

func (s source) String() string {
	var text strings.Builder
	for _, p := range s {
		text.WriteString(p.text)
	}
	return text.String()
}

func (s source) line(offset int) (line int) {
	for _, p := range s {
		line = p.line + strings.Count(p.text[:min(offset, len(p.text))], "\n")
		if offset -= len(p.text); offset < 0 {
			break
		}
	}
	return line
}

// reporter keeps the first fault of a source.
type reporter struct {
	file   string
	source source
	err    error
}

func (r *reporter) fail(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = mistake(r.file, r.source.line(offset), format, args...)
	}
}

func (r *reporter) lack(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = &UnsupportedError{File: r.file, Line: r.source.line(offset), Construct: fmt.Sprintf(format, args...)}
	}
}

func mistake(file string, line int, format string, args ...any) error {
	return &config.Error{Origin: config.Origin{File: file, Line: line}, Err: fmt.Errorf(format, args...)}
}

// parse returns nil after a fault.
func (r *reporter) parse() *node {
	text := r.source.String()
	if len(text) > maxLength {
		r.fail(0, "the expression is longer than %d bytes", maxLength)
		return nil
	}
	parsed, err := grammar().ParseString("", text)
	if err == nil {
		return parsed.tree()
	}
	at := len(text)
	if located, ok := errors.AsType[participle.Error](err); ok {
		at = min(located.Position().Offset, at)
	}
	rest, _, _ := strings.Cut(text[at:], "\n")
	switch {
	case rest == "":
		r.fail(at, "the expression ends too soon")
	case strings.Count(text[:at], "{") > strings.Count(text[:at], "}"):
		// Older versions of SkyWalking take any Groovy in a closure.
		r.lack(at, "the closure's code at %.30q", rest)
	default:
		r.fail(at, "unexpected %.30q", rest)
	}
	return nil
}
