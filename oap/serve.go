package main

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
)

// configFlag is shared by the commands that run the server.
type configFlag struct {
	Config string `placeholder:"PATH" help:"An application.yml, or a folder with the configuration files that differ from the defaults."`
}

type serveCommand struct{ configFlag }

func (c serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	return c.serve(ctx, log, os.LookupEnv, func(*node) error {
		<-ctx.Done()
		return nil
	})
}

// serve runs a node for as long as work takes.
func (f configFlag) serve(ctx context.Context, log *slog.Logger, lookupEnv func(string) (string, bool), work func(*node) error) error {
	cfg, err := config.Load(f.Config, lookupEnv)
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
