package movein

import (
	"errors"
	"fmt"
	"strings"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// review gathers the findings on one node's configuration.
type review struct {
	*Report
	core     *core.Core
	verdicts verdicts
	analyzer analysis.Config
	// written holds the paths, such as "core.default.restHost", that the folder's application.yml sets.
	written map[string]bool
}

// Review reports on the configuration that a core was built from.
func Review(c *core.Core) (*Report, error) {
	all, err := loadVerdicts()
	if err != nil {
		return nil, err
	}
	r := review{Report: &Report{}, core: c, verdicts: all, written: map[string]bool{}}
	if err := c.Config.Decode("agent-analyzer", &r.analyzer); err != nil {
		return nil, err
	}
	for _, v := range all {
		r.addVerdict(v)
	}
	if err := errors.Join(r.settings(), r.files(), r.malRules()); err != nil {
		return nil, err
	}
	r.oalRules()
	if c.Config.IsOAPFolder() {
		r.adviseOnAccess()
		r.adviseOnNames()
	}
	return r.Report, nil
}

func (r review) addVerdict(v verdict, names ...string) {
	if v.Unsupported != "" {
		r.add(Unsupported, v.Unsupported, names...)
	} else {
		r.add(NoEffect, v.NoEffect, names...)
	}
}

// settings reviews application.yml.
func (r review) settings() error {
	entries, err := r.core.Config.Entries()
	if err != nil {
		return err
	}
	var modules []string
	keys := 0
	for _, e := range entries {
		r.written[e.Path] = true
		switch name, isKey := nameOf(e); {
		case e.Lacking:
			if v := r.verdicts.covering(e.Path); v.Unless == "" || !strings.EqualFold(v.Unless, string(e.Value)) {
				r.addVerdict(v, name)
			}
		case isKey:
			keys++
		default:
			modules = append(modules, name)
		}
	}
	r.add(Used, fmt.Sprintf("Modules of application.yml, with %s.", count(keys, "key")), modules...)
	return nil
}

// nameOf gives "module", "module.provider" if that is not the default, or "module: key".
func nameOf(e config.Entry) (name string, isKey bool) {
	parts := strings.Split(e.Path, ".")
	name = strings.TrimSuffix(parts[0]+"."+parts[1], ".default")
	if len(parts) > 2 {
		return name + ": " + parts[2], true
	}
	return name, false
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
