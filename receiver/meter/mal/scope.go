package mal

import (
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/entity"
)

// scope says how labels name an entity.
type scope struct {
	// other names the instance, the endpoint or the called service.
	service, other name
	properties     *closure
	// componentKey is the label with a relation's component ID.
	componentKey string
}

// name joins the values of labels, but for empty ones.
type name struct {
	keys      []string
	delimiter string
}

func (n name) of(labels Labels) string {
	parts := make([]string, 0, 4)
	for _, key := range n.keys {
		if part := labels.Get(key); part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, n.delimiter)
}

// scope compiles a scope call. The last of a rule decides, but the labels of all are spent.
func (c *compiler) scope(f call) {
	a, r := f.arguments, c.rule
	named := func(keys, delimiter *node) name {
		n := name{c.texts(keys), "."}
		if delimiter != nil {
			n.delimiter = c.text(delimiter)
		}
		if len(n.keys) == 0 {
			c.fail(keys.offset, "%s needs at least one label in each list", f.text)
		}
		c.scoped = append(c.scoped, n.keys...)
		return n
	}
	is := func(function string, arguments int) bool { return f.text == function && len(a) == arguments }
	set := func(kind entity.Scope, layer *node, s scope) {
		r.Metric.Scope, r.Layer, r.scope = kind, c.layer(layer), s
	}
	switch {
	case is("service", 2):
		set(entity.ScopeService, a[1], scope{service: named(a[0], nil)})
	case is("service", 3):
		set(entity.ScopeService, a[2], scope{service: named(a[0], a[1])})
	case is("instance", 3):
		set(entity.ScopeInstance, a[2], scope{service: named(a[0], nil), other: named(a[1], nil)})
	case is("instance", 6):
		set(entity.ScopeInstance, a[4], scope{service: named(a[0], a[1]), other: named(a[2], a[3])})
		if !a[5].is(nameNode, "null") {
			r.scope.properties = c.properties(a[5])
		}
	case is("endpoint", 3):
		set(entity.ScopeEndpoint, a[2], scope{service: named(a[0], nil), other: named(a[1], nil)})
	case is("endpoint", 4):
		set(entity.ScopeEndpoint, a[3], scope{service: named(a[0], a[2]), other: named(a[1], a[2])})
	case is("serviceRelation", 4):
		set(entity.ScopeServiceRelation, a[3], scope{service: named(a[1], nil), other: named(a[2], nil)})
		r.ServerSide = c.isServer(a[0])
	case is("serviceRelation", 6):
		set(entity.ScopeServiceRelation, a[4], scope{service: named(a[1], a[3]), other: named(a[2], a[3]), componentKey: c.text(a[5])})
		r.ServerSide, c.scoped = c.isServer(a[0]), append(c.scoped, r.scope.componentKey)
	default:
		c.takes(f)
	}
}

func (c *compiler) layer(n *node) entity.Layer {
	layer, known := entity.ParseLayer(c.constant(n, "Layer"))
	if !known {
		c.lack(n.offset, "the layer %s", n.text)
	}
	return layer
}

func (c *compiler) isServer(n *node) bool {
	if !slices.Contains([]string{"CLIENT", "SERVER"}, c.constant(n, "DetectPoint")) {
		c.lack(n.offset, "the detect point %s", n.text)
	}
	return n.text == "SERVER"
}

// decorate takes the one decoration that rows have room for: { me -> me.attr0 = me.layer.name() }.
func (c *compiler) decorate(f call) {
	if !c.takes(f, 1) {
		return
	}
	if body := f.arguments[0].parts; len(body) == 1 && body[0].kind == assignNode {
		target, assigned := body[0].parts[0], body[0].parts[1]
		if target.is(propertyNode, "attr0") && assigned.is(methodNode, "name") && assigned.parts[0].is(propertyNode, "layer") {
			c.rule.Metric.Decorated = true
			return
		}
	}
	c.lack(f.offset, "a decoration other than me.attr0 = me.layer.name()")
}
