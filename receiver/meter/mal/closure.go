package mal

import (
	"slices"
	"strconv"
	"strings"
)

// value is what a closure computes with: null, which is the zero value, a text or a truth.
type value struct {
	text          string
	present, true bool
}

func textValue(text string) value { return value{text, true, text != ""} }

func truthValue(truth bool) value { return value{strconv.FormatBool(truth), true, truth} }

func (v value) String() string {
	if !v.present {
		return "null"
	}
	return v.text
}

// frame is one call of a closure.
type frame struct {
	labels Labels
	// owned says that labels are a copy, which may be written.
	owned, returned bool
	locals          []value
}

func (f *frame) get(key value) value {
	if i, found := f.labels.find(key.text); found {
		return textValue(f.labels[i].Value)
	}
	return value{}
}

// put removes the label if the value is null.
func (f *frame) put(key, v value) value {
	switch {
	case !v.present:
		f.labels = f.labels.without(key.text)
	case f.owned:
		f.labels = f.labels.Set(key.text, v.text)
	default:
		f.labels = append(make(Labels, 0, len(f.labels)+1), f.labels...).Set(key.text, v.text)
	}
	f.owned = true
	return v
}

type code func(*frame) value

// closure is compiled code whose last parameter is a sample's labels.
type closure struct {
	*reporter
	tags   string
	locals []string
	body   code
}

func (r *reporter) newClosure(n *node, parameters int) *closure {
	c := &closure{reporter: r}
	if n.kind != blockNode || len(n.parameters) != parameters {
		r.lack(n.offset, "anything but a closure with %d named parameters here", parameters)
		return c
	}
	c.tags, c.locals = n.parameters[parameters-1], slices.Clone(n.parameters[:parameters-1])
	return c
}

func (r *reporter) closure(n *node, parameters int) *closure {
	c := r.newClosure(n, parameters)
	c.body = c.block(n.parts)
	return c
}

// call returns the labels as the closure leaves them, and its result.
func (c *closure) call(labels Labels, arguments ...value) (Labels, value) {
	f := frame{labels: labels, locals: make([]value, len(c.locals))}
	copy(f.locals, arguments)
	result := c.body(&f)
	return f.labels, result
}

func (c *closure) each(nodes []*node) []code {
	codes := make([]code, len(nodes))
	for i, n := range nodes {
		codes[i] = c.compile(n)
	}
	return codes
}

func (c *closure) block(nodes []*node) code {
	statements := c.each(nodes)
	return func(f *frame) (last value) {
		for _, run := range statements {
			if last = run(f); f.returned {
				break
			}
		}
		return last
	}
}

func constant(v value) code { return func(*frame) value { return v } }

func (c *closure) compile(n *node) code {
	if key := c.labelKey(n); key != nil {
		return func(f *frame) value { return f.get(key(f)) }
	}
	switch {
	case n.kind == stringNode:
		return constant(textValue(c.text(n)))
	case n.kind == nameNode:
		return c.name(n)
	case n.kind == blockNode && n.parameters == nil:
		return c.block(n.parts)
	case n.kind == methodNode:
		return c.method(n)
	case n.kind == binaryNode:
		return c.binary(n)
	case n.kind == assignNode:
		return c.assign(n.parts[0], c.compile(n.parts[1]))
	case n.kind == localNode:
		initial := c.compile(n.parts[0])
		c.locals = append(c.locals, n.text)
		return c.assign(branch(nameNode, n.text, n.offset), initial)
	case n.is(unaryNode, "!"):
		operand := c.compile(n.parts[0])
		return func(f *frame) value { return truthValue(!operand(f).true) }
	case n.kind == returnNode:
		result := c.compile(n.parts[0])
		return func(f *frame) value { v := result(f); f.returned = true; return v }
	case n.kind == choiceNode:
		parts := c.each(n.parts)
		return func(f *frame) value {
			if parts[0](f).true {
				return parts[1](f)
			}
			return parts[2](f)
		}
	default:
		return c.unknown(n)
	}
}

func (c *closure) unknown(n *node) code {
	c.lack(n.offset, "%s in a closure", n.text)
	return nil
}

// labelKey compiles the key of tags.k or tags['k'], and returns nil for anything else.
func (c *closure) labelKey(n *node) code {
	switch {
	case n.kind != propertyNode && n.kind != indexNode || !n.parts[0].is(nameNode, c.tags):
		return nil
	case n.kind == propertyNode:
		return constant(textValue(n.text))
	default:
		return c.compile(n.parts[1])
	}
}

func (c *closure) name(n *node) code {
	switch i := slices.Index(c.locals, n.text); {
	case i >= 0:
		return func(f *frame) value { return f.locals[i] }
	case n.text == "true" || n.text == "false":
		return constant(truthValue(n.text == "true"))
	case n.text == "null" || n.text == c.tags: // A closure may end by returning the labels, which it has changed in place.
		return constant(value{})
	default:
		return c.unknown(n)
	}
}

func (c *closure) assign(target *node, v code) code {
	if key := c.labelKey(target); key != nil {
		return func(f *frame) value { return f.put(key(f), v(f)) }
	}
	i := slices.Index(c.locals, target.text)
	if target.kind != nameNode || i < 0 {
		return c.unknown(target)
	}
	return func(f *frame) value { f.locals[i] = v(f); return f.locals[i] }
}

func (c *closure) binary(n *node) code {
	a := c.compile(n.parts[0])
	if n.text == "in" && n.parts[1].kind == listNode {
		list := c.each(n.parts[1].parts)
		return func(f *frame) value {
			wanted := a(f)
			return truthValue(slices.ContainsFunc(list, func(item code) bool { return item(f) == wanted }))
		}
	}
	b := c.compile(n.parts[1])
	switch n.text {
	case "+":
		return func(f *frame) value { return textValue(a(f).String() + b(f).String()) }
	case "==", "!=":
		equal := n.text == "=="
		return func(f *frame) value { return truthValue((a(f) == b(f)) == equal) }
	case "&&":
		return func(f *frame) value { return truthValue(a(f).true && b(f).true) }
	case "||":
		return func(f *frame) value { return truthValue(a(f).true || b(f).true) }
	case "?:":
		return func(f *frame) value {
			if v := a(f); v.true {
				return v
			}
			return b(f)
		}
	default:
		return c.unknown(n)
	}
}

// text reads a string literal.
func (r *reporter) text(n *node) string {
	if n.kind != stringNode {
		r.fail(n.offset, "want a quoted text, not %s", n.text)
		return ""
	}
	if n.text[0] == '"' && strings.Contains(n.text, "${") {
		r.lack(n.offset, "the interpolation in %s", n.text)
	}
	return unquote(n.text)
}
