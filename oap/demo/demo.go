// Package demo plays the agents of a made-up shop, so that a new server has
// something to show. The traffic itself comes from package shop.
package demo

import (
	"context"
	"log/slog"
	"time"

	"github.com/jonboulle/clockwork"
	"google.golang.org/grpc"

	"github.com/windhover-apm/windhover/oap/demo/shop"
)

const (
	history           = 30 * time.Minute
	tracesPerSecond   = 6
	reportInterval    = time.Second
	heartbeatInterval = 30 * time.Second
)

// Run announces the shop's instances and sends half an hour of history, then
// live traffic and heartbeats. It waits for the server to listen, and returns
// nil when ctx ends, or the error of the first call that fails.
func Run(ctx context.Context, conn grpc.ClientConnInterface, clock clockwork.Clock, log *slog.Logger) error {
	err := run(ctx, newSender(conn), clock, log)
	if ctx.Err() == nil {
		return err
	}
	return nil
}

func run(ctx context.Context, s sender, clock clockwork.Clock, log *slog.Logger) error {
	start := clock.Now()
	traffic := shop.New(shop.Options{
		Seed:  uint64(start.UnixNano()), // a second run on the same storage must not repeat IDs
		Start: start.Add(-history),
		Rate:  tracesPerSecond,
	})
	instances := traffic.Instances()

	if err := s.announce(ctx, instances); err != nil {
		return err
	}
	if err := s.keepAlive(ctx, instances); err != nil {
		return err
	}
	sent, err := s.report(ctx, traffic.Until(start))
	if err != nil {
		return err
	}
	log.Info("the demo shop is open", "instances", len(instances), "history", history, "segments", sent)

	reports := clock.NewTicker(reportInterval)
	defer reports.Stop()
	heartbeats := clock.NewTicker(heartbeatInterval)
	defer heartbeats.Stop()
	for err == nil {
		select {
		case <-reports.Chan():
			_, err = s.report(ctx, traffic.Until(clock.Now()))
		case <-heartbeats.Chan():
			err = s.keepAlive(ctx, instances)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}
