package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/oap/movein"
)

type serveCommand struct {
	Config string `placeholder:"PATH" help:"An application.yml, or a folder with the configuration files that differ from the defaults."`
}

func (c serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	return serve(ctx, log, c.Config, os.LookupEnv, func(*node) error {
		<-ctx.Done()
		return nil
	})
}

// serve runs a node for as long as work takes.
func serve(ctx context.Context, log *slog.Logger, configPath string, lookupEnv func(string) (string, bool), work func(*node) error) error {
	// Go falls back to UTC in silence, and the store would keep that for good.
	if zone, _ := lookupEnv("TZ"); zone != "" && time.Local.String() == "UTC" && strings.TrimPrefix(zone, ":") != "UTC" {
		return fmt.Errorf("TZ is %q, which is not the name of a time zone such as Asia/Shanghai", zone)
	}
	cfg, err := config.Load(configPath, lookupEnv)
	if err != nil {
		return err
	}
	n, report, err := build(cfg, log)
	if err != nil {
		return err
	}
	report.Log(ctx, log)
	if err := n.Start(ctx); err != nil {
		return err
	}
	debug.FreeOSMemory() // compiling the rules leaves garbage that an idle server would keep
	err = work(n)
	log.Info("stopping")
	return errors.Join(err, n.Stop(context.WithoutCancel(ctx)))
}

// build makes a node, and a report on what it does with the configuration. It opens no port and writes no file.
func build(cfg *config.Config, log *slog.Logger) (*node, *movein.Report, error) {
	if _, err := cfg.Entries(); err != nil { // One run names every selector that is in the way.
		return nil, nil, err
	}
	if _, err := cfg.Select("cluster"); err != nil {
		return nil, nil, err
	}
	n, err := newNode(core.Host{Config: cfg, Clock: clockwork.NewRealClock(), Zone: time.Local, Log: log})
	if err != nil {
		return nil, nil, err
	}
	report, err := movein.Review(n.core)
	return n, report, err
}
