package config

import (
	_ "embed" // for the defaults
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	applicationFile = "application.yml"
	selectorKey     = "selector"
)

//go:embed application.yml
var defaults string

// module is one top-level entry of application.yml.
type module struct {
	selector  setting
	builtIn   setting // the selector of the defaults
	providers map[string]map[string]setting
}

// Load reads the configuration at path: "" for the defaults alone, an application.yml, or a folder
// that need hold only the files that differ. lookupEnv, usually os.LookupEnv, fills the placeholders.
func Load(path string, lookupEnv func(string) (string, bool)) (*Config, error) {
	c := &Config{lookupEnv: lookupEnv, modules: map[string]*module{}, written: map[string]bool{}, inEffect: map[string]string{}}
	builtIn := layer{file: "built-in " + applicationFile, declares: true, seen: map[string]bool{}}
	if err := builtIn.apply([]byte(defaults), c.modules); err != nil {
		return nil, err
	}
	if err := c.declareSkyWalkingNames(); err != nil {
		return nil, err
	}
	if path == "" {
		return c, nil
	}

	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("read the configuration: %w", err)
	}
	name := applicationFile
	if c.folder = path; !info.IsDir() {
		c.folder, name = filepath.Dir(path), filepath.Base(path)
	}
	c.file = c.Path(name)
	data, _, err := c.read(name)
	if err != nil {
		return nil, err
	}
	if err := (layer{file: c.file, seen: c.written}).apply(data, c.modules); err != nil {
		return nil, err
	}
	return c, nil
}

// layer lays one application.yml over the settings read so far.
type layer struct {
	file     string
	declares bool            // whether it may bring new names, as only the defaults do
	seen     map[string]bool // the paths that the file has
}

func (l layer) apply(data []byte, modules map[string]*module) error {
	root, err := parse(l.file, data)
	if err != nil {
		return err
	}
	return l.each(root, "", func(e entry) error {
		if l.declares {
			modules[e.key.Value] = &module{providers: map[string]map[string]setting{}}
		}
		name, ok := match(e.key.Value, maps.Keys(modules))
		if !ok {
			return l.at(e.key).errorAt("", unknown("module", e.key.Value, maps.Keys(modules)))
		}
		l.seen[name] = true
		return l.applyModule(e.value, name, modules[name])
	})
}

func (l layer) applyModule(node *yaml.Node, path string, m *module) error {
	return l.each(node, path, func(e entry) error {
		if sameKey(e.key.Value, selectorKey) {
			l.set(&m.selector, e)
			return nil
		}
		if l.declares {
			m.providers[e.key.Value] = map[string]setting{}
		}
		name, ok := match(e.key.Value, maps.Keys(m.providers))
		if !ok {
			return l.at(e.key).errorAt(path, m.unknownProvider(e.key.Value))
		}
		l.seen[path+"."+name] = true
		return l.applyProvider(e.value, path+"."+name, m.providers[name])
	})
}

func (l layer) applyProvider(node *yaml.Node, path string, settings map[string]setting) error {
	return l.each(node, path, func(e entry) error {
		if l.declares {
			settings[e.key.Value] = setting{}
		}
		name, ok := match(e.key.Value, maps.Keys(settings))
		if !ok {
			return l.at(e.key).errorAt(path, unknown("key", e.key.Value, maps.Keys(settings)))
		}
		l.seen[path+"."+name] = true
		s := settings[name]
		l.set(&s, e)
		settings[name] = s
		return nil
	})
}

// set replaces a setting, unless the user's key has no value and so keeps the default.
func (l layer) set(s *setting, e entry) {
	if l.declares || !isNull(e.value) {
		*s = setting{file: l.file, line: e.key.Line, node: e.value}
	}
}

// each visits all the entries of a mapping, so that one run reports every mistake.
func (l layer) each(node *yaml.Node, path string, visit func(entry) error) error {
	all, err := entries(node, sameKey)
	if err != nil {
		return l.at(node).errorAt(path, err)
	}
	var errs []error
	for _, e := range all {
		errs = append(errs, visit(e))
	}
	return errors.Join(errs...)
}

func (l layer) at(node *yaml.Node) Origin { return Origin{File: l.file, Line: node.Line} }

// unknownProvider explains a name directly under a module, which is often a key at the wrong depth.
func (m *module) unknownProvider(name string) error {
	names := map[string]bool{selectorKey: true}
	var owners []string
	for _, provider := range slices.Sorted(maps.Keys(m.providers)) {
		if _, ok := match(name, maps.Keys(m.providers[provider])); ok {
			owners = append(owners, strconv.Quote(provider))
		}
		names[provider] = true
	}
	if len(owners) > 0 {
		return fmt.Errorf("%s belongs one level deeper, under %s", name, strings.Join(owners, " or "))
	}
	return unknown("provider", name, maps.Keys(names))
}
