package core

import (
	"context"
	"errors"
	"time"

	"github.com/windhover-apm/windhover/core/stream"
)

// drainTimeout is below the 30 s that Kubernetes gives a pod to stop.
const drainTimeout = 20 * time.Second

// Prepare registers the core's own table and routes.
func (c *Core) Prepare() error {
	c.Streams.AddTable(c.installation)
	c.registerTelemetry()
	return nil
}

// Start installs the models of all registered streams, opens the journal and resumes analysis.
func (c *Core) Start(ctx context.Context) error {
	if c.Settings.OALEngineDebug != "" {
		if err := c.writeGeneratedRules(); err != nil {
			return err
		}
	}
	if err := c.tryInstall(ctx); err != nil {
		return err
	}
	seal, err := c.Journal.Open()
	if err != nil {
		return err
	}
	c.pipeline, err = stream.Start(stream.Options{
		Registry: c.Streams, Journal: c.Journal, Backend: c.Backend, Install: c.install,
		Router:      &stream.Aggregator{Registry: c.Streams, Backend: c.Backend, Drops: c.Drops},
		EpochLength: c.EpochLength, RefreshInterval: time.Duration(c.Settings.ServiceCacheRefreshInterval) * time.Second,
		Clock: c.Clock, Drops: c.Drops, Telemetry: c.Telemetry, Log: c.Log,
	}, seal)
	return err
}

// NotifyAfterCompleted opens the ports and starts retention.
func (c *Core) NotifyAfterCompleted(ctx context.Context) error {
	if err := c.Servers.Listen(ctx); err != nil {
		return err
	}
	if c.Settings.EnableDataKeeperExecutor {
		ctx, c.stopTimers = context.WithCancel(context.WithoutCancel(ctx))
		c.timers.Go(func() { c.keepData(ctx) })
	}
	c.Log.Info("ready", "grpc", c.Servers.AgentGRPCAddr(), "http", c.Servers.HTTPAddr(), "journal", c.Settings.JournalPath)
	return nil
}

// Flush returns once all that was acknowledged before the call is stored.
func (c *Core) Flush(ctx context.Context) error { return c.pipeline.Flush(ctx) }

// Stop closes intake, stores what was acknowledged, and closes the journal.
func (c *Core) Stop(ctx context.Context) error {
	err := c.Servers.Stop(ctx)
	if c.stopTimers != nil {
		c.stopTimers()
		c.timers.Wait()
	}
	c.Journal.CloseIntake()
	if c.pipeline != nil {
		ctx, cancel := context.WithTimeout(ctx, drainTimeout)
		defer cancel()
		c.pipeline.Stop(ctx)
	}
	return errors.Join(err, c.Journal.Close())
}
