package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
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
	n, err := newNode(core.Host{Config: cfg, Clock: clockwork.NewRealClock(), Zone: time.Local, Log: log})
	if err != nil {
		return err
	}
	if err := n.Start(ctx); err != nil {
		return err
	}
	err = work(n)
	log.Info("stopping")
	return errors.Join(err, n.Stop(context.WithoutCancel(ctx)))
}
