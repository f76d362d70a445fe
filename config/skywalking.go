package config

import (
	"cmp"
	_ "embed" // for SkyWalking's names
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

//go:embed skywalking.yml
var skyWalkingNames []byte

// declareSkyWalkingNames makes valid, and marks as lacking, whatever SkyWalking has beyond the defaults.
func (c *Config) declareSkyWalkingNames() error {
	var names map[string]map[string][]string
	if err := DecodeBytes("built-in skywalking.yml", skyWalkingNames, &names); err != nil {
		return err
	}
	for _, m := range c.modules {
		m.builtIn = m.selector
	}
	c.lacking = map[string]bool{}
	for name, providers := range names {
		if c.modules[name] == nil {
			c.modules[name], c.lacking[name] = &module{providers: map[string]map[string]setting{}}, true
		}
		m := c.modules[name]
		for provider, keys := range providers {
			path := child(name, provider)
			if m.providers[provider] == nil {
				m.providers[provider], c.lacking[path] = map[string]setting{}, true
			}
			for _, key := range keys {
				if _, ours := m.providers[provider][key]; !ours {
					m.providers[provider][key], c.lacking[child(path, key)] = setting{}, true
				}
			}
		}
	}
	return nil
}

// IsOAPFolder reports whether the folder is an existing OAP's: its application.yml has modules,
// providers or keys that only SkyWalking has.
func (c *Config) IsOAPFolder() bool {
	for path := range c.written {
		if c.lacking[path] {
			return true
		}
	}
	return false
}

// LackingError is about a selected provider that only SkyWalking has. Nothing takes its place unasked.
type LackingError struct {
	Provider string
	// Variable selects another provider, and Default is the one to recommend.
	Variable, Default string
}

func (e *LackingError) Error() string {
	return fmt.Sprintf("SkyWalking's provider %q is not supported; set %s=%s to run without it", e.Provider, e.Variable, e.Default)
}

func (c *Config) lacksProvider(module, provider string) bool {
	provider, ok := match(provider, maps.Keys(c.modules[module].providers))
	return ok && c.lacking[child(module, provider)]
}

// impliedProvider is the lacking provider, if any, that the file chooses as SkyWalking allows: by having no
// selector, and none of ours.
func (c *Config) impliedProvider(module string) (implied string) {
	m := c.modules[module]
	if m.selector != m.builtIn {
		return ""
	}
	for _, provider := range slices.Sorted(maps.Keys(m.providers)) {
		switch path := child(module, provider); {
		case c.written[path] && !c.lacking[path]:
			return ""
		case c.written[path]:
			implied = provider
		}
	}
	return implied
}

func (c *Config) ownProviders(module string) []string {
	all := slices.Sorted(maps.Keys(c.modules[module].providers))
	return slices.DeleteFunc(all, func(provider string) bool { return c.lacking[child(module, provider)] })
}

// replaceProvider lets the module's own variable overrule a lacking provider even where the file has no
// placeholder for it, so that the folder can stay as it is.
func (c *Config) replaceProvider(module, lacking string, at Origin) (string, Origin, error) {
	selector := c.modules[module].builtIn
	byDefault, origin, _ := selector.text(func(string) (string, bool) { return "", false }) // It has a default.
	if _, isSet := c.lookupEnv(origin.Variable); isSet {
		if chosen, at, err := selector.text(c.lookupEnv); !c.lacksProvider(module, chosen) {
			return chosen, at, err
		}
	}
	return "", at, &LackingError{Provider: strings.ToLower(lacking), Variable: origin.Variable, Default: byDefault}
}

// Entry is a selected provider or one of its keys, as the user's application.yml has it.
type Entry struct {
	// Path is "module.provider" or "module.provider.key".
	Path string
	// Lacking says that only SkyWalking has it. The keys of such a provider are not listed.
	Lacking bool
	// Value is that of a lacking key.
	Value Secret
}

// Entries lists, in the order of their paths, what the user's file asks for in the modules that are on.
func (c *Config) Entries() ([]Entry, error) {
	var entries []Entry
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(c.modules)) {
		if !c.written[name] {
			continue
		}
		provider, err := c.selectAny(name)
		if errs = append(errs, err); provider == "" {
			continue
		}
		path, settings := child(name, provider), c.modules[name].providers[provider]
		if entries = append(entries, Entry{Path: path, Lacking: c.lacking[path]}); c.lacking[path] {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(settings)) {
			entry := Entry{Path: child(path, key), Lacking: c.lacking[child(path, key)]}
			if entry.Lacking {
				value, _, _ := settings[key].text(c.lookupEnv) // An unset variable does no harm in a key that is not read.
				entry.Value = Secret(value)
			}
			if c.written[entry.Path] {
				entries = append(entries, entry)
			}
		}
	}
	return entries, errors.Join(errs...)
}

// selectAny is Select for SkyWalking's modules too.
func (c *Config) selectAny(module string) (string, error) {
	if !c.lacking[module] {
		return c.Select(module)
	}
	m := c.modules[module]
	providers := slices.Sorted(maps.Keys(m.providers))
	chosen, at, err := m.selector.text(c.lookupEnv)
	if err != nil {
		return "", at.errorAt(child(module, selectorKey), err)
	}
	if chosen = cmp.Or(c.impliedProvider(module), chosen); chosen == off || chosen == "" {
		return "", nil
	}
	if provider, ok := match(chosen, slices.Values(providers)); ok {
		return provider, nil
	}
	return "", at.errorAt(child(module, selectorKey), unknownSelection(chosen, providers))
}

func unknownSelection(chosen string, known []string) error {
	return fmt.Errorf("unknown provider %q; the providers are %s", chosen, strings.Join(known, ", "))
}
