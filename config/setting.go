package config

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"
)

// setting is the value of one key of application.yml, as it was written.
type setting struct {
	file string
	line int
	node *yaml.Node
}

func (s setting) origin() Origin { return Origin{File: s.file, Line: s.line} }

// resolve returns the value with its placeholders filled.
func (s setting) resolve(lookupEnv func(string) (string, bool)) (*yaml.Node, Origin, error) {
	x := expander{lookupEnv: lookupEnv}
	node, err := x.node(s.node)
	at := s.origin()
	at.Variable = strings.Join(x.variables, ", ")
	return node, at, err
}

// text is resolve for a single value. A setting that nobody wrote is empty.
func (s setting) text(lookupEnv func(string) (string, bool)) (string, Origin, error) {
	if s.node == nil {
		return "", Origin{}, nil
	}
	node, at, err := s.resolve(lookupEnv)
	if err != nil {
		return "", at, err
	}
	return strings.TrimSpace(node.Value), at, nil
}

// decode stores the resolved value in field, and notes in origins where it came from.
func (s setting) decode(name string, field reflect.Value, lookupEnv func(string) (string, bool), origins map[string]Origin) error {
	node, at, err := s.resolve(lookupEnv)
	if err != nil {
		return at.errorAt(name, err)
	}
	if node.Kind == yaml.ScalarNode && field.Kind() == reflect.Slice && !decodesItself(field) {
		node = commaList(node)
	}
	return decoder{source: at, origins: origins}.value(node, field, name)
}

// commaList reads "a, b" or "[a, b]" as a list, since a variable holds only text.
func commaList(text *yaml.Node) *yaml.Node {
	items := strings.TrimSpace(text.Value)
	if strings.HasPrefix(items, "[") && strings.HasSuffix(items, "]") {
		items = items[1 : len(items)-1]
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Line: text.Line}
	for item := range strings.SplitSeq(items, ",") {
		if item = strings.TrimSpace(item); item != "" {
			list.Content = append(list.Content, textNode(unquote(item), text.Line))
		}
	}
	return list
}

// textNode holds text whose type the receiving field decides, so that 123 or null can be a password.
func textNode(text string, line int) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: line}
	if isNull(node) {
		node.Tag = "!!str"
	}
	return node
}

// expander fills ${NAME:default} placeholders, and remembers the variables that they name.
type expander struct {
	lookupEnv func(string) (string, bool)
	variables []string
}

func (x *expander) node(node *yaml.Node) (*yaml.Node, error) {
	node = followAlias(node)
	if node.Kind == yaml.ScalarNode && strings.Contains(node.Value, "${") {
		text, err := x.text(node.Value)
		return textNode(text, node.Line), err
	}
	filled := *node
	filled.Content = make([]*yaml.Node, len(node.Content))
	for i, child := range node.Content {
		var err error
		if filled.Content[i], err = x.node(child); err != nil {
			return nil, err
		}
	}
	return &filled, nil
}

func (x *expander) text(text string) (string, error) {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "${")
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		end := closingBrace(after)
		if end < 0 {
			return "", errors.New(`a "${" has no closing "}"`)
		}
		value, err := x.placeholder(after[:end])
		if err != nil {
			return "", err
		}
		out.WriteString(value)
		text = after[end+1:]
	}
}

// placeholder resolves NAME or NAME:default. A default may hold placeholders; a variable's value does not.
func (x *expander) placeholder(body string) (string, error) {
	name, fallback, hasFallback := strings.Cut(body, ":")
	name = strings.TrimSpace(name)
	x.variables = append(x.variables, name)
	if value, ok := x.lookupEnv(name); ok {
		return unquote(value), nil
	}
	if !hasFallback {
		return "", fmt.Errorf("%s is not set and has no default", name)
	}
	return x.text(unquote(fallback))
}

func closingBrace(text string) int {
	depth := 0
	for i, r := range text {
		switch {
		case r == '{':
			depth++
		case r == '}' && depth == 0:
			return i
		case r == '}':
			depth--
		}
	}
	return -1
}

// unquote drops the white space around text and, if it is one quoted YAML string, the quotes.
// SkyWalking reads every value as YAML, and its files rely on that in ${NAME:""}.
func unquote(text string) string {
	text = strings.TrimSpace(text)
	if len(text) < 2 || text[0] != text[len(text)-1] || !strings.ContainsAny(text[:1], `"'`) {
		return text
	}
	var list []string // The brackets make anything after the closing quote an error.
	if yaml.Unmarshal([]byte("["+text+"]"), &list) != nil || len(list) != 1 {
		return text
	}
	return list[0]
}
