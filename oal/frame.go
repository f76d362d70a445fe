package oal

import (
	"fmt"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// Frame is the dispatch of one source in progress. It is exported for generated dispatchers.
type Frame struct {
	source  source.Source
	address unsafe.Pointer
	// The row is looked up for the first sample. Until then states is noStates, which are all nil.
	row    *agg.Row
	states []agg.State

	// The rest is fixed for a kind of source.
	run        func(*Frame)
	sourceType reflect.Type
	timeOffset uintptr
	noStates   []agg.State
	table      agg.Table
	metrics    []agg.Metric
	env        Env
}

// decorated is a source whose metrics can have a decorator.
type decorated interface{ Decoration() entity.Layer }

// Source is the source that is being dispatched.
func (f *Frame) Source() source.Source { return f.source }

// State is the state that a sample of the given metric of the table goes to.
func (f *Frame) State(metric int) (state agg.State) {
	if state = f.states[metric]; state == nil {
		state = f.findState(metric)
	}
	return
}

func (f *Frame) findState(metric int) agg.State {
	if f.row == nil {
		f.row = f.table.Row(f.source.Entity(), load[int64](f, f.timeOffset))
		f.states = f.row.States
	}
	if f.states[metric] == nil {
		f.states[metric] = f.metrics[metric].Function.New()
	}
	return f.states[metric]
}

// Decorate gives the row its layer, unless it has one. It must follow a call of State.
func (f *Frame) Decorate(layer entity.Layer) {
	if f.row.Layer == entity.LayerUndefined {
		f.row.Layer = layer
	}
}

// ApdexThreshold is the longest satisfying latency of a service.
func (f *Frame) ApdexThreshold(service string) int64 { return f.env.ApdexThreshold(service) }

// Castable reports whether the text of a field is an integer of the given size. If not, it tells the environment.
func (f *Frame) Castable(metric, field, text string, present bool, bits int) bool {
	_, err := strconv.ParseInt(text, 10, bits)
	switch {
	case present && err == nil:
		return true
	case f.env.OnCastError == nil:
	case present:
		f.env.OnCastError(metric, fmt.Errorf("%s is %.64q, not a %d-bit integer", field, text, bits))
	default:
		f.env.OnCastError(metric, fmt.Errorf("%s is missing", field))
	}
	return false
}
