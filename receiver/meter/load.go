package meter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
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

// load compiles the active files of a folder. Their rules replace the built-in ones for the same metrics.
func load(c *core.Core, folder string, active []string) ([]*mal.File, error) {
	var own, stock []*mal.File
	for _, name := range baseNames(active) {
		file, isBuiltIn, err := find(c.Config, path.Join(folder, name))
		switch _, unsupported := errors.AsType[*mal.UnsupportedError](err); {
		case unsupported && c.Config.IsOAPFolder(): // the report on the folder names it
		case err != nil:
			return nil, err
		case isBuiltIn:
			stock = append(stock, file)
		default:
			own = append(own, file)
		}
	}
	replaced := map[string]bool{}
	for _, file := range own {
		for _, rule := range file.Rules {
			replaced[rule.Metric.Name] = true
		}
	}
	for _, file := range stock {
		file.Rules = slices.DeleteFunc(file.Rules, func(r *mal.Rule) bool { return replaced[r.Metric.Name] })
	}
	files := slices.Concat(stock, own)
	return files, checkNames(c, folder, files)
}

// checkNames refuses a metric that is defined outside its file too.
func checkNames(c *core.Core, folder string, files []*mal.File) error {
	definedAt := map[string]string{}
	for _, file := range files {
		here := map[string]string{}
		for _, rule := range file.Rules {
			metric, at := rule.Metric.Name, fmt.Sprintf("%s:%d", file.Name, rule.Line)
			_, isMetric := c.Metrics.Lookup(metric)
			if _, isRecord := record.Lookup(metric); isMetric || isRecord {
				return fmt.Errorf("%s: there is a metric %s already, outside the rules of %s", at, metric, folder)
			}
			if first := definedAt[metric]; first != "" {
				return fmt.Errorf("%s: the metric %s is also defined at %s", at, metric, first)
			}
			here[metric] = at
		}
		maps.Copy(definedAt, here)
	}
	return nil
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
func find(cfg *config.Config, base string) (file *mal.File, isBuiltIn bool, err error) {
	for _, name := range []string{base + ".yaml", base + ".yml"} {
		text, err := fs.ReadFile(cfg.FS(), name)
		if err == nil {
			file, err = mal.Parse(cfg.Path(name), text)
			return file, false, err
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, false, fmt.Errorf("read %s: %w", cfg.Path(name), err)
		}
	}
	text, err := builtIn.ReadFile("rules/" + base + ".yaml")
	if err != nil {
		return nil, false, fmt.Errorf("the meter rules %q are active, but are not built in, and there is no file %s", path.Base(base), cfg.Path(base+".yaml"))
	}
	file, err = mal.Parse("built-in "+base+".yaml", text)
	return file, true, err
}
