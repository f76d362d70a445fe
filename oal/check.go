package oal

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// ErrUnfedSource marks a rule on a source that SkyWalking has and nothing here produces.
var ErrUnfedSource = errors.New("nothing produces this source in Windhover")

// checker resolves one definition to a rule.
type checker struct {
	*Rule
	definition *definition
	sourceName string
	fields     map[string]operand
	// arguments are those that the function has not taken yet.
	arguments []*argument
	tookValue bool
	err       error
}

func (r *checker) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *checker) guard(test expr[bool]) { r.guards = append(r.guards, test) }

// sources is every source by its name in rules.
type sources map[string]*sourceType

type sourceType struct {
	name      string
	prototype source.Source
	fields    map[string]operand
}

func allSources() sources {
	all := sources{}
	for _, s := range source.All() {
		name := strings.TrimPrefix(fmt.Sprintf("%T", s), "*source.")
		all[name] = &sourceType{name, s, fieldsOf(s)}
	}
	return all
}

func (all sources) check(d *definition) (*Rule, error) {
	from := all[d.Source.Text]
	if from == nil && source.IsUnfed(d.Source.Text) {
		return nil, errorAt(d.Source.Pos, "%s: %w", d.Source.Text, ErrUnfedSource)
	} else if from == nil {
		return nil, errorAt(d.Source.Pos, "there is no source %s%s", d.Source.Text, suggestion(d.Source.Text, slices.Sorted(maps.Keys(all))))
	}
	function, err := functionNamed(d.Function)
	if err != nil {
		return nil, err
	}
	r := &checker{definition: d, sourceName: from.name, fields: from.fields, arguments: d.Arguments, Rule: &Rule{
		Metric: agg.Metric{Name: d.Name.Text, Scope: from.prototype.Entity().Scope, Function: function, Decorated: d.Decorator != nil},
		source: from, position: d.Name.Pos,
	}}
	for _, filter := range d.Filters {
		test, err := r.test(filter)
		r.fail(err)
		r.guard(test)
	}
	r.Rule.feed = r.feed(function)
	if r.hasArgument() {
		r.fail(errorAt(r.arguments[0].Pos, "%s takes fewer arguments", function))
	}
	if d.Value != nil && !r.tookValue {
		_, err := r.operand("", d.Value) // the function ignores it, but a misspelling is still a mistake
		r.fail(err)
	}
	if d.Decorator != nil {
		r.decorate(d.Decorator)
	}
	return r.Rule, r.err
}

func functionNamed(name word) (agg.Function, error) {
	var names []string
	for _, function := range agg.Functions() {
		if names = append(names, function.String()); function.String() == name.Text {
			return function, nil
		}
	}
	return 0, errorAt(name.Pos, "there is no function %s%s", name.Text, suggestion(name.Text, names))
}

func (r *checker) decorate(name *literal) {
	decorator, err := name.text()
	r.fail(err)
	field := map[string]string{"Service": "layer", "Endpoint": "serviceLayer"}[r.sourceName]
	if field == "" || decorator != r.sourceName+"Decorator" {
		r.fail(errorAt(name.Pos, "the decorators are ServiceDecorator for the source Service, and EndpointDecorator for Endpoint"))
		return
	}
	layer := r.fields[field].integer
	r.layer = expr[entity.Layer]{call("entity.Layer", layer.code), func(c *op.Call) entity.Layer { return entity.Layer(layer.eval(c)) }}
}
