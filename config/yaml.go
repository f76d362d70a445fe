package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// parse returns the one document of a file, which is a null node if the file is empty.
func parse(file string, data []byte) (*yaml.Node, error) {
	root := &yaml.Node{Kind: yaml.ScalarNode}
	documents := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			return root, nil
		}
		if err == nil {
			// Only decoding finds repeated keys, and aliases that loop or expand without bound.
			err = document.Decode(new(any))
		}
		if err != nil {
			return nil, syntaxError(file, err)
		}
		if next := document.Content[0]; !isNull(next) {
			if !isNull(root) {
				return nil, Origin{File: file, Line: document.Line}.errorAt("", errors.New(`"---" begins a second document; only one is allowed`))
			}
			root = next
		}
	}
}

// syntaxError moves the line number out of the YAML library's message, to where editors look for it.
func syntaxError(file string, err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if list, ok := errors.AsType[*yaml.TypeError](err); ok {
		message = list.Errors[0]
	}
	at := Origin{File: file}
	if place, rest, ok := strings.Cut(message, ": "); ok {
		if line, err := strconv.Atoi(strings.TrimPrefix(place, "line ")); err == nil {
			at.Line, message = line, rest
		}
	}
	if strings.Contains(message, "cannot start any token") {
		message += " (indent with spaces, not tabs, and quote a value that begins with @, % or `)"
	}
	return at.errorAt("", errors.New(message))
}

type entry struct{ key, value *yaml.Node }

// entries lists a mapping with those merged into it by "<<". Null is an empty mapping.
// same, if not nil, tells which differently written keys are one key.
func entries(node *yaml.Node, same func(a, b string) bool) ([]entry, error) {
	if isNull(node) {
		return nil, nil
	}
	if node.Kind != yaml.MappingNode {
		return nil, errors.New(`want lines of "key: value", with a space after the colon`)
	}
	var own, merged []entry
	for pair := range slices.Chunk(node.Content, 2) {
		e := entry{followAlias(pair[0]), followAlias(pair[1])}
		if e.key.ShortTag() == "!!merge" {
			sources := []*yaml.Node{e.value}
			if e.value.Kind == yaml.SequenceNode {
				sources = e.value.Content
			}
			for _, source := range slices.Backward(sources) {
				more, err := entries(followAlias(source), same)
				if err != nil {
					return nil, err
				}
				merged = append(merged, more...)
			}
			continue
		}
		if same != nil {
			if i := slices.IndexFunc(own, func(o entry) bool { return same(o.key.Value, e.key.Value) }); i >= 0 {
				return nil, fmt.Errorf("%q on line %d repeats %q on line %d", e.key.Value, e.key.Line, own[i].key.Value, own[i].key.Line)
			}
		}
		own = append(own, e)
	}
	return append(merged, own...), nil // Later entries win.
}

func followAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
