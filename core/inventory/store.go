// Package inventory keeps what analysis has seen: services, instances, endpoints, address aliases and tags.
//
// Methods that take a context are queries, and safe for concurrent use. The others belong to the analysis
// goroutine, take times in Unix milliseconds, and keep none of their arguments. They run for every span,
// so each remembers what it has written, and a repeat costs a look-up. docs/formats/rows.md has the rows.
package inventory

import (
	"errors"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

const maxTagSetting = 100_000

// Config bounds tag autocomplete.
type Config struct {
	// MaxTagKeys is how many keys a query offers.
	MaxTagKeys int `yaml:"autocompleteTagKeysQueryMaxSize"`
	// MaxTagValues is how many values a query offers for a key, and how many are stored for a day.
	MaxTagValues int `yaml:"autocompleteTagValuesQueryMaxSize"`
}

// DefaultConfig has SkyWalking's limits.
func DefaultConfig() Config { return Config{MaxTagKeys: 100, MaxTagValues: 100} }

// Validate says what, if anything, is wrong with the settings.
func (c Config) Validate() error {
	within := func(key string, value int) error {
		if value < 1 || value > maxTagSetting {
			return config.Invalid(key, "must be from 1 to %d, not %d", maxTagSetting, value)
		}
		return nil
	}
	return errors.Join(within("autocompleteTagKeysQueryMaxSize", c.MaxTagKeys), within("autocompleteTagValuesQueryMaxSize", c.MaxTagValues))
}

// Store is the inventory's streams, and their reader.
type Store struct {
	backend                        storage.Backend
	services, instances, endpoints *sightings
	aliases                        *aliases
	tags                           *tags
}

// New registers the streams. The calendar is set before analysis starts; the clock only paces the loading of aliases.
func New(registry *stream.Registry, backend storage.Backend, cal *calendar.Calendar, clock clockwork.Clock, limits Config) *Store {
	s := &Store{
		backend:   backend,
		services:  newSightings("service", serviceKey),
		instances: newSightings("instance", childKey),
		endpoints: newSightings("endpoint", childKey),
		aliases:   newAliases(backend, clock),
		tags:      newTags(cal, limits),
	}
	for _, each := range []stream.Stream{s.services, s.instances, s.endpoints, s.aliases, s.tags} {
		registry.AddStream(each)
	}
	registry.AddRefresher(s.aliases.refresh)
	return s
}
