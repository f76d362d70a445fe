package naming

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/windhover-apm/windhover/config"
)

const (
	openAPIFolder   = "openapi-definitions"
	defaultTemplate = "${METHOD}:${PATH}"
)

// openAPIDocument is the little that grouping needs of an OpenAPI document.
type openAPIDocument struct {
	Service   string `yaml:"x-sw-service-name"`
	MatchRule string `yaml:"x-sw-endpoint-name-match-rule"`
	Format    string `yaml:"x-sw-endpoint-name-format"`
	// Paths holds a mapping by method under each path, and may hold anything under an extension's key.
	Paths map[string]any `yaml:"paths"`
}

func (n *Names) loadOpenAPI(files *config.Config) error {
	return fs.WalkDir(files.FS(), openAPIFolder, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == openAPIFolder && errors.Is(err, fs.ErrNotExist):
			return nil
		case err == nil && !entry.IsDir() && slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name))):
			err = n.loadDocument(files.FS(), name)
		case err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir // Kubernetes keeps a second copy of a mounted folder's files in such a one
		}
		if err != nil {
			return fmt.Errorf("%s: %w", files.Path(name), err)
		}
		return nil
	})
}

func (n *Names) loadDocument(folder fs.FS, name string) error {
	data, err := fs.ReadFile(folder, name)
	if err != nil {
		return err
	}
	var document openAPIDocument
	if err := yaml.Unmarshal(data, &document); err != nil {
		return err
	}
	if document.Service == "" && path.Dir(name) == openAPIFolder {
		return errors.New("names no service: set x-sw-service-name, or move it into a folder with the service's name")
	}
	for _, r := range document.rules() {
		n.addRule(n.openAPI, cmp.Or(document.Service, path.Base(path.Dir(name))), r)
	}
	return nil
}

func (d openAPIDocument) rules() (rules []rule) {
	parameter := regexp.MustCompile(`\{[^{}]+\}`)
	fill := func(template, method, route string) string {
		return strings.NewReplacer("${METHOD}", strings.ToUpper(method), "${PATH}", route).Replace(cmp.Or(template, defaultTemplate))
	}
	for _, route := range slices.Sorted(maps.Keys(d.Paths)) {
		operations, _ := d.Paths[route].(map[string]any)
		for _, method := range []string{"get", "post", "put", "delete", "trace", "options", "head", "patch"} {
			if _, ok := operations[method]; ok {
				pattern := parameter.ReplaceAllLiteralString(fill(d.MatchRule, method, route), variable)
				rules = append(rules, rule{pattern: pattern, endpoint: fill(d.Format, method, route), rank: -len(pattern)})
			}
		}
	}
	return rules
}
