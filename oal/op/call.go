// Package op is OAL at run time: the operators that both generated dispatchers and bound closures call.
package op

import (
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// Env is what rules need from the server.
type Env struct {
	// NewTable is called once for each source that has rules.
	NewTable func([]agg.Metric) agg.Table
	// ApdexThreshold gives a service's threshold in milliseconds.
	ApdexThreshold func(service string) int64
	// OnCastError is told of each sample that is skipped because its text is not a number.
	OnCastError func(metric string, err error)
}

// Call is one source on its way through its rules.
type Call struct {
	Env    *Env
	Table  agg.Table
	Source source.Source
	// Time is the source's, and is set before the first rule runs.
	Time int64
	// Row is nil until a rule takes a sample, so a source that every filter refuses costs no look-up.
	Row *agg.Row
}

// Dispatch runs all the rules of one kind of source.
type Dispatch func(*Call)

func (c *Call) row() *agg.Row {
	if c.Row == nil {
		c.Row = c.Table.Row(c.Source.Entity(), c.Time)
	}
	return c.Row
}

// State returns the state of the rule in the given slot, for the source's entity and minute.
func State[S any](c *Call, slot int) *S {
	held := &c.row().States[slot]
	if state, ok := any(*held).(*S); ok {
		return state
	}
	state := new(S)
	*held = any(state).(agg.State)
	return state
}

// Decorate gives the row its layer, unless an earlier sample has.
func Decorate(c *Call, layer entity.Layer) {
	if row := c.row(); row.Layer == entity.LayerUndefined {
		row.Layer = layer
	}
}

// Threshold is the apdex threshold of the named service.
func Threshold(c *Call, service source.Text) int64 { return c.Env.ApdexThreshold(service.Value) }

// ServiceID is the ID of the source's service, or of a relation's caller.
func ServiceID(c *Call) source.Text { return source.Some(c.Source.Entity().Service.ID()) }

// DestServiceID is the ID of a relation's called service.
func DestServiceID(c *Call) source.Text { return source.Some(c.Source.Entity().DestService.ID()) }

// InstanceID is the ID of the source's instance, or of a relation's caller.
func InstanceID(c *Call) source.Text {
	e := c.Source.Entity()
	return source.Some(e.Service.ChildID(e.Name))
}

// DestInstanceID is the ID of a relation's called instance.
func DestInstanceID(c *Call) source.Text {
	e := c.Source.Entity()
	return source.Some(e.DestService.ChildID(e.DestName))
}
