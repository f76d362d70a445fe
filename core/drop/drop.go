// Package drop accounts for data that the server refuses or discards, so that none goes silently.
package drop

import (
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

const (
	// maxSenders bounds the label values; further senders are counted together.
	maxSenders  = 1000
	otherSender = "other"
	logInterval = 10 * time.Second
)

// Cause says where and why something was dropped. Both are short constants in snake case.
type Cause struct{ Stage, Reason string }

// Counter counts drops by cause and sender, and logs each cause at a limited rate. It is safe for concurrent use.
type Counter struct {
	log   *slog.Logger
	clock clockwork.Clock
	total *prometheus.CounterVec

	mu      sync.Mutex
	senders map[string]string
	logged  map[Cause]time.Time
}

// NewCounter registers windhover_dropped_total.
func NewCounter(log *slog.Logger, clock clockwork.Clock, registry prometheus.Registerer) *Counter {
	return &Counter{
		log: log, clock: clock, senders: map[string]string{}, logged: map[Cause]time.Time{},
		total: promauto.With(registry).NewCounterVec(prometheus.CounterOpts{
			Name: "windhover_dropped_total", Help: "Items that were refused or discarded.",
		}, []string{"stage", "reason", "sender"}),
	}
}

// Count records one dropped item. The sender is a host, or empty. The details are key-value pairs for the log.
func (c *Counter) Count(cause Cause, sender string, details ...any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total.WithLabelValues(cause.Stage, cause.Reason, c.label(sender)).Inc()
	if now := c.clock.Now(); now.Sub(c.logged[cause]).Abs() >= logInterval {
		c.logged[cause] = now
		c.log.With("stage", cause.Stage, "reason", cause.Reason, "sender", sender).
			Warn("dropped data; windhover_dropped_total counts every case", details...)
	}
}

func (c *Counter) label(sender string) string {
	label, known := c.senders[sender]
	if known {
		return label
	}
	if len(c.senders) == maxSenders {
		return otherSender
	}
	label = strings.Clone(sender)
	c.senders[label] = label
	return label
}
