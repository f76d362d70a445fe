package mqe

import (
	"context"
	"math"
)

type precedence int

// Both && and || are logical: in SkyWalking neither binds tighter, and alarm rules rest on that.
const (
	logical precedence = iota
	comparative
	additive
	multiplicative
)

func precedenceOf(symbol string) precedence {
	switch symbol {
	case "&&", "||":
		return logical
	case "+", "-":
		return additive
	case "*", "/", "%":
		return multiplicative
	default:
		return comparative
	}
}

// operator is a binary operator's symbol.
type operator string

// apply gives a gap if either side is one, except that one true side settles ||.
func (o operator) apply(left, right Value) Value {
	a, b := left.Number, right.Number
	if o == "||" && (left.Valid && a != 0 || right.Valid && b != 0) {
		return truth(true)
	}
	if !left.Valid || !right.Valid {
		return Value{}
	}
	switch o {
	case "+":
		return number(a + b)
	case "-":
		return number(a - b)
	case "*":
		return number(a * b)
	case "/":
		return number(a / b)
	case "%":
		return number(math.Mod(a, b))
	case "==":
		return truth(a == b)
	case "!=":
		return truth(a != b)
	case "<":
		return truth(a < b)
	case "<=":
		return truth(a <= b)
	case ">":
		return truth(a > b)
	case ">=":
		return truth(a >= b)
	case "&&":
		return truth(a != 0 && b != 0)
	default: // || with neither side true
		return truth(false)
	}
}

func (c *compiler) binary(left term, joint *link, right term) term {
	op, level := operator(joint.Operator), precedenceOf(joint.Operator)
	if level == logical && (!left.condition || !right.condition) {
		c.fail(joint.Pos, "%s needs a comparison on each side", op)
	}
	return term{condition: level <= comparative, evaluate: func(ctx context.Context, q *query) (Result, error) {
		a, err := left.evaluate(ctx, q)
		if err != nil {
			return Result{}, err
		}
		b, err := right.evaluate(ctx, q)
		if err != nil {
			return Result{}, err
		}
		return op.combine(a, b)
	}}
}
