package oal

// inputs hands a function the value that its rule reads in from(), and its arguments one after the other.
type inputs struct {
	*checker
	call  *call
	input *path
	rest  []*argument
}

// sample resolves a number that is aggregated. A null is no sample.
func (in *inputs) sample(p *path) operand {
	if p.isWildcard() {
		in.fail(p.Pos, "%s needs a value: name a field in place of *", in.call.Name)
		return operand{}
	}
	o := in.operand(p)
	if o.present != nil {
		in.guards = append(in.guards, *o.present)
	}
	return o
}

func (in *inputs) long() expr[int64] { return in.asInteger(in.input, in.sample(in.input)) }

func (in *inputs) int() expr[int64] {
	o := in.sample(in.input)
	if o.narrow {
		return in.asInteger(in.input, o)
	}
	return apply("oal.Narrow", Narrow, in.asInteger(in.input, o))
}

func (in *inputs) double() expr[float64] {
	o := in.sample(in.input)
	if value, ok := o.value.(expr[float64]); ok {
		return value
	}
	return apply("float64", func(n int64) float64 { return float64(n) }, in.asInteger(in.input, o))
}

func (in *inputs) next(what string) *argument {
	if len(in.rest) == 0 {
		in.fail(in.call.Pos, "%s lacks an argument: %s", in.call.Name, what)
		return &argument{Literal: &literal{}}
	}
	a := in.rest[0]
	in.rest = in.rest[1:]
	return a
}

func (in *inputs) test() expr[bool] { return in.condition(in.next("a test, such as status == true")) }

// parameter is a number from 1 to the limit.
func (in *inputs) parameter(what string, limit int64) int64 {
	a := in.next(what)
	n := in.number(&value{Pos: a.Pos, Literal: a.Literal})
	if n < 1 || n > limit {
		in.fail(a.Pos, "%s must be from 1 to %d", what, limit)
	}
	return n
}

// amount is an argument that is aggregated.
func (in *inputs) amount() expr[int64] {
	a := in.next("a numeric field")
	if a.Path == nil || a.Test != nil {
		return constant(in.number(&value{Pos: a.Pos, Literal: a.Literal}))
	}
	return in.asInteger(a.Path, in.sample(a.Path))
}

// label is an argument that is a string, or an integer that stands for one.
func (in *inputs) label(what string) expr[string] {
	a := in.next(what)
	if a.Path == nil || a.Test != nil {
		return constant(in.text(&value{Pos: a.Pos, Literal: a.Literal}))
	}
	o := in.operand(a.Path)
	text, ok := o.value.(expr[string])
	if number, isNumber := o.value.(expr[int64]); isNumber && o.enum == nil {
		text = apply("oal.NumberLabel", NumberLabel, number)
	} else if !ok {
		in.fail(a.Pos, "%s is %s, not a string or an integer", a.Path, o.typeName())
	}
	if o.present == nil {
		return text
	}
	return expr[string]{"oal.TextLabel(" + text.code + ", " + o.present.code + ")", func(f *Frame) string {
		return TextLabel(text.eval(f), o.present.eval(f))
	}}
}
