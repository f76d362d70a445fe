package oal

import (
	"bytes"
	"errors"
	"fmt"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// maxFileSize is a hundred times the built-in rules. The grammar has no nesting, so size is the only limit.
const maxFileSize = 4 << 20

// Error is a mistake in a rule file.
type Error struct {
	Position lexer.Position
	Err      error
}

// Error prints as file:line:column: cause.
func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Position, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func errorAt(position lexer.Position, format string, args ...any) error {
	return &Error{position, fmt.Errorf(format, args...)}
}

type script struct {
	Statements []*statement `parser:"( @@ ( ';'+ | (?= EOF) ) )*"`
}

type statement struct {
	Disable *word       `parser:"  'disable' '(' @@ ')'"`
	Metric  *definition `parser:"| @@"`
}

type word struct {
	Pos  lexer.Position
	Text string `parser:"@Ident"`
}

type definition struct {
	Name      word        `parser:"@@ '=' 'from' '('"`
	Cast      string      `parser:"@Cast?"`
	Source    word        `parser:"@@ '.'"`
	Value     *path       `parser:"( '*' | @@ ) ')' '.'"`
	Filters   []*argument `parser:"( 'filter' '(' @@ ')' '.' )*"`
	Function  word        `parser:"@@ '('"`
	Arguments []*argument `parser:"( @@ ( ',' @@ )* )? ')'"`
	Decorator *literal    `parser:"( '.' 'decorator' '(' @@ ')' )?"`
}

// argument is a literal, an operand, or with an operator, a test.
type argument struct {
	Pos      lexer.Position
	Literal  *literal   `parser:"  (?! Ident '.') @@"`
	Cast     string     `parser:"| @Cast?"`
	Operand  *path      `parser:"  @@"`
	Operator string     `parser:"  ( @( Comparison | 'like' | 'contain' | 'not' 'contain' | 'in' )"`
	List     []*literal `parser:"    ( '[' @@ ( ',' @@ )* ']'"`
	Right    *literal   `parser:"    | @@ ) )?"`
}

type path struct {
	Pos   lexer.Position
	Steps []string `parser:"@Ident ( '.' @Ident )*"`
	Key   *literal `parser:"( '[' @@ ']' )?"`
}

type literal struct {
	Pos     lexer.Position
	Number  string   `parser:"  @Number"`
	String  string   `parser:"| @String"`
	Keyword string   `parser:"| @Keyword"`
	Enum    []string `parser:"| (?= Ident '.') @Ident '.' @Ident"`
}

var parser = sync.OnceValue(func() *participle.Parser[script] {
	return participle.MustBuild[script](participle.Elide("Skip"), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Skip", Pattern: `\s+|//[^\r\n]*|(?s:/\*.*?\*/)`},
		{Name: "Cast", Pattern: `\((?:str->)?(?:long|int)\)`},
		{Name: "Comparison", Pattern: `[=!<>]=|[<>]`},
		{Name: "Mark", Pattern: `[=().,;*\[\]]`},
		{Name: "Keyword", Pattern: `(?:true|false|null)\b`},
		{Name: "Ident", Pattern: `[A-Za-z_$\pL][\w$\pL\pN]*`},
		{Name: "Number", Pattern: `\d(?:[\d_]*\d)?[lL]?`},
		{Name: "String", Pattern: `"(?:[^"\\\r\n]|\\.)*"`},
	})))
})

func parse(file File) (*script, error) {
	if len(file.Text) > maxFileSize {
		return nil, fmt.Errorf("%s: a rule file may have at most %d bytes", file.Name, maxFileSize)
	}
	parsed, err := parser().ParseBytes(file.Name, bytes.TrimPrefix(file.Text, []byte("\ufeff")))
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		return nil, errorAt(syntax.Position(), "%s", syntax.Message())
	}
	return parsed, err
}
