package mqe

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The limits of an expression: its length in bytes, and how deep its parentheses nest.
const (
	MaxLength = 8192
	MaxDepth  = 64
)

// Expression is a parsed expression. It never changes, and belongs to no engine.
type Expression struct {
	root     term
	metrics  []string
	lookback int
}

// Metrics lists the names of the metrics and records that the expression reads, once each.
func (e *Expression) Metrics() []string { return slices.Clone(e.metrics) }

// IsCondition reports whether the expression's outermost operator is a comparison, && or ||.
func (e *Expression) IsCondition() bool { return e.root.condition }

// Lookback is the number of buckets before its range that the expression reads.
func (e *Expression) Lookback() int { return e.lookback }

// SyntaxError is a mistake in an expression's text. Lines and columns count from 1.
type SyntaxError struct {
	Line, Column int
	Message      string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d:%d %s", e.Line, e.Column, e.Message)
}

// Parse reads an expression and checks all that needs no catalog. Its error is a *SyntaxError.
func Parse(text string) (*Expression, error) {
	expression, err := parse(text)
	var located participle.Error
	if errors.As(err, &located) {
		at := located.Position()
		return nil, &SyntaxError{Line: max(at.Line, 1), Column: max(at.Column, 1), Message: describe(located)}
	}
	return expression, err
}

// describe leaves out what the parser expected, which it gives in the notation of the grammar.
func describe(err participle.Error) string {
	var unexpected *participle.UnexpectedTokenError
	switch {
	case !errors.As(err, &unexpected):
		return err.Message()
	case unexpected.Unexpected.EOF():
		return "the expression ends too soon"
	default:
		return fmt.Sprintf("unexpected %q", unexpected.Unexpected.Value)
	}
}

func parse(text string) (*Expression, error) {
	switch {
	case len(text) > MaxLength:
		return nil, participle.Errorf(lexer.Position{}, "the expression is longer than %d bytes", MaxLength)
	case strings.TrimSpace(text) == "":
		return nil, participle.Errorf(lexer.Position{}, "the expression is empty")
	}
	stream, err := grammar().Lexer().Lex("", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	tokens, err := lexer.Upgrade(stream)
	if err != nil {
		return nil, err
	}
	if err := checkDepth(*tokens); err != nil {
		return nil, err
	}
	tree, err := grammar().ParseFromLexer(tokens)
	if err != nil {
		return nil, err
	}
	var c compiler
	c.root = c.chain(tree.Chain)
	if c.err != nil {
		return nil, c.err
	}
	return &c.Expression, nil
}

// checkDepth bounds the parser's recursion before it starts. It reads a copy of the tokens' cursor.
func checkDepth(tokens lexer.PeekingLexer) error {
	depth := 0
	for token := tokens.Next(); !token.EOF(); token = tokens.Next() {
		switch token.Value {
		case "(":
			if depth++; depth > MaxDepth {
				return participle.Errorf(token.Pos, "parentheses nest more than %d deep", MaxDepth)
			}
		case ")":
			depth--
		}
	}
	return nil
}
