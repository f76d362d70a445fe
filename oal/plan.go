package oal

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

// Plan is a set of checked rules. It never changes, so any number of dispatchers may share it.
type Plan struct {
	programs  []Program
	disabled  map[string]bool
	overrides []FileUse
}

// FileUse is what became of the rules in a file of overrides.
type FileUse struct {
	Name string
	Used int
	// Skipped names the metrics that were left out because nothing feeds their sources.
	Skipped []string
}

// Program is all the rules on one kind of source.
type Program struct {
	// Source is the name of the source's type.
	Source string
	// Metrics are those of the source's table, in the order of a row's states.
	Metrics []agg.Metric
	Body    *Block
	// Fingerprint changes whenever the program's Go code does.
	Fingerprint string

	schema    *schema
	generated func(*Frame)
}

// Block is what runs if a condition holds. Rules that start with the same filters share blocks, and so the tests.
type Block struct {
	// Condition is Go code over the source s and the frame f. A program's body has none.
	Condition string
	Steps     []Step
	// Decorates says that the metric of one of the steps is decorated.
	Decorates bool
	Blocks    []*Block

	holds func(*Frame) bool
}

// Step adds a sample to one metric.
type Step struct {
	Metric string
	// Code is a Go statement over the source s and the frame f.
	Code string

	index int
	run   func(f *Frame, index int)
}

// Generated is the compiled Go form of a Program.
type Generated struct {
	Fingerprint string
	Run         func(*Frame)
}

func newPlan(rules []*rule, disabled map[string]bool) *Plan {
	var byKind [source.Kinds][]*rule
	for _, r := range rules {
		kind := r.schema.source.Kind()
		byKind[kind] = append(byKind[kind], r)
	}
	plan := &Plan{disabled: disabled}
	for _, rules := range byKind {
		if len(rules) > 0 {
			plan.programs = append(plan.programs, newProgram(rules))
		}
	}
	return plan
}

func newProgram(rules []*rule) Program {
	type branch struct {
		from      *Block
		condition string
	}
	p := Program{Source: rules[0].schema.name, Body: &Block{}, schema: rules[0].schema}
	branches := map[branch]*Block{}
	code := []byte(p.Source)
	for i, r := range rules {
		block := p.Body
		for _, guard := range r.guards {
			next := branches[branch{block, guard.code}]
			if next == nil {
				next = &Block{Condition: guard.code, holds: guard.eval}
				branches[branch{block, guard.code}] = next
				block.Blocks = append(block.Blocks, next)
			}
			block = next
			code = fmt.Appendln(code, guard.code)
		}
		statement := fmt.Sprintf("f.State(%d).(%T).%s", i, r.metric.Function.New(), r.add.code)
		block.Steps = append(block.Steps, Step{Metric: r.metric.Name, Code: statement, index: i, run: r.add.run})
		block.Decorates = block.Decorates || r.metric.Decorated
		p.Metrics = append(p.Metrics, r.metric)
		code = fmt.Appendln(code, statement, r.metric.Decorated)
	}
	p.Fingerprint = fmt.Sprintf("%.12x", sha256.Sum256(code))
	return p
}

// Programs has an element for each source that has rules. The caller must not change them.
func (p *Plan) Programs() []Program { return p.programs }

// Metrics lists the metrics that the plan defines, without the disabled ones.
func (p *Plan) Metrics() []agg.Metric {
	var metrics []agg.Metric
	for _, program := range p.programs {
		metrics = append(metrics, program.Metrics...)
	}
	return metrics
}

// Disabled reports whether a rule file has disabled the metric or the record stream of that name.
func (p *Plan) Disabled(name string) bool { return p.disabled[name] }

// Overrides has an element for each file of overrides. The caller must not change them.
func (p *Plan) Overrides() []FileUse { return p.overrides }

// With returns a plan that runs generated code wherever it was made from the very rules that a source has now.
// The other sources stay on closures.
func (p *Plan) With(generated []Generated) *Plan {
	programs := slices.Clone(p.programs)
	for i := range programs {
		for _, g := range generated {
			if g.Fingerprint == programs[i].Fingerprint {
				programs[i].generated = g.Run
			}
		}
	}
	return &Plan{programs: programs, disabled: p.disabled, overrides: p.overrides}
}

// IsGenerated reports whether the program runs as generated code rather than as closures.
func (p Program) IsGenerated() bool { return p.generated != nil }
