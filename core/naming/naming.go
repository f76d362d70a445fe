// Package naming turns the names that agents report into those of entities: it cuts long names, and groups endpoints.
package naming

import (
	"errors"
	"unicode/utf16"

	"github.com/windhover-apm/windhover/config"
)

// Abandoned is the endpoint that takes the calls of a service's new endpoints while it has too many even after folding.
const Abandoned = "_abandoned"

// Config is the part of the core's settings that is about names. Lengths count UTF-16 code units, as Java does.
type Config struct {
	ServiceNameMaxLength  int `yaml:"serviceNameMaxLength"`
	InstanceNameMaxLength int `yaml:"instanceNameMaxLength"`
	EndpointNameMaxLength int `yaml:"endpointNameMaxLength"`
	// MaxEndpoints is how many endpoints a service may have before IDs in new names are folded.
	MaxEndpoints int  `yaml:"maxHttpUrisNumberPerService"`
	OpenAPI      bool `yaml:"enableEndpointNameGroupingByOpenapi"`
}

// Validate refuses limits that leave no name.
func (c Config) Validate() error {
	positive := func(key string, value int) error {
		if value > 0 {
			return nil
		}
		return config.Invalid(key, "want at least 1, not %d", value)
	}
	return errors.Join(
		positive("serviceNameMaxLength", c.ServiceNameMaxLength),
		positive("instanceNameMaxLength", c.InstanceNameMaxLength),
		positive("endpointNameMaxLength", c.EndpointNameMaxLength),
		positive("maxHttpUrisNumberPerService", c.MaxEndpoints),
	)
}

// Names applies the limits and the grouping rules. Results may alias the arguments.
// Endpoint and Establish belong to the analysis goroutine; the other methods are safe for concurrent use.
type Names struct {
	config Config
	// openAPI and patterns are the two kinds of grouping rules, by service.
	openAPI, patterns map[string]*ruleTree
	known             *knownEndpoints
}

// Load reads the grouping rules of the configuration folder.
func Load(cfg Config, files *config.Config) (*Names, error) {
	n := &Names{
		config: cfg, openAPI: map[string]*ruleTree{}, patterns: map[string]*ruleTree{},
		known: newKnownEndpoints(cfg.MaxEndpoints),
	}
	err := n.loadPatterns(files)
	if cfg.OpenAPI {
		err = errors.Join(err, n.loadOpenAPI(files))
	}
	if err != nil {
		return nil, err
	}
	return n, nil
}

// Service cuts a service's name, or an address that stands for one.
func (n *Names) Service(name string) string { return Cut(name, n.config.ServiceNameMaxLength) }

// Instance cuts an instance's name.
func (n *Names) Instance(name string) string { return Cut(name, n.config.InstanceNameMaxLength) }

// CutEndpoint only cuts an endpoint's name.
func (n *Names) CutEndpoint(name string) string { return Cut(name, n.config.EndpointNameMaxLength) }

// Group cuts an endpoint's name and applies the rules of its service, whose name has been cut already.
// It reports whether a rule matched.
func (n *Names) Group(service, name string) (endpoint string, matched bool) {
	name = n.CutEndpoint(name)
	if endpoint, ok := n.openAPI[service].match(name); ok {
		return endpoint, true
	}
	if endpoint, ok := n.patterns[service].match(trimSlashes(name)); ok {
		return endpoint, true
	}
	return name, false
}

// Endpoint is Group for reported data, where names that no rule matches are also folded and limited in number.
// now is the data's receipt time, in Unix milliseconds.
func (n *Names) Endpoint(service, name string, now int64) string {
	if name == "" {
		return ""
	}
	endpoint, matched := n.Group(service, name)
	if matched {
		return endpoint
	}
	return n.known.admit(service, endpoint, now)
}

// Establish tells of an endpoint that the inventory holds, so that it keeps its name in a flood that an earlier
// run or another node has seen begin. The times are in Unix milliseconds. It may be repeated.
func (n *Names) Establish(service, endpoint string, firstSeen, lastSeen int64) {
	if _, matched := n.Group(service, endpoint); !matched {
		n.known.establish(service, endpoint, firstSeen, lastSeen)
	}
}

// Cut keeps the first limit UTF-16 code units of a text. Half a surrogate pair becomes "?", as in SkyWalking's IDs.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for i, r := range text {
		if limit == 0 {
			return text[:i]
		}
		if limit -= utf16.RuneLen(r); limit < 0 {
			return text[:i] + "?"
		}
	}
	return text
}
