package oal

import (
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// Env is what rules need from the server.
type Env = op.Env

// Dispatcher hands sources to their rules. It belongs to one goroutine.
type Dispatcher struct {
	kinds [source.Kinds]struct {
		call op.Call
		run  op.Dispatch
	}
}

// Bind creates the plan's tables, and returns what feeds them.
func (p *Plan) Bind(env Env) *Dispatcher {
	d := &Dispatcher{}
	for _, group := range p.Groups() {
		bound := &d.kinds[group.Kind]
		bound.call = op.Call{Env: &env, Table: env.NewTable(metricsOf(group.Rules))}
		if bound.run = p.generated[group.Kind]; bound.run == nil {
			bound.run = closures(group.Rules)
		}
	}
	return d
}

// Dispatch runs a source's rules. It keeps nothing of the source.
func (d *Dispatcher) Dispatch(s source.Source) {
	if bound := &d.kinds[s.Kind()]; bound.run != nil {
		bound.call.Source, bound.call.Row = s, nil
		bound.run(&bound.call)
	}
}

func closures(rules []*Rule) op.Dispatch {
	time := rules[0].source.fields[timeField].integer.eval
	return func(c *op.Call) {
		c.Time = time(c)
	next:
		for slot, r := range rules {
			for i := range r.guards {
				if !r.guards[i].eval(c) {
					continue next
				}
			}
			r.feed.run(c, slot)
			if r.Metric.Decorated {
				op.Decorate(c, r.layer.eval(c))
			}
		}
	}
}
