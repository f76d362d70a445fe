package naming

import (
	"errors"
	"fmt"
	"strings"

	"github.com/windhover-apm/windhover/config"
)

const patternsFile = "endpoint-name-grouping.yml"

type patternSettings struct {
	Grouping []struct {
		Service string   `yaml:"service-name"`
		Rules   []string `yaml:"rules"`
	} `yaml:"grouping"`
}

func (s *patternSettings) Validate() error {
	var errs []error
	for i, group := range s.Grouping {
		if group.Service == "" {
			errs = append(errs, config.Invalid(fmt.Sprintf("grouping[%d].service-name", i), "want the name of a service"))
		}
		for j, pattern := range group.Rules {
			if pattern == "" {
				errs = append(errs, config.Invalid(fmt.Sprintf("grouping[%d].rules[%d]", i, j), "want a pattern such as /orders/{var}"))
			}
		}
	}
	return errors.Join(errs...)
}

func (n *Names) loadPatterns(files *config.Config) error {
	var settings patternSettings
	if err := files.DecodeFile(patternsFile, &settings); err != nil {
		return err
	}
	order := 0
	for _, group := range settings.Grouping {
		for _, pattern := range group.Rules {
			// The first piece is always literal, or "/{var}/orders" would swallow "GET:/orders".
			pieces := strings.Split(trimSlashes(pattern), "/")
			for i, piece := range pieces {
				if i > 0 && piece == "{var}" {
					pieces[i] = variable
				}
			}
			order++
			n.addRule(n.patterns, group.Service, rule{pattern: strings.Join(pieces, "/"), endpoint: pattern, rank: order})
		}
	}
	return nil
}

func trimSlashes(name string) string { return strings.TrimSuffix(strings.TrimPrefix(name, "/"), "/") }
