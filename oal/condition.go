package oal

import (
	"slices"

	"github.com/windhover-apm/windhover/oal/source"
)

// condition checks an argument that must be true or false.
func (c *checker) condition(a *argument) expr[bool] {
	if a.Test != nil {
		return c.test(a.Path, a.Test)
	}
	if a.Path != nil {
		if value, ok := c.operand(a.Path).value.(expr[bool]); ok {
			return value
		}
	} else if word := a.Literal.Word; word == "true" || word == "false" {
		return constant(word == "true")
	}
	c.fail(a.Pos, "expected a test, such as status == true")
	return expr[bool]{}
}

// test checks a comparison. Null passes only `== null`, and != with anything else.
func (c *checker) test(p *path, t *test) expr[bool] {
	o := c.operand(p)
	var result expr[bool]
	if t.comparesWithNull() {
		result = o.isPresent()
		if t.Operator == "==" {
			return not(result)
		}
		return result
	}
	result = c.match(p, o, t)
	// No constant of an enum has the value that stands for null.
	if o.present != nil && o.enum == nil {
		result = and(*o.present, result)
	}
	if t.Operator == "!=" {
		return not(result)
	}
	return result
}

func (t *test) isEquality() bool { return t.Operator == "==" || t.Operator == "!=" }

func (t *test) comparesWithNull() bool {
	return t.isEquality() && t.Value.Literal != nil && t.Value.Literal.Word == "null"
}

// match is the test on a value that is not null, with != taken for ==.
func (c *checker) match(p *path, o operand, t *test) expr[bool] {
	var result expr[bool]
	switch v := o.value.(type) {
	case expr[bool]:
		if t.isEquality() {
			result = v
			if !c.boolean(t.Value) {
				result = not(v)
			}
		}
	case expr[int64]:
		if o.enum != nil {
			result = equality(t, v, func(k *value) int64 { return c.enumConstant(k, o.enum) })
		} else {
			result = ordering(t, v, c.number)
		}
	case expr[float64]:
		result = ordering(t, v, func(k *value) float64 { return float64(c.number(k)) })
	case expr[string]:
		result = equality(t, v, c.text)
		if t.Operator == "like" {
			result = compare("oal.Like", Like, v, c.text(t.Value))
		}
	case expr[[]source.Tag]:
		switch t.Operator {
		case "contain":
			result = compare("oal.Contain", Contain, v, c.text(t.Value))
		case "notcontain":
			result = not(compare("oal.Contain", Contain, v, c.text(t.Value)))
		}
	}
	if result.eval == nil {
		c.fail(t.Pos, "this operator does not apply to %s, which is %s", p, o.typeName())
	}
	return result
}

// equality handles ==, != and `in`, and gives a zero expr for any other operator.
func equality[T comparable](t *test, left expr[T], read func(*value) T) expr[bool] {
	if t.isEquality() {
		return compare("oal.Equal", Equal, left, read(t.Value))
	}
	if t.In == nil {
		return expr[bool]{}
	}
	list := make([]T, len(t.In))
	for i, member := range t.In {
		list[i] = read(member)
	}
	return compare("oal.In", In, left, list)
}

// ordering is equality with <, <=, > and >= as well.
func ordering[T int64 | float64](t *test, left expr[T], read func(*value) T) expr[bool] {
	switch t.Operator {
	case "<":
		return compare("oal.Less", Less, left, read(t.Value))
	case "<=":
		return compare("oal.LessOrEqual", LessOrEqual, left, read(t.Value))
	case ">":
		return compare("oal.Greater", Greater, left, read(t.Value))
	case ">=":
		return compare("oal.GreaterOrEqual", GreaterOrEqual, left, read(t.Value))
	default:
		return equality(t, left, read)
	}
}

func (c *checker) boolean(v *value) bool {
	if v.Literal == nil || v.Literal.Word != "true" && v.Literal.Word != "false" {
		c.fail(v.Pos, "expected true or false")
		return false
	}
	return v.Literal.Word == "true"
}

func (c *checker) number(v *value) int64 {
	if v.Literal == nil || v.Literal.Number == "" {
		c.fail(v.Pos, "expected a number")
		return 0
	}
	n, err := parseNumber(v.Literal.Number)
	if err != nil {
		c.fail(v.Pos, "the number does not fit in 64 bits")
	}
	return n
}

func (c *checker) text(v *value) string {
	if !v.Literal.isString() {
		c.fail(v.Pos, "expected a string in double quotes")
		return ""
	}
	return unquoted(*v.Literal.String)
}

func (c *checker) enumConstant(v *value, enum *source.Enum) int64 {
	i := slices.Index(enum.Constants, v.Constant)
	if v.Enum != enum.Name {
		c.fail(v.Pos, "expected a constant of %s, such as %[1]s.%s", enum.Name, enum.Constants[1])
	} else if i < 0 {
		c.fail(v.Pos, "%s has no constant %s; %s", enum.Name, v.Constant, suggest(v.Constant, enum.Constants))
	}
	return int64(i)
}
