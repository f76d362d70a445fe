package mqe

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// arguments hands a function the arguments of its call, in order, as the kinds that it asks for.
// One that is missing or of another kind fails the compilation and gives a harmless stand-in.
type arguments struct {
	compiler *compiler
	call     *operand
	rest     []*argument
}

func (c *compiler) arguments(call *operand) *arguments { return &arguments{c, call, call.Arguments} }

func (a *arguments) more() bool { return len(a.rest) > 0 }

// take returns the next argument if it fits, and else nil.
func (a *arguments) take(kind string, fits func(*argument) bool) *argument {
	if !a.more() {
		a.compiler.fail(a.call.Pos, "%s needs another argument: %s", a.call.Name, kind)
		return nil
	}
	next := a.rest[0]
	a.rest = a.rest[1:]
	if !fits(next) {
		a.compiler.fail(next.Pos, "%s needs %s here", a.call.Name, kind)
		return nil
	}
	return next
}

// operand takes an argument that has no operator.
func (a *arguments) operand(kind string, fits func(*operand) bool) *operand {
	next := a.take(kind, func(next *argument) bool {
		return next.Chain != nil && next.Chain.Rest == nil && fits(next.Chain.First)
	})
	if next == nil {
		return &operand{}
	}
	return next.Chain.First
}

func (a *arguments) expression() evaluator {
	next := a.take("an expression", func(next *argument) bool { return next.Chain != nil })
	if next == nil {
		return nil
	}
	return a.compiler.chain(next.Chain).evaluate
}

// expressions takes all the remaining arguments.
func (a *arguments) expressions() (all []evaluator) {
	for a.more() {
		all = append(all, a.expression())
	}
	return all
}

func (a *arguments) metric() selector {
	return a.compiler.selector(a.operand("a metric", func(o *operand) bool { return o.Name != "" && o.Arguments == nil }))
}

func (a *arguments) integer(least int) (n int) {
	a.operand("a whole number from "+strconv.Itoa(least)+" to "+strconv.Itoa(math.MaxInt32), func(o *operand) bool {
		parsed, err := strconv.ParseInt(o.Number, 10, 32)
		n = int(parsed)
		return err == nil && n >= least
	})
	return n
}

func (o *operand) isWord() bool { return o.Name != "" && o.Arguments == nil && o.Selector == nil }

func (a *arguments) word(choices ...string) string {
	return a.operand("one of "+strings.Join(choices, ", "), func(o *operand) bool {
		return o.isWord() && slices.Contains(choices, o.Name)
	}).Name
}

// labelNames takes all the remaining arguments, of which there must be one.
func (a *arguments) labelNames() (names []string) {
	for len(names) == 0 || a.more() {
		names = append(names, a.operand("a label's name", (*operand).isWord).Name)
	}
	return names
}

func (a *arguments) order() order {
	word := a.operand("asc or des", func(o *operand) bool {
		return o.isWord() && (strings.EqualFold(o.Name, "asc") || strings.EqualFold(o.Name, "des"))
	})
	if strings.EqualFold(word.Name, "des") {
		return descending
	}
	return ascending
}

func (a *arguments) pair(kind string, fits func(*pair) bool) *pair {
	next := a.take(kind, func(next *argument) bool { return next.Pair != nil && fits(next.Pair) })
	if next == nil {
		return &pair{Quoted: "''"}
	}
	return next.Pair
}
