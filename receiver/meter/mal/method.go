package mal

import (
	"fmt"
	"strings"
)

// method compiles a closure's call on the labels or on a text. Any call on null gives null, as after "?.".
func (c *closure) method(n *node) code {
	signature := fmt.Sprintf("%s/%d", n.text, len(n.parts)-1)
	receiver, arguments := c.compile(n.parts[0]), c.each(n.parts[1:])
	if n.parts[0].is(nameNode, c.tags) {
		switch signature {
		case "get/1":
			return func(f *frame) value { return f.get(arguments[0](f)) }
		case "containsKey/1":
			return func(f *frame) value { return truthValue(f.get(arguments[0](f)).present) }
		case "put/2":
			return func(f *frame) value { return f.put(arguments[0](f), arguments[1](f)) }
		case "remove/1":
			return func(f *frame) value {
				key := arguments[0](f)
				removed := f.get(key)
				f.put(key, value{})
				return removed
			}
		default:
			return c.unknown(n)
		}
	}
	var apply func(f *frame, text string) value
	change := map[string]func(string) string{
		"trim/0": strings.TrimSpace, "toString/0": strings.Clone, "toLowerCase/0": strings.ToLower, "toUpperCase/0": strings.ToUpper,
	}[signature]
	test := map[string]func(string, string) bool{
		"startsWith/1": strings.HasPrefix, "endsWith/1": strings.HasSuffix, "contains/1": strings.Contains,
	}[signature]
	switch {
	case change != nil:
		apply = func(_ *frame, text string) value { return textValue(change(text)) }
	case test != nil:
		apply = func(f *frame, text string) value { return truthValue(test(text, arguments[0](f).String())) }
	case signature == "replace/2":
		apply = func(f *frame, text string) value {
			return textValue(strings.ReplaceAll(text, arguments[0](f).String(), arguments[1](f).String()))
		}
	default:
		return c.unknown(n)
	}
	return func(f *frame) value {
		if v := receiver(f); v.present {
			return apply(f, v.text)
		}
		return value{}
	}
}

// properties compiles a closure that is a map literal into one that leaves the map in place of the labels.
func (r *reporter) properties(n *node) *closure {
	c := r.newClosure(n, 1)
	if len(n.parts) != 1 || n.parts[0].kind != listNode {
		r.lack(n.offset, "a closure for properties that is not one map literal")
		return c
	}
	var entries [][]code
	for _, entry := range n.parts[0].parts {
		if entry.kind != entryNode {
			r.fail(entry.offset, "want 'name': value")
			return c
		}
		if key := entry.parts[0]; key.kind == nameNode {
			key.kind, key.text = stringNode, "'"+key.text+"'"
		}
		entries = append(entries, c.each(entry.parts))
	}
	c.body = func(f *frame) value {
		var properties frame
		for _, entry := range entries {
			properties.put(entry[0](f), entry[1](f))
		}
		f.labels = properties.labels
		return value{}
	}
	return c
}
