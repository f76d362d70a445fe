package meter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

// AgentRules is the folder of the rules for agents' own meters.
const AgentRules = "meter-analyzer-config"

//go:embed rules
var builtIn embed.FS

// CheckFile says what is wrong with a rule file, if anything. The name is for the message.
// The error is a *mal.UnsupportedError if the file uses something that is not built.
func CheckFile(name string, text []byte) error {
	_, err := mal.Parse(name, text)
	return err
}

// load compiles the active files of a folder.
func load(c *core.Core, folder string, active []string) (files []*mal.File, err error) {
	definedAt := map[string]string{}
	for _, name := range baseNames(active) {
		file, err := find(c.Config, path.Join(folder, name))
		if _, unsupported := errors.AsType[*mal.UnsupportedError](err); unsupported && c.Config.IsOAPFolder() {
			continue // the report on the folder names it
		}
		if err != nil {
			return nil, err
		}
		for _, rule := range file.Rules {
			metric, at := rule.Metric.Name, fmt.Sprintf("%s:%d", file.Name, rule.Line)
			_, isMetric := c.Metrics.Lookup(metric)
			if _, isRecord := record.Lookup(metric); isMetric || isRecord {
				return nil, fmt.Errorf("%s: there is a metric %s already, outside the rules of %s", at, metric, folder)
			}
			if first := definedAt[metric]; first != "" {
				return nil, fmt.Errorf("%s: the metric %s is also defined at %s", at, metric, first)
			}
			definedAt[metric] = at
		}
		files = append(files, file)
	}
	return files, nil
}

func baseNames(active []string) (names []string) {
	for _, name := range active {
		name = strings.TrimSuffix(strings.TrimSuffix(strings.TrimSpace(name), ".yaml"), ".yml")
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// find prefers the configuration folder's file to the built-in one.
func find(cfg *config.Config, base string) (*mal.File, error) {
	for _, name := range []string{base + ".yaml", base + ".yml"} {
		text, err := fs.ReadFile(cfg.FS(), name)
		if err == nil {
			return mal.Parse(cfg.Path(name), text)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("read %s: %w", cfg.Path(name), err)
		}
	}
	text, err := builtIn.ReadFile("rules/" + base + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("the meter rules %q are active, but are not built in, and there is no file %s", path.Base(base), cfg.Path(base+".yaml"))
	}
	return mal.Parse("built-in "+base+".yaml", text)
}
