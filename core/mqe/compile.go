package mqe

import (
	"context"
	"slices"
	"strconv"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// term is a compiled part of an expression.
type term struct {
	evaluate evaluator
	// condition says that its values are truths, which && and || take.
	condition bool
}

// compiler turns a syntax tree into evaluators. It keeps its first error and carries on, so that callers need no checks.
type compiler struct {
	Expression
	err error
}

func (c *compiler) fail(at lexer.Position, format string, args ...any) {
	if c.err == nil {
		c.err = participle.Errorf(at, format, args...)
	}
}

func (c *compiler) chain(ch *chain) term {
	whole, _ := c.climb(c.operand(ch.First), ch.Rest, logical)
	return whole
}

// climb joins left with the links that bind at least as tightly as floor, and returns the others.
func (c *compiler) climb(left term, links []*link, floor precedence) (term, []*link) {
	for len(links) > 0 && precedenceOf(links[0].Operator) >= floor {
		next := links[0]
		var right term
		right, links = c.climb(c.operand(next.Operand), links[1:], precedenceOf(next.Operator)+1)
		left = c.binary(left, next, right)
	}
	return left, links
}

func (c *compiler) operand(o *operand) term {
	switch {
	case o.Group != nil:
		return c.chain(o.Group)
	case o.Arguments != nil:
		return term{evaluate: c.call(o)}
	case o.Name != "":
		return term{evaluate: c.selector(o).evaluate}
	}
	n, err := strconv.ParseFloat(o.Number, 64)
	if err != nil {
		c.fail(o.Pos, "the number is too large")
	}
	return term{evaluate: func(context.Context, *query) (Result, error) { return plain(SingleValue, number(n)), nil }}
}

func (c *compiler) selector(o *operand) selector {
	if !slices.Contains(c.metrics, o.Name) {
		c.metrics = append(c.metrics, o.Name)
	}
	s := selector{name: o.Name, wanted: map[string][]string{}}
	for _, p := range o.Selector {
		if p.Negated {
			c.fail(p.Pos, "labels are selected with =, not !=")
		}
		s.want(p.Key, p.value())
	}
	return s
}

func (c *compiler) call(o *operand) evaluator {
	compile := function(o.Name)
	if compile == nil {
		c.fail(o.Pos, "unknown function %s", o.Name)
		return nil
	}
	args := c.arguments(o)
	evaluate := compile(args)
	if args.more() {
		c.fail(args.rest[0].Pos, "%s has too many arguments", o.Name)
	}
	return evaluate
}

// function finds what compiles a call of the named function.
func function(name string) func(*arguments) evaluator {
	switch name {
	case "avg", "sum", "count", "max", "min", "latest":
		return reduce
	case "abs":
		return abs
	case "ceil":
		return ceil
	case "floor":
		return floor
	case "round":
		return round
	case "increase", "rate":
		return trend
	case "baseline":
		return baseline
	case "relabels":
		return relabels
	case "aggregate_labels":
		return aggregateLabels
	case "sort_values":
		return sortValues
	case "sort_label_values":
		return sortLabelValues
	case "view_as_seq":
		return viewAsSeq
	case "is_present":
		return isPresent
	case "top_n":
		return topN
	case "top_n_of":
		return topNOf
	default:
		return nil
	}
}
