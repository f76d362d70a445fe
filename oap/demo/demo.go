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
	historyStride     = 5 * time.Minute // bounds what is held in memory
	tracesPerSecond   = 6
	reportInterval    = time.Second
	heartbeatInterval = 30 * time.Second
)

// Run announces the shop's instances and sends half an hour of history, then
// live traffic and heartbeats. It waits for the server to listen, and returns
// nil when ctx ends, or the error of the first call that fails. A receiver that
// is turned off is no failure: its data is left out.
func Run(ctx context.Context, conn grpc.ClientConnInterface, clock clockwork.Clock, log *slog.Logger) error {
	err := run(ctx, newSender(conn, log), clock, log)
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
	for ago := history - historyStride; ago >= 0; ago -= historyStride {
		past := traffic.Report(start.Add(-ago))
		// The server times these by their arrival, so they can have no history.
		past.PageViews, past.BrowserErrors = nil, nil
		if err := s.report(ctx, past); err != nil {
			return err
		}
	}
	log.Info("the demo shop is open", "instances", len(instances), "history", history)

	reports := clock.NewTicker(reportInterval)
	defer reports.Stop()
	heartbeats := clock.NewTicker(heartbeatInterval)
	defer heartbeats.Stop()
	var err error
	for err == nil {
		select {
		case <-reports.Chan():
			err = s.report(ctx, traffic.Report(clock.Now()))
		case <-heartbeats.Chan():
			err = s.keepAlive(ctx, instances)
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}
