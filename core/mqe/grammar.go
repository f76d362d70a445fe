package mqe

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// source is a whole expression. It may end in surplus closing parentheses, as one of SkyWalking's own dashboards does.
type source struct {
	Chain *chain `parser:"@@ ')'*"`
}

// chain is operands with operators between them, whose precedence is left to the compiler.
type chain struct {
	First *operand `parser:"@@"`
	Rest  []*link  `parser:"@@*"`
}

type link struct {
	Pos      lexer.Position
	Operator string   `parser:"( @('==' | '!=' | '<' | '<=' | '>' | '>=') 'bool'? | @('&&' | '||' | '+' | '-' | '*' | '/' | '%') )"`
	Operand  *operand `parser:"@@"`
}

// operand is a number, a group, a call, or a name: a metric's, a label's or a word such as asc.
type operand struct {
	Pos       lexer.Position
	Number    string      `parser:"  @Number"`
	Group     *chain      `parser:"| '(' @@ ')'"`
	Name      string      `parser:"| @Name"`
	Arguments []*argument `parser:"  ( '(' @@ ( (?! ',' ')') ',' @@ )* ','? ')'"`
	Selector  []*pair     `parser:"  | '{' ( @@ ( ',' @@ )* )? '}' )?"`
}

type argument struct {
	Pos   lexer.Position
	Pair  *pair  `parser:"  (?= Name ('=' | '!=') String) @@"`
	Chain *chain `parser:"| @@"`
}

type pair struct {
	Pos     lexer.Position
	Key     string `parser:"@Name"`
	Negated bool   `parser:"( '=' | @'!=' )"`
	Quoted  string `parser:"@String"`
}

func (p *pair) value() string { return p.Quoted[1 : len(p.Quoted)-1] }

var grammar = sync.OnceValue(func() *participle.Parser[source] {
	return participle.MustBuild[source](
		participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
			{Name: "space", Pattern: `\s+`},
			{Name: "Number", Pattern: `\d+(\.\d+)?\b`},
			{Name: "Name", Pattern: `\w+`},
			{Name: "String", Pattern: `'[^']*'|"[^"]*"`},
			{Name: "Symbol", Pattern: `&&|\|\||[=!<>]=|[-+*/%<>=(){},]`},
			{Name: "Stray", Pattern: `(?s).{1,16}`}, // which no rule takes, so the error shows it
		})),
		participle.CaseInsensitive("Name"), // for bool, the only word in the grammar
		participle.UseLookahead(0),
	)
})
