// Package oal compiles the Observability Analysis Language, whose rules turn sources into metrics.
//
// The checker resolves each rule to calls of ordinary functions, in packages op and agg. It keeps
// every call both as Go text, for package gen, and as a closure, for rules that arrive at run time.
package oal

import (
	"errors"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// File is a rule file, under the name that its errors carry.
type File struct {
	Name string
	Text []byte
}

// Rule is a checked metric definition.
type Rule struct {
	Metric   agg.Metric
	source   *sourceType
	position lexer.Position
	// guards must all hold, and are tried in order.
	guards []expr[bool]
	feed   feed
	layer  expr[entity.Layer]
}

// Plan is a set of checked rules.
type Plan struct {
	rules    []*Rule
	disabled map[string]bool
	// generated stands in for the closures of a source, as long as its rules are those it was made from.
	generated map[source.Kind]op.Dispatch
}

// Compile checks rule files, and reports every rule that is wrong.
func Compile(files ...File) (*Plan, error) {
	plan, all := &Plan{disabled: map[string]bool{}}, allSources()
	defined := map[string]lexer.Position{}
	var errs []error
	for _, file := range files {
		parsed, err := parse(file)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		for _, s := range parsed.Statements {
			if s.Disable != nil {
				plan.disabled[s.Disable.Text] = true
				continue
			}
			name := s.Metric.Name
			if first, twice := defined[name.Text]; twice {
				errs = append(errs, errorAt(name.Pos, "%s is already defined at %s", name.Text, first))
			}
			defined[name.Text] = name.Pos
			rule, err := all.check(s.Metric)
			plan.rules, errs = append(plan.rules, rule), append(errs, err)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	plan.rules = slices.DeleteFunc(plan.rules, func(r *Rule) bool { return plan.disabled[r.Metric.Name] })
	return plan, nil
}

// UseGenerated gives the plan the dispatchers that package gen made of it.
func (p *Plan) UseGenerated(dispatchers map[source.Kind]op.Dispatch) { p.generated = dispatchers }

// Extend adds another plan's rules, in place of any of the same name, and applies what it disables.
func (p *Plan) Extend(more *Plan) {
	replaced := map[string]bool{}
	for _, r := range more.rules {
		replaced[r.Metric.Name] = true
		delete(p.generated, r.source.prototype.Kind())
	}
	for name := range more.disabled {
		replaced[name], p.disabled[name] = true, true
	}
	p.rules = append(slices.DeleteFunc(p.rules, func(r *Rule) bool {
		if replaced[r.Metric.Name] {
			delete(p.generated, r.source.prototype.Kind())
		}
		return replaced[r.Metric.Name]
	}), more.rules...)
}

// Metrics lists the metrics in the order of their rules.
func (p *Plan) Metrics() []agg.Metric { return metricsOf(p.rules) }

// Disabled reports whether a rule file turns off the metric or record stream of the given name.
func (p *Plan) Disabled(name string) bool { return p.disabled[name] }

func metricsOf(rules []*Rule) (metrics []agg.Metric) {
	for _, r := range rules {
		metrics = append(metrics, r.Metric)
	}
	return metrics
}

// Group is the rules of one source. A rule's place in it is its slot in the source's rows.
type Group struct {
	// Source is the source's name, in rules and in package source.
	Source string
	Kind   source.Kind
	Rules  []*Rule
}

// Groups lists the sources that have rules.
func (p *Plan) Groups() []Group {
	groups := make([]Group, source.Kinds)
	for _, r := range p.rules {
		kind := r.source.prototype.Kind()
		groups[kind] = Group{r.source.name, kind, append(groups[kind].Rules, r)}
	}
	return slices.DeleteFunc(groups, func(g Group) bool { return g.Rules == nil })
}

// Code is a rule as Go text, in which c is the *op.Call and s its source.
type Code struct {
	Guards []string
	// Method is called on a state of the type agg.State.
	State, Method string
	// Layer is empty unless the metric is decorated.
	Layer string
}

// Code returns the rule's Go text.
func (r *Rule) Code() Code {
	code := Code{State: r.feed.state, Method: r.feed.method, Layer: r.layer.code}
	for _, guard := range r.guards {
		code.Guards = append(code.Guards, guard.code)
	}
	return code
}
