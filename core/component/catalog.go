// Package component names the libraries and products that spans refer to by number.
package component

import (
	_ "embed" // for the built-in catalog
	"errors"

	"github.com/windhover-apm/windhover/config"
)

//go:embed builtin.yml
var builtin string

const (
	// unknownID lends its name to every ID that is not listed.
	unknownID       = 0
	defaultPriority = 50
)

// Catalog does not change after Load, and is safe for concurrent use.
type Catalog struct {
	byID map[int32]component
	ids  map[string]int32
}

type component struct {
	name     string
	priority int
	// server is the product that a client library talks to, and otherwise the component's own ID.
	server int32
}

// Load returns the built-in catalog, with the configuration folder's component-libraries.yml laid over it.
func Load(cfg *config.Config) (*Catalog, error) {
	const name = "component-libraries.yml"
	shipped, own := file{path: "built-in components"}, file{path: cfg.Path(name)}
	if err := errors.Join(config.DecodeBytes(shipped.path, []byte(builtin), &shipped.entries), cfg.DecodeFile(name, &own.entries)); err != nil {
		return nil, err
	}
	c := &Catalog{byID: map[int32]component{}, ids: map[string]int32{}}
	if err := errors.Join(shipped.addTo(c), own.addTo(c)); err != nil {
		return nil, err
	}
	return c, nil
}

// Name is the component's name, or "Unknown".
func (c *Catalog) Name(id int32) string {
	if known, ok := c.byID[id]; ok {
		return known.name
	}
	return c.byID[unknownID].name
}

// ServerName is the name of the product that a client library talks to, such as Redis for Jedis. Any other component gives its own.
func (c *Catalog) ServerName(id int32) string {
	if known, ok := c.byID[id]; ok {
		id = known.server
	}
	return c.Name(id)
}

// Priority is higher for components that are closer to a service's own code.
func (c *Catalog) Priority(id int32) int {
	if known, ok := c.byID[id]; ok {
		return known.priority
	}
	return defaultPriority
}
