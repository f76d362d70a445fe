package mal

import (
	"math"
	"slices"
	"strconv"
)

// evaluation is one run of a file's rules.
type evaluation struct {
	*Batch
	history History
}

// family computes samples, which the caller must not modify.
type family func(*evaluation) []Sample

// step is a function of a family. It does not modify its argument.
type step func(*evaluation, []Sample) []Sample

func (f family) then(s step) family {
	return func(e *evaluation) []Sample { return s(e, f(e)) }
}

// term is a family or a number.
type term struct {
	family family
	number func(*evaluation) float64
}

// compiler builds a rule, and notes what its calls say about the metric.
type compiler struct {
	*reporter
	rule *Rule
	// grouped and scoped are the labels that grouping and scope calls name.
	grouped, scoped []string
	downsampling    string
}

func (c *compiler) term(n *node) term {
	switch {
	case n.kind == numberNode:
		number := c.number(n)
		return term{number: func(*evaluation) float64 { return number }}
	case n.is(callNode, "time") && len(n.parts) == 0:
		return term{number: func(e *evaluation) float64 { return float64(e.Received / 1000) }}
	case n.kind == nameNode:
		if !slices.Contains(c.rule.Families, n.text) {
			c.rule.Families = append(c.rule.Families, n.text)
		}
		return term{family: func(e *evaluation) []Sample { return e.Families[n.text] }}
	case n.is(unaryNode, "-"):
		return c.term(branch(binaryNode, "*", n.offset, n.parts[0], branch(numberNode, "-1", n.offset)))
	case n.kind == binaryNode && arithmetic(n.text) != nil:
		return combine(n.text, c.term(n.parts[0]), c.term(n.parts[1]))
	case n.kind == methodNode:
		return c.method(n)
	default:
		c.lack(n.offset, "%s in an expression", n.text)
		return term{}
	}
}

func (c *compiler) family(n *node) family {
	t := c.term(n)
	if t.family == nil {
		c.fail(n.offset, "want samples here, not a number")
	}
	return t.family
}

func (c *compiler) number(n *node) float64 {
	if n.is(unaryNode, "-") {
		return -c.number(n.parts[0])
	}
	number, err := strconv.ParseFloat(n.text, 64)
	if n.kind != numberNode || err != nil {
		c.fail(n.offset, "want a number, not %s", n.text)
	}
	return number
}

func (c *compiler) list(n *node) []*node {
	if n.kind != listNode {
		c.fail(n.offset, "want a list in brackets, not %s", n.text)
		return nil
	}
	return n.parts
}

func (c *compiler) texts(n *node) (texts []string) {
	for _, item := range c.list(n) {
		texts = append(texts, c.text(item))
	}
	return texts
}

// constant reads NAME or Type.NAME.
func (c *compiler) constant(n *node, typeName string) string {
	if n.kind != nameNode && (n.kind != propertyNode || !n.parts[0].is(nameNode, typeName)) {
		c.fail(n.offset, "want a constant of %s, not %s", typeName, n.text)
	}
	return n.text
}

func arithmetic(operator string) func(a, b float64) float64 {
	return map[string]func(a, b float64) float64{
		"+": func(a, b float64) float64 { return a + b },
		"-": func(a, b float64) float64 { return a - b },
		"*": func(a, b float64) float64 { return a * b },
		"/": func(a, b float64) float64 { return a / b },
	}[operator]
}

func combine(operator string, a, b term) term {
	apply := arithmetic(operator)
	switch {
	case a.family == nil && b.family == nil:
		return term{number: func(e *evaluation) float64 { return apply(a.number(e), b.number(e)) }}
	case b.family == nil:
		return term{family: a.family.then(revalue(func(e *evaluation, s Sample) float64 { return apply(s.Value, b.number(e)) }))}
	case a.family == nil:
		return term{family: b.family.then(revalue(func(e *evaluation, s Sample) float64 { return apply(a.number(e), s.Value) }))}
	}
	alone := revalue(func(_ *evaluation, s Sample) float64 { return apply(0, s.Value) })
	additive := operator == "+" || operator == "-"
	return term{family: func(e *evaluation) []Sample {
		switch left, right := a.family(e), b.family(e); {
		case additive && len(right) == 0:
			return left
		case additive && len(left) == 0:
			return alone(e, right)
		default:
			return pair(apply, right)(e, left)
		}
	}}
}

// pair joins each sample with the first of the others that has the same labels.
func pair(apply func(a, b float64) float64, others []Sample) step {
	var key []byte
	values := make(map[string]float64, len(others))
	for _, s := range slices.Backward(others) {
		key = s.Labels.AppendKey(key[:0])
		values[string(key)] = s.Value
	}
	return revalue(func(_ *evaluation, s Sample) float64 {
		key = s.Labels.AppendKey(key[:0])
		if other, found := values[string(key)]; found {
			return apply(s.Value, other)
		}
		return math.NaN()
	})
}

// revalue gives each sample a new value, and drops it if that is NaN.
func revalue(compute func(*evaluation, Sample) float64) step {
	return func(e *evaluation, samples []Sample) []Sample {
		result := make([]Sample, 0, len(samples))
		for _, s := range samples {
			if s.Value = compute(e, s); !math.IsNaN(s.Value) {
				result = append(result, s)
			}
		}
		return result
	}
}

func keep(wanted func(Sample) bool) step {
	return func(_ *evaluation, samples []Sample) (kept []Sample) {
		for _, s := range samples {
			if wanted(s) {
				kept = append(kept, s)
			}
		}
		return kept
	}
}
