package oal

import (
	"fmt"
	"strings"

	"github.com/windhover-apm/windhover/oal/op"
)

// expr is a typed piece of a plan, in both of its forms: the Go text that calls some functions,
// and a closure that calls the same ones. In the text, c is the *op.Call and s its source.
type expr[T any] struct {
	code string
	eval func(*op.Call) T
}

func constant[T any](value T) expr[T] {
	return expr[T]{fmt.Sprintf("%#v", value), func(*op.Call) T { return value }}
}

func call(name string, arguments ...string) string {
	return name + "(" + strings.Join(arguments, ", ") + ")"
}

func apply0[R any](name string, f func(*op.Call) R) expr[R] { return expr[R]{call(name, "c"), f} }

func apply1[A, R any](name string, f func(A) R, a expr[A]) expr[R] {
	return expr[R]{call(name, a.code), func(c *op.Call) R { return f(a.eval(c)) }}
}

func apply2[A, B, R any](name string, f func(A, B) R, a expr[A], b expr[B]) expr[R] {
	return expr[R]{call(name, a.code, b.code), func(c *op.Call) R { return f(a.eval(c), b.eval(c)) }}
}

func not(test expr[bool]) expr[bool] {
	negated := apply1("op.Not", op.Not, test)
	if inner, twice := strings.CutPrefix(test.code, "op.Not("); twice {
		negated.code = strings.TrimSuffix(inner, ")")
	}
	return negated
}
