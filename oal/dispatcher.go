package oal

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

// Env is what rules need of the server. Its functions are called on the goroutine that dispatches.
type Env struct {
	// NewTable is called during Bind, once for each source that has rules.
	NewTable func([]agg.Metric) agg.Table
	// ApdexThreshold is the longest satisfying latency of a service, in ms. It must not keep the name.
	ApdexThreshold func(service string) int64
	// OnCastError is told of each sample that a metric skips because its text is no number. It may be nil.
	OnCastError func(metric string, err error)
}

// Dispatcher runs a plan's rules on sources. It is for one goroutine.
type Dispatcher struct{ frames [source.Kinds]*Frame }

// Bind makes a dispatcher that aggregates into new tables.
func (p *Plan) Bind(env Env) *Dispatcher {
	var d Dispatcher
	for _, program := range p.programs {
		f := &Frame{
			env:        env,
			metrics:    program.Metrics,
			table:      env.NewTable(slices.Clone(program.Metrics)),
			sourceType: reflect.TypeOf(program.schema.source),
			timeOffset: program.schema.timeOffset,
			noStates:   make([]agg.State, len(program.Metrics)),
			run:        program.generated,
		}
		if f.run == nil {
			f.run = program.Body.run
		}
		d.frames[program.schema.source.Kind()] = f
	}
	return &d
}

// Dispatch adds a source to the metrics whose filters it passes. It looks up one row, or none if there is no such metric.
// The caller may reuse the source afterwards.
func (d *Dispatcher) Dispatch(s source.Source) {
	f := d.frames[s.Kind()]
	if f == nil {
		return
	}
	value := reflect.ValueOf(s)
	if value.Type() != f.sourceType {
		panic(fmt.Sprintf("dispatch of a %T, which is not a %s", s, f.sourceType))
	}
	f.source, f.address, f.row, f.states = s, value.UnsafePointer(), nil, f.noStates
	f.run(f)
}

// run does with closures what package gen's template does with code.
func (b *Block) run(f *Frame) {
	for i := range b.Steps {
		step := &b.Steps[i]
		step.run(f, step.index)
	}
	if b.Decorates {
		f.Decorate(f.source.(decorated).Decoration())
	}
	for _, inner := range b.Blocks {
		if inner.holds(f) {
			inner.run(f)
		}
	}
}
