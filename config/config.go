// Package config reads application.yml and the other files of the configuration folder.
//
// The embedded application.yml is both the defaults and the list of what exists: a module, provider
// or key that it lacks is an error in the user's file, unless skywalking.yml has it.
package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
)

// off is the selector that turns a module off.
const off = "-"

// Config is the user's settings laid over the defaults. It is safe for concurrent use.
type Config struct {
	folder    string // empty if there is none
	file      string // the user's application.yml
	lookupEnv func(string) (string, bool)
	modules   map[string]*module
	lacking   map[string]bool // paths, such as "core.default.role", that only SkyWalking has
	written   map[string]bool // paths that the user's file has

	mu       sync.Mutex
	inEffect map[string]string
}

// Select returns the provider chosen for a module, or "" if the module is off.
// The provider must be one of known or, if none is given, of those in the defaults.
func (c *Config) Select(module string, known ...string) (provider string, err error) {
	m, ok := c.modules[module]
	if !ok {
		return "", unknown("module", module, maps.Keys(c.modules))
	}
	if len(known) == 0 {
		known = c.ownProviders(module)
	}
	name := module + "." + selectorKey
	chosen, at, err := m.selector.text(c.lookupEnv)
	if err != nil {
		return "", at.errorAt(name, err)
	}
	if implied := c.impliedProvider(module); implied != "" {
		chosen, at = implied, Origin{File: c.file}
	}
	if c.lacksProvider(module, chosen) {
		if chosen, at, err = c.replaceProvider(module, chosen, at); err != nil {
			return "", at.errorAt(name, err)
		}
	}
	if chosen == off {
		c.record(name, off)
		return "", nil
	}
	provider, ok = match(chosen, slices.Values(known))
	if !ok {
		return "", at.errorAt(name, unknownSelection(chosen, known))
	}
	c.record(name, provider)
	return provider, nil
}

// Decode fills the struct that into points to from the keys of the module's selected provider, and then
// calls its Validate method if it has one. Every key needs a field; fields tagged `yaml:",inline"` lend
// theirs. A module that is off is an error, so ask Select first about one that is optional.
func (c *Config) Decode(module string, into any) error {
	provider, err := c.Select(module)
	if err != nil {
		return err
	}
	m := c.modules[module]
	if provider == "" {
		_, at, _ := m.selector.resolve(c.lookupEnv) // Select has reported any error.
		return at.errorAt(module+"."+selectorKey, errors.New("this module cannot be turned off"))
	}

	prefix := module + "." + provider + "."
	settings := m.providers[provider]
	fields := fieldsOf(reflect.ValueOf(into).Elem())
	origins := map[string]Origin{}
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if c.lacking[prefix+key] {
			continue
		}
		field, ok := fields[key]
		if !ok {
			errs = append(errs, settings[key].origin().errorAt(prefix+key, unknown("key", key, maps.Keys(fields))))
			continue
		}
		if err := settings[key].decode(prefix+key, field, c.lookupEnv, origins); err != nil {
			errs = append(errs, err)
			continue
		}
		c.record(prefix+key, display(field))
	}
	if len(errs) > 0 {
		return errors.Join(errs...)
	}
	return validate(into, prefix, origins, Origin{})
}

// Dump returns what Select and Decode have resolved so far, by names such as "core.default.restPort".
// Values are printed from the fields that hold them, so a Secret is redacted.
func (c *Config) Dump() map[string]string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.inEffect)
}

func (c *Config) record(name, value string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.inEffect[name] = value
}

func display(v reflect.Value) string {
	if v = reflect.Indirect(v); !v.IsValid() {
		return ""
	}
	return fmt.Sprint(v.Interface())
}
