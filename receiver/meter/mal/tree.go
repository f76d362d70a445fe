package mal

import "strings"

// node is a piece of syntax with precedence settled.
type node struct {
	kind kind
	// text is the literal, the name or the operator.
	text string
	// parts are the operands. The first of a method, property or index is its receiver.
	parts []*node
	// parameters are a block's.
	parameters []string
	offset     int
}

type kind uint8

const (
	numberNode kind = iota
	stringNode
	nameNode
	listNode
	entryNode
	callNode
	methodNode
	propertyNode
	indexNode
	unaryNode
	binaryNode
	choiceNode // if, or ? and :
	blockNode
	returnNode
	localNode
	assignNode
)

func branch(k kind, text string, offset int, parts ...*node) *node {
	return &node{kind: k, text: text, offset: offset, parts: parts}
}

func (n *node) is(k kind, text string) bool { return n.kind == k && n.text == text }

func (e *expression) tree() *node {
	rest := e.Rest
	n := climb(e.First.tree(), &rest, 0)
	switch {
	case e.Fallback != nil:
		return branch(binaryNode, "?:", n.offset, n, e.Fallback.tree())
	case e.Then != nil:
		return branch(choiceNode, "?", n.offset, n, e.Then.tree(), e.Else.tree())
	default:
		return n
	}
}

// climb takes the links whose operators bind tighter than floor.
func climb(left *node, rest *[]*link, floor int) *node {
	for len(*rest) > 0 && precedence((*rest)[0].Operator) > floor {
		next := (*rest)[0]
		*rest = (*rest)[1:]
		left = branch(binaryNode, next.Operator, next.Pos.Offset, left, climb(next.Operand.tree(), rest, precedence(next.Operator)))
	}
	return left
}

func precedence(operator string) int {
	switch operator {
	case "||":
		return 1
	case "&&":
		return 2
	case "+", "-":
		return 4
	case "*", "/", "%":
		return 5
	default:
		return 3
	}
}

func (o *operand) tree() *node {
	n := o.primary()
	for _, s := range o.Suffixes {
		if s.Index != nil {
			n = branch(indexNode, "[]", n.offset, n, s.Index.tree())
		} else {
			n = s.Member.tree(propertyNode, methodNode, n)
		}
	}
	return n
}

func (o *operand) primary() *node {
	at := o.Pos.Offset
	switch {
	case o.Signed != nil:
		return branch(unaryNode, o.Sign, at, o.Signed.tree())
	case o.Number != "":
		return branch(numberNode, o.Number, at)
	case o.String != "":
		return branch(stringNode, o.String, at)
	case o.Group != nil:
		return o.Group.tree()
	case o.Closure != nil:
		n := &node{kind: blockNode, text: "{}", offset: at, parameters: o.Closure.Parameters}
		for _, s := range o.Closure.Statements {
			n.parts = append(n.parts, s.tree())
		}
		return n
	case o.List:
		n := branch(listNode, "[]", at)
		for _, i := range o.Items {
			part := i.Key.tree()
			if i.Value != nil {
				part = branch(entryNode, ":", part.offset, part, i.Value.tree())
			}
			n.parts = append(n.parts, part)
		}
		return n
	default:
		return o.Name.tree(nameNode, callNode)
	}
}

func (m *member) tree(plain, called kind, parts ...*node) *node {
	if !m.Called {
		return branch(plain, m.Name, m.Pos.Offset, parts...)
	}
	for _, argument := range m.Arguments {
		parts = append(parts, argument.tree())
	}
	return branch(called, m.Name, m.Pos.Offset, parts...)
}

func (s *statement) tree() *node {
	at := s.Pos.Offset
	switch {
	case s.If != nil && s.Else != nil:
		return branch(choiceNode, "if", at, s.If.tree(), s.Then.tree(), s.Else.tree())
	case s.If != nil:
		return branch(choiceNode, "if", at, s.If.tree(), s.Then.tree(), branch(nameNode, "null", at))
	case s.Returned != nil:
		return branch(returnNode, "return", at, s.Returned.tree())
	case s.Return:
		return branch(returnNode, "return", at, branch(nameNode, "null", at))
	case s.Local != "":
		return branch(localNode, s.Local, at, s.Initial.tree())
	case s.Assigned != nil:
		return branch(assignNode, "=", at, s.Target.tree(), s.Assigned.tree())
	default:
		return s.Target.tree()
	}
}

// unquote leaves other escapes as they are, for the patterns that they belong to.
func unquote(literal string) string {
	return strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`, `\$`, `$`, `\n`, "\n", `\t`, "\t").Replace(literal[1 : len(literal)-1])
}
