package mal

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// One grammar, a small part of Groovy's, serves expressions and closures. The compiler tells them apart.
var grammar = sync.OnceValue(func() *participle.Parser[expression] {
	return participle.MustBuild[expression](participle.UseLookahead(0), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+|//[^\n]*|/\*(?s:.*?)\*/`},
		{Name: "Number", Pattern: `\d+(\.\d+)?([eE][-+]?\d+)?`},
		{Name: "String", Pattern: `'(\\.|[^'\\])*'|"(\\.|[^"\\])*"`},
		{Name: "Name", Pattern: `[A-Za-z_]\w*(::\w+)?`},
		{Name: "Sign", Pattern: `->|\?\.|\?:|[=!<>]=|&&|\|\||\S`},
	})))
})

type expression struct {
	First    *operand    `parser:"@@"`
	Rest     []*link     `parser:"@@*"`
	Fallback *expression `parser:"( '?:' @@"`
	Then     *expression `parser:"| '?' @@"`
	Else     *expression `parser:"  ':' @@ )?"`
}

type link struct {
	Pos      lexer.Position
	Operator string   `parser:"@('||' | '&&' | '==' | '!=' | 'in' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%')"`
	Operand  *operand `parser:"@@"`
}

type operand struct {
	Pos      lexer.Position
	Sign     string      `parser:"( @('-' | '!')"`
	Signed   *operand    `parser:"  @@"`
	Number   string      `parser:"| @Number"`
	String   string      `parser:"| @String"`
	Group    *expression `parser:"| '(' @@ ')'"`
	List     bool        `parser:"| @'['"`
	Items    []*item     `parser:"  ( @@ ','? )* ']'"`
	Closure  *block      `parser:"| @@"`
	Name     *member     `parser:"| @@ )"`
	Suffixes []*suffix   `parser:"@@*"`
}

// item is an element of a list, or with a value an entry of a map.
type item struct {
	Key   *expression `parser:"@@"`
	Value *expression `parser:"( ':' @@ )?"`
}

type member struct {
	Pos       lexer.Position
	Name      string        `parser:"@Name"`
	Called    bool          `parser:"( @'('"`
	Arguments []*expression `parser:"  ( @@ ( ',' @@ )* )? ')' )?"`
}

type suffix struct {
	Member *member     `parser:"  ( '.' | '?.' ) @@"`
	Index  *expression `parser:"| '[' @@ ']'"`
}

type block struct {
	Pos        lexer.Position
	Parameters []string     `parser:"'{' ( (?= Name (',' | '->')) @Name ( ',' @Name )* '->' )?"`
	Statements []*statement `parser:"( @@ ';'* )* '}'"`
}

type statement struct {
	Pos      lexer.Position
	If       *expression `parser:"  'if' '(' @@ ')'"`
	Then     *statement  `parser:"  @@ ';'*"`
	Else     *statement  `parser:"  ( 'else' @@ )?"`
	Return   bool        `parser:"| @'return'"`
	Returned *expression `parser:"  @@?"`
	Local    string      `parser:"| ( 'def' | 'String' ) @Name"`
	Initial  *expression `parser:"  '=' @@"`
	Target   *expression `parser:"| @@"`
	Assigned *expression `parser:"  ( '=' @@ )?"`
}
