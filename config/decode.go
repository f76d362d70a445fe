package config

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// decoder stores YAML in Go values. The YAML library's own decoding would not do: its errors name Go
// types in place of keys, it knows no nearest key, and it cuts 1.5 to 1 without a word.
type decoder struct {
	source  Origin
	origins map[string]Origin // of every value seen, by path
}

func (d decoder) at(node *yaml.Node) Origin {
	at := d.source
	at.Line = node.Line
	return at
}

// value stores node in out. Null leaves out as it is.
func (d decoder) value(node *yaml.Node, out reflect.Value, path string) error {
	node = followAlias(node)
	d.origins[path] = d.at(node)
	if isNull(node) {
		return nil
	}
	if decodesItself(out) {
		if err := node.Decode(out.Addr().Interface()); err != nil {
			return d.at(node).errorAt(path, err)
		}
		return nil
	}
	switch out.Kind() {
	case reflect.Pointer:
		if out.IsNil() {
			out.Set(reflect.New(out.Type().Elem()))
		}
		return d.value(node, out.Elem(), path)
	case reflect.Struct:
		return d.structure(node, out, path)
	case reflect.Map:
		return d.mapping(node, out, path)
	case reflect.Slice:
		return d.list(node, out, path)
	default:
		if err := scalar(node, out); err != nil {
			return d.at(node).errorAt(path, err)
		}
		return nil
	}
}

func (d decoder) structure(node *yaml.Node, out reflect.Value, path string) error {
	all, err := entries(node, sameKey)
	if err != nil {
		return d.at(node).errorAt(path, err)
	}
	fields := fieldsOf(out)
	var errs []error
	for _, e := range all {
		if name, ok := match(e.key.Value, maps.Keys(fields)); ok {
			errs = append(errs, d.value(e.value, fields[name], child(path, name)))
		} else {
			errs = append(errs, d.at(e.key).errorAt(path, unknown("key", e.key.Value, maps.Keys(fields))))
		}
	}
	return errors.Join(errs...)
}

func (d decoder) mapping(node *yaml.Node, out reflect.Value, path string) error {
	all, err := entries(node, nil)
	if err != nil {
		return d.at(node).errorAt(path, err)
	}
	if out.IsNil() {
		out.Set(reflect.MakeMap(out.Type()))
	}
	var errs []error
	for _, e := range all {
		key, value := reflect.New(out.Type().Key()).Elem(), reflect.New(out.Type().Elem()).Elem()
		name := child(path, e.key.Value)
		errs = append(errs, d.value(textNode(e.key.Value, e.key.Line), key, name), d.value(e.value, value, name))
		out.SetMapIndex(key, value)
	}
	return errors.Join(errs...)
}

func (d decoder) list(node *yaml.Node, out reflect.Value, path string) error {
	if node.Kind != yaml.SequenceNode {
		return d.at(node).errorAt(path, errors.New(`want a list: [a, b], or lines that begin with "- "`))
	}
	out.Set(reflect.MakeSlice(out.Type(), len(node.Content), len(node.Content)))
	var errs []error
	for i, item := range node.Content {
		errs = append(errs, d.value(item, out.Index(i), fmt.Sprintf("%s[%d]", path, i)))
	}
	return errors.Join(errs...)
}

// scalar reads a value by the type of its field, however it was quoted.
func scalar(node *yaml.Node, out reflect.Value) error {
	if node.Kind != yaml.ScalarNode {
		return errors.New("want a single value, not a list or a mapping")
	}
	text := strings.TrimSpace(node.Value)
	switch {
	case out.Kind() == reflect.String:
		out.SetString(node.Value)
	case out.CanInt():
		n, err := strconv.ParseInt(text, 10, out.Type().Bits())
		out.SetInt(n)
		return numberError(err, "a whole number", text)
	case out.CanUint():
		n, err := strconv.ParseUint(text, 10, out.Type().Bits())
		out.SetUint(n)
		return numberError(err, "a whole number that is not negative", text)
	case out.CanFloat():
		n, err := strconv.ParseFloat(text, out.Type().Bits())
		out.SetFloat(n)
		return numberError(err, "a number", text)
	case out.Kind() == reflect.Bool:
		if textNode(strings.ToLower(text), node.Line).Decode(out.Addr().Interface()) != nil {
			return fmt.Errorf("want true or false, not %q", text)
		}
	default:
		return fmt.Errorf("a field of type %s cannot be configured", out.Type())
	}
	return nil
}

func numberError(err error, want, text string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("%s is out of range", text)
	default:
		return fmt.Errorf("want %s, not %q", want, text)
	}
}

// decodesItself reports whether the type of v has rules of its own, which the YAML library applies.
func decodesItself(v reflect.Value) bool {
	switch v.Addr().Interface().(type) {
	case yaml.Unmarshaler, encoding.TextUnmarshaler, *yaml.Node, *time.Duration, *any:
		return true
	default:
		return false
	}
}

// fieldsOf returns the fields of a struct by their YAML keys, with those of its inline structs.
func fieldsOf(v reflect.Value) map[string]reflect.Value {
	fields := map[string]reflect.Value{}
	for field, value := range v.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case strings.Contains(options, "inline") && value.Kind() == reflect.Struct:
			maps.Copy(fields, fieldsOf(value))
		case field.IsExported() && name != "-":
			fields[cmp.Or(name, strings.ToLower(field.Name))] = value
		}
	}
	return fields
}

func child(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}
