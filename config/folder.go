package config

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
)

// FS returns the configuration folder, which is empty if there is none.
func (c *Config) FS() fs.FS {
	if c.folder == "" {
		return embed.FS{}
	}
	return os.DirFS(c.folder)
}

// Path returns a file of the folder as the user knows it, for messages. An absolute name stays as it is.
func (c *Config) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(c.folder, filepath.FromSlash(name))
}

// DecodeFile is DecodeBytes for a file of the folder. If there is no such file it leaves into alone.
func (c *Config) DecodeFile(name string, into any) error {
	data, found, err := c.read(name)
	if !found {
		return err
	}
	return DecodeBytes(c.Path(name), data, into)
}

// DecodeBytes decodes YAML strictly into the value that into points to, and then calls its Validate method
// if it has one. What the text does not mention keeps its value, and placeholders are ordinary text.
// Errors begin with name.
func DecodeBytes(name string, data []byte, into any) error {
	root, err := parse(name, data)
	if err != nil {
		return err
	}
	d := decoder{source: Origin{File: name}, origins: map[string]Origin{}}
	if err := d.value(root, reflect.ValueOf(into).Elem(), ""); err != nil {
		return err
	}
	return validate(into, "", d.origins, d.source)
}

func (c *Config) read(name string) (data []byte, found bool, err error) {
	if c.folder == "" && !filepath.IsAbs(name) {
		return nil, false, nil
	}
	path := c.Path(name)
	data, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		// Running on the defaults would hide the slip.
		twin := strings.TrimSuffix(path, ".yml") + ".yaml"
		if _, err := os.Stat(twin); err == nil {
			return nil, false, fmt.Errorf("%s is not read under that name: rename it to %s", twin, filepath.Base(path))
		}
		return nil, false, nil
	}
	if err != nil {
		return nil, false, fmt.Errorf("read the configuration: %w", err)
	}
	return data, true, nil
}
