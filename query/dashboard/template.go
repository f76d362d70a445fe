package dashboard

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Template is one dashboard.
type Template struct {
	ID string
	// Configuration is the JSON object that Booster UI draws.
	Configuration string

	head head
}

// head is all that the server reads of a configuration.
type head struct {
	address

	IsRoot    bool
	IsDefault bool
}

// address is how one dashboard links to another, so no two may share it.
type address struct {
	Layer  string
	Entity string
	Name   string
}

func (a address) String() string { return a.Layer + "/" + a.Entity + "/" + a.Name }

// newTemplate checks what the UI takes for granted: one template without a name would blank all of them.
func newTemplate(id, configuration string) (Template, error) {
	t := Template{ID: id, Configuration: configuration}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(configuration), &fields); err != nil {
		return t, fmt.Errorf("the configuration is not a JSON object: %w", err)
	}
	// Unlike Go's decoder, the UI minds the case of keys.
	var errs []error
	for _, field := range []struct {
		key  string
		into *string
	}{{"layer", &t.head.Layer}, {"entity", &t.head.Entity}, {"name", &t.head.Name}} {
		if json.Unmarshal(fields[field.key], field.into) != nil || *field.into == "" {
			errs = append(errs, fmt.Errorf("the configuration needs text in %q", field.key))
		}
	}
	t.head.IsRoot, t.head.IsDefault = string(fields["isRoot"]) == "true", string(fields["isDefault"]) == "true"
	return t, errors.Join(errs...)
}

// overlay lays the upper templates over the lower. One with the same ID or address replaces a lower one.
// The UI opens whichever root or default dashboard sorts first, so a lower one gives up that role to an upper one.
func overlay(lower, upper []Template) []Template {
	all := make([]Template, 0, len(lower)+len(upper))
	for _, t := range lower {
		if slices.ContainsFunc(upper, t.clashes) {
			continue
		}
		for _, u := range upper {
			if u.head.Layer != t.head.Layer {
				continue
			}
			if u.head.IsRoot && t.head.IsRoot {
				t.head.IsRoot, t.Configuration = false, without(t.Configuration, "isRoot")
			}
			if u.head.IsDefault && t.head.IsDefault && u.head.Entity == t.head.Entity {
				t.head.IsDefault, t.Configuration = false, without(t.Configuration, "isDefault")
			}
		}
		all = append(all, t)
	}
	return append(all, upper...)
}

func (t Template) clashes(other Template) bool {
	return t.ID == other.ID || t.head.address == other.head.address
}

// without removes a key from a configuration that newTemplate has accepted.
func without(configuration, key string) string {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal([]byte(configuration), &fields); err != nil {
		panic(err)
	}
	delete(fields, key)
	return encode(fields)
}

func encode(plain any) string {
	text, err := json.Marshal(plain)
	if err != nil {
		panic(err) // only a type can be at fault, never a value
	}
	return string(text)
}
