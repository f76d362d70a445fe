// Package mal is the meter analysis language: rules that turn batches of labelled samples into metrics.
// docs/mal.md describes it.
package mal

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/oal/agg"
)

// Batch is the samples that were reported together. Rules join nothing across batches.
type Batch struct {
	// Families are the samples of each name. None is NaN.
	Families map[string][]Sample
	// BoundUnit is the unit of histograms' bounds.
	BoundUnit time.Duration
	// Received is the receipt time in Unix milliseconds.
	Received int64
}

// File is the rules of one file. Several may feed one metric.
type File struct {
	Name  string
	Rules []*Rule
	// families are the names that any rule reads, and filter is applied to them first.
	families map[string]bool
	filter   step
}

type document struct {
	MetricPrefix piece `yaml:"metricPrefix"`
	ExpPrefix    piece `yaml:"expPrefix"`
	ExpSuffix    piece `yaml:"expSuffix"`
	Filter       piece `yaml:"filter"`
	InitExp      piece `yaml:"initExp"`
	Rules        []struct {
		Name piece `yaml:"name"`
		Exp  piece `yaml:"exp"`
	} `yaml:"metricsRules"`
}

// Parse compiles a rule file. Its errors begin with the name and the line, and
// are an *UnsupportedError where the file uses something that is not built.
func Parse(name string, text []byte) (*File, error) {
	var d document
	if err := config.DecodeBytes(name, text, &d); err != nil {
		return nil, err
	}
	if !d.InitExp.isBlank() {
		return nil, &UnsupportedError{File: name, Line: d.InitExp.line, Construct: "initExp"}
	}
	if d.MetricPrefix.isBlank() {
		return nil, mistake(name, d.MetricPrefix.line, "metricPrefix is missing")
	}
	f := &File{Name: name, families: map[string]bool{}}
	if err := f.compileFilter(d.Filter); err != nil {
		return nil, err
	}
	firsts, queryable := map[string]*Rule{}, regexp.MustCompile(`^\w+$`)
	for _, text := range d.Rules {
		metric, line := strings.TrimSpace(d.MetricPrefix.text)+"_"+text.Name.text, cmp.Or(text.Name.line, text.Exp.line)
		switch {
		case text.Name.isBlank() || text.Exp.isBlank():
			return nil, mistake(name, line, "a rule needs a name and an exp")
		case !queryable.MatchString(metric):
			return nil, mistake(name, line, "the metric's name %q may have only letters, digits and underscores", metric)
		}
		rule := &Rule{Metric: agg.Metric{Name: metric}, Line: line}
		if err := f.compileRule(rule, expand(d.ExpPrefix, text.Exp, d.ExpSuffix)); err != nil {
			return nil, err
		}
		first := cmp.Or(firsts[metric], rule)
		if first.Metric.Scope != rule.Metric.Scope || first.Metric.Function != rule.Metric.Function {
			return nil, &UnsupportedError{File: name, Line: line, Construct: fmt.Sprintf("a rule for %s with another scope or function than that of line %d", metric, first.Line)}
		}
		firsts[metric] = first
	}
	return f, nil
}

func (f *File) compileFilter(text piece) error {
	if text.isBlank() {
		return nil
	}
	r := reporter{file: f.Name, source: source{text}}
	if tree := r.parse(); tree != nil {
		test := r.closure(tree, 1)
		f.filter = keep(func(s Sample) bool {
			_, result := test.call(s.Labels)
			return result.true
		})
	}
	return r.err
}

func (f *File) compileRule(rule *Rule, text source) error {
	c := compiler{reporter: &reporter{file: f.Name, source: text}, rule: rule, downsampling: "AVG"}
	if tree := c.parse(); tree != nil {
		rule.samples = c.family(tree)
		c.settle()
	}
	f.Rules = append(f.Rules, rule)
	for _, name := range rule.Families {
		f.families[name] = true
	}
	return c.err
}

// Run applies the rules to a batch, which it does not modify. Outputs may alias the batch.
func (f *File) Run(batch Batch, history History, yield func(Output)) {
	input := map[string][]Sample{}
	for name, samples := range batch.Families {
		if !f.families[name] {
			continue
		}
		if f.filter != nil {
			samples = f.filter(nil, samples)
		}
		if len(samples) > 0 {
			input[name] = samples
		}
	}
	if batch.Families = input; len(input) == 0 {
		return
	}
	e := &evaluation{&batch, history}
	for _, rule := range f.Rules {
		rule.outputs(e, yield)
	}
}
