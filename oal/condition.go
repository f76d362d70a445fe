package oal

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// test checks a filter, or a function's argument that is a condition. A bare boolean field is one too.
func (r *checker) test(a *argument) (expr[bool], error) {
	if a.Operand == nil {
		return expr[bool]{}, errorAt(a.Pos, "expected a condition, such as status == true")
	}
	left, err := r.operand(a.Cast, a.Operand)
	if err != nil {
		return expr[bool]{}, err
	}
	if a.Operator == "" && left.boolean.code != "" {
		return left.boolean, nil
	}
	if a.Operator == "" {
		return expr[bool]{}, errorAt(a.Pos, "expected a condition, such as status == true")
	}
	if (a.Operator == "in") != (a.List != nil) {
		return expr[bool]{}, errorAt(a.Pos, "a list in [ ] goes with the operator in, and only with it")
	}
	operator, negated := a.Operator, a.Operator == "!="
	if negated {
		operator = "=="
	}
	test, err := compare(left, operator, a)
	if errors.Is(err, errOperator) {
		err = errorAt(a.Pos, "the operator %s does not apply to %s", strings.Replace(a.Operator, "not", "not ", 1), strings.Join(a.Operand.Steps, "."))
	}
	if negated {
		test = not(test)
	}
	return test, err
}

var errOperator = errors.New("the operator does not apply")

func compare(left operand, operator string, a *argument) (expr[bool], error) {
	if a.Right != nil && a.Right.Keyword == "null" {
		if operator != "==" || left.present.code == "" {
			return expr[bool]{}, errorAt(a.Right.Pos, "only == and != compare with null, and only a field that may be null")
		}
		return not(left.present), nil
	}
	switch {
	case left.text.code != "" && operator == "like":
		pattern, err := a.Right.text()
		return apply2("op.Like", op.Like, left.text, constant(pattern)), err
	case left.list.code != "" && operator == "contain":
		element, err := a.Right.text()
		return apply2("op.Contain", op.Contain, left.list, constant(element)), err
	case left.list.code != "" && operator == "notcontain":
		element, err := a.Right.text()
		return apply2("op.NotContain", op.NotContain, left.list, constant(element)), err
	case left.text.code != "":
		return match(left.text, operator, a, func(l *literal) (source.Text, error) {
			text, err := l.text()
			return source.Some(text), err
		})
	case left.boolean.code != "":
		return match(left.boolean, operator, a, (*literal).boolean)
	case left.enum != nil:
		return match(left.integer, operator, a, func(l *literal) (int64, error) { return l.constantOf(left.enum) })
	case left.double.code != "":
		return order(left.double, operator, a, func(l *literal) (float64, error) {
			n, err := l.integer()
			return float64(n), err
		})
	case left.integer.code != "":
		test, err := order(left.integer, operator, a, (*literal).integer)
		if left.present.code != "" {
			test = apply2("op.Both", op.Both, left.present, test)
		}
		return test, err
	default:
		return expr[bool]{}, errOperator
	}
}

func equal[T comparable](a, b expr[T]) expr[bool] { return apply2("op.Equal", op.Equal[T], a, b) }

// match checks == and in, which every single value has.
func match[T comparable](left expr[T], operator string, a *argument, value func(*literal) (T, error)) (expr[bool], error) {
	switch operator {
	case "==":
		right, err := value(a.Right)
		return expr[bool]{equal(left, constant(right)).code, func(c *op.Call) bool { return op.Equal(left.eval(c), right) }}, err
	case "in":
		members, codes := make([]T, len(a.List)), []string{left.code}
		for i, l := range a.List {
			var err error
			if members[i], err = value(l); err != nil {
				return expr[bool]{}, err
			}
			codes = append(codes, constant(members[i]).code)
		}
		return expr[bool]{call("op.In", codes...), func(c *op.Call) bool { return op.In(left.eval(c), members...) }}, nil
	default:
		return expr[bool]{}, errOperator
	}
}

// order checks the operators of a number.
func order[T int64 | float64](left expr[T], operator string, a *argument, value func(*literal) (T, error)) (expr[bool], error) {
	if !slices.Contains([]string{"<", "<=", ">", ">="}, operator) {
		return match(left, operator, a, value)
	}
	n, err := value(a.Right)
	right := constant(n)
	if operator == ">" || operator == "<=" {
		left, right = right, left
	}
	test := apply2("op.Less", op.Less[T], left, right)
	if strings.HasSuffix(operator, "=") {
		test = not(test)
	}
	return test, err
}

// operand resolves a field. A cast adds its guard to the rule, so that a failure skips only this rule's sample.
func (r *checker) operand(cast string, p *path) (operand, error) {
	name := strings.Join(p.Steps, ".")
	o, known := r.fields[name]
	if _, hasTags := r.fields["tags"]; hasTags && name == "tag" && p.Key != nil {
		key, err := p.Key.text()
		if err != nil {
			return operand{}, err
		}
		o = tagOperand(key)
	} else if !known {
		return operand{}, errorAt(p.Pos, "%s has no field %s%s", r.sourceName, name, suggestion(name, slices.Sorted(maps.Keys(r.fields))[1:]))
	} else if p.Key != nil {
		return operand{}, errorAt(p.Key.Pos, "only tag takes a key in [ ]")
	}
	bits := int64(64)
	if strings.HasSuffix(cast, "int)") {
		bits = 32
	}
	switch {
	case cast == "":
		return o, nil
	case o.text.code != "":
		metric, text := r.Metric.Name, o.text
		r.guard(expr[bool]{
			call("op.Castable", "c", strconv.Quote(metric), text.code, constant(bits).code),
			func(c *op.Call) bool { return op.Castable(c, metric, text.eval(c), bits) },
		})
		return operand{integer: apply1("op.Cast", op.Cast, text)}, nil
	case o.integer.code != "" && o.enum == nil && bits == 32:
		return operand{integer: apply1("op.Narrow", op.Narrow, o.integer), present: o.present}, nil
	case o.integer.code != "" && o.enum == nil:
		return o, nil
	default:
		return operand{}, errorAt(p.Pos, "%s cannot be cast: it is neither text nor an integer", name)
	}
}
