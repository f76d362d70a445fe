package mal

import (
	"regexp"
	"slices"
	"strings"
)

// call is a function's name and arguments.
type call struct {
	*node
	arguments []*node
}

// takes reports whether the call has one of the given numbers of arguments.
func (c *compiler) takes(f call, counts ...int) bool {
	ok := slices.Contains(counts, len(f.arguments))
	if !ok {
		c.fail(f.offset, "%s does not take %d arguments", f.text, len(f.arguments))
	}
	return ok
}

func (c *compiler) method(n *node) term {
	receiver, f := n.parts[0], call{n, n.parts[1:]}
	if operator := map[string]string{"plus": "+", "minus": "-", "multiply": "*", "div": "/"}[n.text]; operator != "" && c.takes(f, 1) {
		return combine(operator, c.term(receiver), c.term(f.arguments[0]))
	}
	if isCounter(n.text) && receiver.is(methodNode, "sum") {
		// A sum also falls when one of its counters restarts or goes, so each is followed by itself.
		each := branch(methodNode, n.text, n.offset, append([]*node{receiver.parts[0]}, f.arguments...)...)
		return c.method(branch(methodNode, "sum", receiver.offset, append([]*node{each}, receiver.parts[1:]...)...))
	}
	samples := c.family(receiver)
	if s := c.function(f); s != nil {
		samples = samples.then(s)
	}
	return term{family: samples}
}

// function returns nil for a call that only describes the metric.
func (c *compiler) function(f call) step {
	switch f.text {
	case "sum", "avg", "max", "min", "count":
		return c.grouping(f)
	case "increase", "rate", "irate":
		return c.counter(f)
	case "tagEqual", "tagNotEqual", "tagMatch", "tagNotMatch":
		return c.byLabel(f)
	case "valueEqual", "valueNotEqual", "valueGreater", "valueGreaterEqual", "valueLess", "valueLessEqual":
		return c.byValue(f)
	case "tag", "forEach":
		return c.relabeling(f)
	case "service", "instance", "endpoint", "serviceRelation":
		c.scope(f)
	case "decorate":
		c.decorate(f)
	case "histogram":
		c.histogram(f)
	case "histogram_percentile":
		c.percentiles(f)
	case "downsampling":
		if c.takes(f, 1) {
			c.downsampling = c.constant(f.arguments[0], "DownsamplingType")
		}
	default:
		c.lack(f.offset, "the function %s", f.text)
	}
	return nil
}

func (c *compiler) grouping(f call) step {
	var keys []string
	if c.takes(f, 0, 1) && len(f.arguments) == 1 && !f.arguments[0].is(nameNode, "null") {
		keys = c.texts(f.arguments[0])
	}
	c.grouped = append(c.grouped, keys...)
	reduce := reducer(f.text)
	if last := len(keys) - 1; f.text == "count" && last >= 0 {
		keys, reduce = keys[:last], distinct(keys[last])
	}
	keys = slices.Compact(slices.Sorted(slices.Values(keys)))
	return func(_ *evaluation, samples []Sample) []Sample {
		groups := group(samples, func(key []byte, s Sample) []byte { return s.Labels.appendValues(key, keys) })
		result := make([]Sample, len(groups))
		for i, members := range groups {
			result[i] = Sample{Labels: members[0].Labels.only(keys), Value: reduce(members), Time: members[0].Time}
		}
		return result
	}
}

// reducer returns a function of one or more samples.
func reducer(name string) func([]Sample) float64 {
	fold := func(join func(a, b float64) float64) func([]Sample) float64 {
		return func(samples []Sample) float64 {
			result := samples[0].Value
			for _, s := range samples[1:] {
				result = join(result, s.Value)
			}
			return result
		}
	}
	sum := fold(arithmetic("+"))
	switch name {
	case "max":
		return fold(func(a, b float64) float64 { return max(a, b) })
	case "min":
		return fold(func(a, b float64) float64 { return min(a, b) })
	case "avg":
		return func(samples []Sample) float64 { return sum(samples) / float64(len(samples)) }
	case "count":
		return func(samples []Sample) float64 { return float64(len(samples)) }
	default:
		return sum
	}
}

func distinct(key string) func([]Sample) float64 {
	return func(samples []Sample) float64 {
		values := map[string]bool{}
		for _, s := range samples {
			values[s.Labels.Get(key)] = true
		}
		delete(values, "")
		return float64(len(values))
	}
}

func (c *compiler) byLabel(f call) step {
	if len(f.arguments)%2 != 0 {
		c.fail(f.offset, "%s takes pairs of a label and a value", f.text)
		return nil
	}
	var failures []func(Labels) bool
	negated := strings.Contains(f.text, "Not")
	for pair := range slices.Chunk(f.arguments, 2) {
		key, wanted := c.text(pair[0]), ""
		if !pair[1].is(nameNode, "null") {
			wanted = c.text(pair[1])
		}
		matches := func(text string) bool { return text == wanted }
		if strings.HasSuffix(f.text, "Match") {
			pattern, err := regexp.Compile("^(?:" + wanted + ")$")
			if err != nil {
				c.lack(pair[1].offset, "the pattern %s (%v)", pair[1].text, err)
			}
			matches = pattern.MatchString
		}
		failures = append(failures, func(l Labels) bool { return matches(l.Get(key)) == negated })
	}
	return keep(func(s Sample) bool {
		return !slices.ContainsFunc(failures, func(fails func(Labels) bool) bool { return fails(s.Labels) })
	})
}

func (c *compiler) byValue(f call) step {
	if !c.takes(f, 1) {
		return nil
	}
	n := c.number(f.arguments[0])
	return keep(map[string]func(Sample) bool{
		"valueEqual":        func(s Sample) bool { return s.Value == n },
		"valueNotEqual":     func(s Sample) bool { return s.Value != n },
		"valueGreater":      func(s Sample) bool { return s.Value > n },
		"valueGreaterEqual": func(s Sample) bool { return s.Value >= n },
		"valueLess":         func(s Sample) bool { return s.Value < n },
		"valueLessEqual":    func(s Sample) bool { return s.Value <= n },
	}[f.text])
}

// relabeling compiles tag, which calls its closure once for a sample, and forEach, which does so for each item.
func (c *compiler) relabeling(f call) step {
	var rewrite *closure
	var calls [][]value
	switch {
	case f.text == "tag" && c.takes(f, 1):
		rewrite, calls = c.closure(f.arguments[0], 1), [][]value{nil}
	case f.text == "forEach" && c.takes(f, 2):
		rewrite = c.closure(f.arguments[1], 2)
		for _, item := range c.texts(f.arguments[0]) {
			calls = append(calls, []value{textValue(item)})
		}
	}
	return func(_ *evaluation, samples []Sample) []Sample {
		result := slices.Clone(samples)
		for i := range result {
			for _, arguments := range calls {
				labels, _ := rewrite.call(result[i].Labels, arguments...)
				result[i] = result[i].relabeled(labels)
			}
		}
		return result
	}
}
