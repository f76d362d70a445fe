package oal

import (
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// The methods of this file each take a function's value or its next argument, and leave a mistake in r.err.

func (r *checker) hasArgument() bool { return len(r.arguments) > 0 }

func (r *checker) argument() *argument {
	if !r.hasArgument() {
		r.fail(errorAt(r.definition.Function.Pos, "%s needs more arguments", r.definition.Function.Text))
		return &argument{}
	}
	a := r.arguments[0]
	r.arguments = r.arguments[1:]
	return a
}

func (r *checker) condition() expr[bool] {
	test, err := r.test(r.argument())
	r.fail(err)
	return test
}

func (r *checker) size(most int64) expr[int64] {
	a := r.argument()
	if a.Literal != nil {
		if n, err := a.Literal.integer(); err == nil && n >= 1 && n <= most {
			return constant(n)
		}
	}
	r.fail(errorAt(a.Pos, "expected a number from 1 to %d", most))
	return expr[int64]{}
}

// field takes an argument that is a field or a constant.
func (r *checker) field() (o operand, at lexer.Position) {
	var err error
	switch a := r.argument(); {
	case a.Operand != nil && a.Operator == "":
		o, err = r.operand(a.Cast, a.Operand)
		at = a.Pos
	case a.Literal != nil && a.Literal.Number != "":
		var n int64
		n, err = a.Literal.integer()
		o.integer = constant(n)
	case a.Literal != nil:
		var text string
		text, err = a.Literal.text()
		o.text, at = constant(source.Some(text)), a.Pos
	default:
		err = errorAt(a.Pos, "expected a field")
	}
	r.fail(err)
	return o, at
}

func (r *checker) text() expr[source.Text] {
	switch o, at := r.field(); {
	case o.text.code != "":
		return o.text
	case o.integer.code != "" && o.enum == nil:
		return apply1("op.Decimal", op.Decimal, o.integer)
	default:
		r.fail(errorAt(at, "expected text or an integer"))
		return expr[source.Text]{}
	}
}

// value takes the field that from( ) names.
func (r *checker) value() (operand, lexer.Position) {
	d := r.definition
	if d.Value == nil {
		r.fail(errorAt(d.Source.Pos, "%s needs a value: name a field in place of *", d.Function.Text))
		return operand{}, d.Source.Pos
	}
	o, err := r.operand(d.Cast, d.Value)
	r.fail(err)
	r.tookValue = true
	return o, d.Value.Pos
}

func (r *checker) long() expr[int64] { return r.asLong(r.value()) }

func (r *checker) double() expr[float64] {
	o, at := r.value()
	if o.double.code != "" {
		return o.double
	}
	return apply1("op.Double", op.Double, r.asLong(o, at))
}

// asLong makes the rule skip a sample whose number is null.
func (r *checker) asLong(o operand, at lexer.Position) expr[int64] {
	switch {
	case o.double.code != "":
		return apply1("agg.Truncate", agg.Truncate, o.double)
	case o.integer.code == "" || o.enum != nil:
		r.fail(errorAt(at, "expected a number; text needs a cast such as (str->long)"))
	case o.present.code != "":
		r.guard(o.present)
	}
	return o.integer
}
