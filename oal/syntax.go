package oal

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar has no recursion, so no input can exhaust the stack. It takes any chain of calls with any arguments,
// and leaves it to the checker, which has more to say, to refuse the wrong ones.

type script struct {
	Statements []*statement `parser:"( @@ ( ';' | EOF ) )*"`
}

type statement struct {
	Pos     lexer.Position
	Disable string  `parser:"  'disable' '(' @Name ')'"`
	Name    string  `parser:"| @Name '=' 'from' '('"`
	From    *path   `parser:"  @@ ')'"`
	Calls   []*call `parser:"  ( '.' @@ )*"`
}

type call struct {
	Pos       lexer.Position
	Name      string      `parser:"@Name '('"`
	Arguments []*argument `parser:"( @@ ( ',' @@ )* )? ')'"`
}

type argument struct {
	Pos     lexer.Position
	Literal *literal `parser:"  @@"`
	Path    *path    `parser:"| @@"`
	Test    *test    `parser:"  @@?"`
}

type path struct {
	Pos   lexer.Position
	Cast  string  `parser:"@Cast?"`
	Steps []*step `parser:"@@ ( '.' @@ )*"`
}

type step struct {
	Pos  lexer.Position
	Name string  `parser:"@( Name | '*' )"`
	Key  *string `parser:"( '[' @String ']' )?"`
}

type test struct {
	Pos      lexer.Position
	Operator string   `parser:"(   @( Comparison | 'like' | 'contain' | 'not' 'contain' )"`
	Value    *value   `parser:"    @@"`
	In       []*value `parser:"  | 'in' '[' @@ ( ',' @@ )* ']' )"`
}

type value struct {
	Pos      lexer.Position
	Literal  *literal `parser:"  @@"`
	Enum     string   `parser:"| @Name"`
	Constant string   `parser:"  '.' @Name"`
}

type literal struct {
	Number string  `parser:"  @Number"`
	String *string `parser:"| @String"`
	Word   string  `parser:"| @( 'true' | 'false' | 'null' )"`
}

const (
	maxFileSize = 1 << 20
	maxNameSize = 255

	// Unicode's spaces come with pasted text, and a byte order mark with files that were joined.
	spaces  = `\s\p{Z}\x{FEFF}`
	letter  = `[A-Za-z_$]|[^\x00-\x7F` + spaces + `]`
	utf8BOM = "\uFEFF"
)

type parser struct{ *participle.Parser[script] }

func newParser() parser {
	tokens := lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Cast", Pattern: `\((?:str->)?(?:long|int)\)`},
		{Name: "Comparison", Pattern: `[=!]=|[<>]=?`},
		{Name: "Punctuation", Pattern: `[.(),;=*\[\]]`},
		{Name: "Name", Pattern: `(?:` + letter + `)(?:` + letter + `|\d)*`},
		{Name: "Space", Pattern: `[` + spaces + `]+|//[^\r\n]*|/\*(?s:.*?)\*/`},
		{Name: "Number", Pattern: `\d(?:[\d_]*\d)?[lL]?`},
		{Name: "String", Pattern: `"(?:[^"\\\r\n]|\\[^\r\n])*"`},
		{Name: "Stray", Pattern: `/\*|.`},
	})
	return parser{participle.MustBuild[script](
		participle.Lexer(tokens),
		participle.Elide("Space"),
		participle.UseLookahead(0),
		participle.Map(checkName, "Name"),
		participle.Map(unquote, "String"),
		participle.Map(refuseStray, "Stray"),
	)}
}

func (p parser) parse(file File) ([]*statement, error) {
	start := lexer.Position{Filename: file.Name, Line: 1, Column: 1}
	if len(file.Text) > maxFileSize {
		return nil, errorAt(start, "the file has %d bytes, over the limit of %d: split it", len(file.Text), maxFileSize)
	}
	parsed, err := p.ParseBytes(file.Name, bytes.TrimPrefix(file.Text, []byte(utf8BOM)))
	if syntax, ok := errors.AsType[participle.Error](err); ok {
		return nil, errorAt(syntax.Position(), "%s", syntax.Message())
	}
	if err != nil {
		return nil, errorAt(start, "%w", err)
	}
	return parsed.Statements, nil
}

func checkName(token lexer.Token) (lexer.Token, error) {
	if len(token.Value) > maxNameSize {
		return token, participle.Errorf(token.Pos, "a name may have at most %d bytes", maxNameSize)
	}
	return token, checkEncoding(token)
}

func checkEncoding(token lexer.Token) error {
	if !utf8.ValidString(token.Value) {
		return participle.Errorf(token.Pos, "the text is not UTF-8: save the file in that encoding")
	}
	return nil
}

func refuseStray(token lexer.Token) (lexer.Token, error) {
	switch token.Value {
	case `"`:
		return token, participle.Errorf(token.Pos, "the string is not closed on its line")
	case "/*":
		return token, participle.Errorf(token.Pos, "the comment is not closed")
	case "-":
		return token, participle.Errorf(token.Pos, `unexpected "-": numbers have no sign, and names no hyphen`)
	default:
		return token, participle.Errorf(token.Pos, "unexpected %q", token.Value)
	}
}
