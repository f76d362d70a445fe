package main

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"

	"github.com/windhover-apm/windhover/config"
)

type checkConfigCommand struct {
	Path string `arg:"" name:"dir" help:"A configuration folder, such as an existing OAP's config/, or an application.yml."`
}

// Run builds the node that the server would run, with the settings that it prints, but does not start it.
func (c checkConfigCommand) Run(out io.Writer) error {
	replacements := map[string]string{}
	cfg, err := config.Load(c.Path, func(name string) (string, bool) {
		if value, ok := replacements[name]; ok {
			return value, true
		}
		return os.LookupEnv(name)
	})
	if err != nil {
		return err
	}
	lacking := map[string]*config.LackingError{}
	modules := []string{"storage", "cluster"}
	for _, module := range modules {
		_, err := cfg.Select(module) // Building the node reports any other error.
		if e, ok := errors.AsType[*config.LackingError](err); ok {
			lacking[module], replacements[e.Variable] = e, e.Default
		}
	}

	_, report, err := build(cfg, slog.New(slog.DiscardHandler))
	if err != nil {
		return err
	}
	for _, module := range modules {
		if e := lacking[module]; e != nil {
			report.Replace(module, e)
		}
	}
	if len(report.Findings()) == 0 {
		return fmt.Errorf("%s holds no configuration; name the folder that has application.yml", c.Path)
	}
	_, err = fmt.Fprintf(out, "%s\nok: start the server with oap --config %s\n", report, c.Path)
	return err
}
