package core

import (
	"context"
	"errors"
	"time"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/storage"
)

// installPatience is how long start-up waits for a remote store, which is enough to create an index or hear of a wrong password.
const installPatience = 5 * time.Second

var errNotInstalled = errors.New("the database has not been reached since the server started; what agents send waits in the journal")

// Installed is nil once the stores and the calendar may be used. Until then a remote store is still away.
func (c *Core) Installed() error {
	if !c.installed.Load() {
		return errNotInstalled
	}
	return nil
}

// tryInstall fails unless the store is ready, or only away. Agents never resend, so intake must not wait for it.
func (c *Core) tryInstall(ctx context.Context) error {
	limited, cancel := context.WithTimeout(ctx, installPatience)
	defer cancel()
	err := c.install(limited)
	if ctx.Err() == nil && (errors.Is(err, storage.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded)) {
		c.Log.Warn("starting without the database; what agents send waits in the journal", "error", err)
		return nil
	}
	return err
}

// install prepares the store for all registered streams, and takes its time zone.
func (c *Core) install(ctx context.Context) error {
	if c.installed.Load() {
		return nil
	}
	models, err := c.Streams.Models()
	if err != nil {
		return err
	}
	if err := c.Backend.Ensure(ctx, models...); err != nil {
		return err
	}
	own := *c.Calendar
	zone, err := settleZone(ctx, c.Backend, c.installation.Model, own.Zone)
	if err != nil {
		return err
	}
	c.Calendar.Zone = zone
	if now := c.Clock.Now().UnixMilli(); own.Floor(calendar.Day, now) != c.Calendar.Floor(calendar.Day, now) {
		c.Log.Warn("the store keeps the time zone of its first start, which is not this process's", "store", zone, "process", own.Zone)
	}
	c.installed.Store(true)
	return nil
}
