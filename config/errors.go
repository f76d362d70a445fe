package config

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Origin is where a value was written.
type Origin struct {
	File     string
	Line     int    // 0 if unknown
	Variable string // named by the value's placeholder, if it has one
}

func (o Origin) errorAt(key string, err error) error { return &Error{Origin: o, Key: key, Err: err} }

// Error is a mistake in the configuration. It prints as "file:line: key (VARIABLE): cause".
type Error struct {
	Origin
	Key string
	Err error
}

// Invalid is how a Validate method blames a key, so that the message gets its file, line and variable.
// The key is a path below the validated value, such as "restPort" or "gateways[0].name".
// Several such errors may be joined with errors.Join.
func Invalid(key, format string, args ...any) error {
	return &Error{Key: key, Err: fmt.Errorf(format, args...)}
}

// Error leaves out the parts that are unknown.
func (e *Error) Error() string {
	var b strings.Builder
	if e.File != "" {
		b.WriteString(e.File)
		if e.Line > 0 {
			b.WriteString(":" + strconv.Itoa(e.Line))
		}
		b.WriteString(": ")
	}
	if e.Key != "" {
		b.WriteString(e.Key)
		if e.Variable != "" {
			b.WriteString(" (" + e.Variable + ")")
		}
		b.WriteString(": ")
	}
	return b.String() + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// validate calls the Validate method of v, if any, and adds to its errors where their keys were written.
func validate(v any, prefix string, origins map[string]Origin, fallback Origin) error {
	validator, ok := v.(interface{ Validate() error })
	if !ok {
		return nil
	}
	var locate func(error) error
	locate = func(err error) error {
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			var errs []error
			for _, each := range joined.Unwrap() {
				errs = append(errs, locate(each))
			}
			return errors.Join(errs...)
		}
		blamed, ok := errors.AsType[*Error](err)
		if !ok {
			return fallback.errorAt(strings.TrimSuffix(prefix, "."), err)
		}
		// A key that is missing from the file is blamed on the nearest thing around it.
		for path := prefix + blamed.Key; path != ""; path = path[:max(0, strings.LastIndexAny(path, ".["))] {
			if at, ok := origins[path]; ok {
				return at.errorAt(prefix+blamed.Key, blamed.Err)
			}
		}
		return fallback.errorAt(prefix+blamed.Key, blamed.Err)
	}
	if err := validator.Validate(); err != nil {
		return locate(err)
	}
	return nil
}
