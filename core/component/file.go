package component

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/windhover-apm/windhover/config"
)

// serversKey stands among the components' names, and maps client libraries to their servers.
const serversKey = "Component-Server-Mappings"

// file is a component-libraries.yml. Its values stay nodes, which know their lines.
type file struct {
	path    string
	entries map[string]map[string]yaml.Node
}

// addTo applies the file. An entry for an ID that is already listed changes only what it names.
func (f file) addTo(c *Catalog) error {
	var errs []error
	var mappings []string
	owners := map[int32]string{}
	for _, name := range slices.Sorted(maps.Keys(f.entries)) {
		if strings.EqualFold(name, serversKey) {
			mappings = append(mappings, name)
		} else {
			errs = append(errs, f.addComponent(c, name, owners))
		}
	}
	for _, section := range mappings {
		for _, client := range slices.Sorted(maps.Keys(f.entries[section])) {
			errs = append(errs, f.addServer(c, section, client))
		}
	}
	return errors.Join(errs...)
}

func (f file) addComponent(c *Catalog, name string, owners map[int32]string) error {
	var id, priority *int32
	var idKey string
	for _, key := range slices.Sorted(maps.Keys(f.entries[name])) {
		var err error
		switch strings.ToLower(key) {
		case "id":
			id, err = f.number(name, key)
			idKey = key
		case "priority":
			priority, err = f.number(name, key)
		case "languages", "language": // only for the reader; SkyWalking's own file has both spellings
		default:
			err = f.errorf(name, key, "unknown key; a component has id, languages and priority")
		}
		if err != nil {
			return err
		}
	}
	if id == nil {
		return f.errorf(name, "id", "is missing")
	}
	if owner, taken := owners[*id]; taken {
		return f.errorf(name, idKey, "%d is also the ID of %s", *id, owner)
	}
	added, listed := c.byID[*id]
	if !listed {
		added = component{priority: defaultPriority, server: *id}
	}
	if added.name = name; priority != nil {
		added.priority = int(*priority)
	}
	c.byID[*id], c.ids[name], owners[*id] = added, *id, name
	return nil
}

func (f file) addServer(c *Catalog, section, client string) error {
	server := f.entries[section][client].Value
	for _, name := range []string{client, server} {
		if _, known := c.ids[name]; !known {
			return f.errorf(section, client, "no component is named %q", name)
		}
	}
	mapped := c.byID[c.ids[client]]
	mapped.server = c.ids[server]
	c.byID[c.ids[client]] = mapped
	return nil
}

func (f file) number(name, key string) (*int32, error) {
	text := f.entries[name][key].Value
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return nil, f.errorf(name, key, "want a whole number of 32 bits, not %q", text)
	}
	return new(int32(n)), nil
}

func (f file) errorf(name, key, format string, args ...any) error {
	at := config.Origin{File: f.path, Line: f.entries[name][key].Line}
	return &config.Error{Origin: at, Key: name + "." + key, Err: fmt.Errorf(format, args...)}
}
