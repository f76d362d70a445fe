package oal

import (
	"fmt"
	"unsafe"
)

// expr is a typed expression in both of its forms: Go code over the source s and the frame f, and a closure.
// They are only ever built together, from the same function, so they cannot drift apart.
type expr[T any] struct {
	code string
	eval func(*Frame) T
}

func constant[T any](value T) expr[T] {
	return expr[T]{fmt.Sprintf("%#v", value), func(*Frame) T { return value }}
}

// load reads a field of the source. The offset must be that of a T in the type of source that the frame is for.
// Reading it through package reflect would cost more than all the rest of a rule.
func load[T any](f *Frame, offset uintptr) T { return *(*T)(unsafe.Add(f.address, offset)) }

func field[T any](code string, offset uintptr) expr[T] {
	return expr[T]{code, func(f *Frame) T { return load[T](f, offset) }}
}

func integerField[T uint8 | int32 | int64](code string, offset uintptr) expr[int64] {
	return expr[int64]{"int64(" + code + ")", func(f *Frame) int64 { return int64(load[T](f, offset)) }}
}

// apply calls a function, whose name in generated code is given, on an expression.
func apply[A, R any](name string, function func(A) R, a expr[A]) expr[R] {
	eval := a.eval
	return expr[R]{name + "(" + a.code + ")", func(f *Frame) R { return function(eval(f)) }}
}

// compare calls an operator on an expression and a constant.
func compare[A, B any](name string, operator func(A, B) bool, a expr[A], b B) expr[bool] {
	eval := a.eval
	return expr[bool]{fmt.Sprintf("%s(%s, %#v)", name, a.code, b), func(f *Frame) bool { return operator(eval(f), b) }}
}

func not(a expr[bool]) expr[bool] {
	eval := a.eval
	return expr[bool]{"!(" + a.code + ")", func(f *Frame) bool { return !eval(f) }}
}

func and(a, b expr[bool]) expr[bool] {
	first, second := a.eval, b.eval
	return expr[bool]{a.code + " && " + b.code, func(f *Frame) bool { return first(f) && second(f) }}
}
