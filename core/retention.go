package core

import (
	"context"
	"time"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
)

// keepData deletes expired rows now and then once a period, until the context ends.
func (c *Core) keepData(ctx context.Context) {
	ticker := c.Clock.NewTicker(time.Duration(c.Settings.DataKeeperExecutePeriod) * time.Minute)
	defer ticker.Stop()
	for {
		c.expire(ctx)
		select {
		case <-ticker.Chan():
		case <-ctx.Done():
			return
		}
	}
}

func (c *Core) expire(ctx context.Context) {
	if c.Installed() != nil {
		return
	}
	ago := func(age time.Duration) int64 { return c.Clock.Now().Add(-age).UnixMilli() }
	cutoffs := map[stream.Retention]int64{
		stream.KeepAsRecords: ago(c.Settings.RecordTTL()),
		// A day's rows go together, once the last of them has expired.
		stream.KeepAsMetrics: c.Calendar.Floor(calendar.Day, ago(c.Settings.MetricsTTL())),
	}
	for _, table := range c.Streams.Tables() {
		if before := cutoffs[table.Retention]; before > 0 {
			if err := c.Backend.Expire(ctx, table.Model, before); err != nil && ctx.Err() == nil {
				c.Log.Error("cannot delete expired data", "table", table.Name, "error", err)
			}
		}
	}
}
