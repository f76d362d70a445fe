package oal

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

// maxCalls bounds a rule's chain of calls, and with it the depth of a dispatcher.
const maxCalls = 100

// rule is a checked definition of a metric.
type rule struct {
	metric agg.Metric
	schema *schema
	// guards must all hold, in this order, for a source to be a sample: the filters, and that casts can succeed.
	guards []expr[bool]
	add    action
}

// checker resolves one statement. It keeps the first fault and goes on with zero values, which are never run.
type checker struct {
	rule
	err error
}

func check(s *statement, schemas []*schema) (*rule, error) {
	c := checker{rule: rule{metric: agg.Metric{Name: s.Name}}}
	if isReserved(s.Name, schemas) {
		return nil, errorAt(s.Pos, "%s is a reserved word and cannot name a metric", s.Name)
	}
	if len(s.Calls) > maxCalls {
		return nil, errorAt(s.Calls[maxCalls].Pos, "a rule may have at most %d calls", maxCalls)
	}
	if input := c.from(s.From, schemas); c.err == nil {
		c.chain(s, input)
	}
	return &c.rule, c.err
}

func isReserved(name string, schemas []*schema) bool {
	keywords := []string{"from", "filter", "decorator", "like", "contain", "in", "true", "false", "null"}
	return slices.Contains(keywords, name) || slices.ContainsFunc(schemas, func(s *schema) bool { return s.name == name })
}

func (c *checker) fail(pos lexer.Position, format string, args ...any) {
	if c.err == nil {
		c.err = errorAt(pos, format, args...)
	}
}

// from resolves the source, and returns the path that follows it.
func (c *checker) from(from *path, schemas []*schema) *path {
	first := from.Steps[0]
	var names []string
	for _, s := range schemas {
		names = append(names, s.name)
	}
	switch i := slices.Index(names, first.Name); {
	case source.IsNotFed(first.Name):
		c.fail(first.Pos, "%w", &source.NotFedError{Source: first.Name})
	case i < 0:
		c.fail(first.Pos, "unknown source %s; %s", first.Name, suggest(first.Name, names))
	case len(from.Steps) == 1 || first.Key != nil:
		c.fail(first.Pos, "name a field after the source, or write %s.*", first.Name)
	default:
		c.schema, c.metric.Scope = schemas[i], schemas[i].scope
		input := &path{Pos: from.Steps[1].Pos, Cast: from.Cast, Steps: from.Steps[1:]}
		if !input.isWildcard() {
			c.field(input)
		}
		return input
	}
	return nil
}

func (p *path) isWildcard() bool { return p.String() == "*" }

func (p *path) String() string {
	names := make([]string, len(p.Steps))
	for i, s := range p.Steps {
		names[i] = s.Name
		if s.Key != nil {
			names[i] += fmt.Sprintf("[%q]", unquoted(*s.Key))
		}
	}
	return strings.Join(names, ".")
}

// chain checks the filters, the function and the decorator, which come in that order.
func (c *checker) chain(s *statement, input *path) {
	calls := s.Calls
	for ; len(calls) > 0 && calls[0].Name == "filter"; calls = calls[1:] {
		if len(calls[0].Arguments) != 1 {
			c.fail(calls[0].Pos, "filter takes one test")
			return
		}
		test := c.condition(calls[0].Arguments[0])
		c.guards = append(c.guards, test)
	}
	if len(calls) == 0 {
		c.fail(s.Pos, "%s has no function, such as .count()", s.Name)
		return
	}
	c.function(calls[0], input)
	if calls = calls[1:]; len(calls) > 0 && calls[0].Name == "decorator" {
		c.decorator(calls[0])
		calls = calls[1:]
	}
	if len(calls) > 0 {
		c.fail(calls[0].Pos, "unexpected %s: a rule has its filters, then one function, then at most one decorator", calls[0].Name)
	}
}

func (c *checker) decorator(call *call) {
	if _, ok := c.schema.source.(decorated); !ok {
		c.fail(call.Pos, "only metrics from Service and Endpoint take a decorator")
		return
	}
	name := c.schema.name + "Decorator"
	if len(call.Arguments) != 1 || !call.Arguments[0].Literal.isString() || unquoted(*call.Arguments[0].Literal.String) != name {
		c.fail(call.Pos, "the decorator of %s is %q", c.schema.name, name)
	}
	c.metric.Decorated = true
}

func (l *literal) isString() bool { return l != nil && l.String != nil }

// field resolves a path without its cast.
func (c *checker) field(p *path) operand {
	if first := p.Steps[0]; len(p.Steps) == 1 && first.Name == "tag" && first.Key != nil {
		if tag, ok := c.schema.tag(unquoted(*first.Key)); ok {
			return tag
		}
	}
	found, ok := c.schema.fields[p.String()]
	if !ok && isRetired(p.String()) {
		c.fail(p.Steps[0].Pos, "%w", &source.NotFedError{Source: c.schema.name + "." + p.String()})
	} else if !ok {
		known := slices.Collect(maps.Keys(c.schema.fields))
		if _, ok := c.schema.tag(""); ok {
			known = append(known, `tag["key"]`)
		}
		name := fmt.Sprintf("%.*s", maxNameSize, p)
		c.fail(p.Steps[0].Pos, "%s has no field %s; %s", c.schema.name, name, suggest(name, known))
	}
	return found
}

// isRetired reports whether a field is one that the stock rules of SkyWalking before 10.4 use, and that it then dropped.
func isRetired(field string) bool {
	return field == "clsTime" || field == "tcpInfo.receivedBytes" || field == "tcpInfo.sentBytes"
}

// operand resolves a path and its cast. That the cast can succeed becomes a guard of the rule.
func (c *checker) operand(p *path) operand {
	o := c.field(p)
	if p.Cast == "" {
		return o
	}
	bits := 64
	if strings.HasSuffix(p.Cast, "int)") {
		bits = 32
	}
	if text, ok := o.value.(expr[string]); ok {
		metric, name, present := c.metric.Name, p.String(), o.isPresent()
		c.guards = append(c.guards, expr[bool]{
			fmt.Sprintf("f.Castable(%q, %q, %s, %s, %d)", metric, name, text.code, present.code, bits),
			func(f *Frame) bool { return f.Castable(metric, name, text.eval(f), present.eval(f), bits) },
		})
		return operand{value: apply("oal.Cast", Cast, text)}
	}
	number := c.asInteger(p, o)
	if bits == 32 {
		number = apply("oal.Narrow", Narrow, number)
	}
	return operand{value: number, present: o.present}
}

func (c *checker) asInteger(p *path, o operand) expr[int64] {
	switch value := o.value.(type) {
	case expr[float64]:
		return apply("agg.Truncate", agg.Truncate, value)
	case expr[string]:
		c.fail(p.Pos, "%s is a string, not a number: cast it with (str->long)", p)
	case expr[int64]:
		if o.enum == nil {
			return value
		}
	}
	c.fail(p.Pos, "%s is %s, not a number", p, o.typeName())
	return expr[int64]{}
}
