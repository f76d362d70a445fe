// Package core is the provider that every other one builds on: the ports, the journal,
// the streams from analysis to storage, and the stores that queries read.
package core

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/browser"
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/component"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/event"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/server"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Host is what a node takes from its process.
type Host struct {
	Config *config.Config
	Clock  clockwork.Clock
	// Zone becomes the store's time zone if it has none yet.
	Zone *time.Location
	Log  *slog.Logger
}

// Core holds the services of one node. Other providers take them in their constructors.
type Core struct {
	Config   *config.Config
	Settings Settings
	Sharing  server.SharingConfig
	Clock    clockwork.Clock
	// Calendar has the store's zone once Installed says so.
	Calendar  *calendar.Calendar
	Log       *slog.Logger
	Telemetry *prometheus.Registry
	Drops     *drop.Counter

	// The way in.
	Servers    *server.Servers
	Journal    *journal.Journal
	Streams    *stream.Registry
	Names      *naming.Names
	Rules      *oal.Plan
	Dispatcher *oal.Dispatcher

	// The data.
	Backend       storage.Backend
	Metrics       *metric.Store
	Inventory     *inventory.Store
	Traces        *trace.Store
	Slow          *record.Store
	Logs          *logs.Store
	Events        *event.Store
	BrowserErrors *browser.Store
	Profiles      *profile.Store
	Components    *component.Catalog

	// EpochLength is how long data gathers before it is stored. It may be changed before the core starts.
	EpochLength time.Duration

	installation *stream.Table
	installed    atomic.Bool
	pipeline     *stream.Pipeline
	stopTimers   context.CancelFunc
	timers       sync.WaitGroup
}

// New reads the core's configuration and joins its parts. The backend must be open by the time the core starts.
// The journal is kept on journalFS, which is a disk unless the backend itself forgets everything at exit.
func New(host Host, backend storage.Backend, journalFS vfs.FS) (*Core, error) {
	c := &Core{
		Config: host.Config, Clock: host.Clock, Calendar: &calendar.Calendar{Zone: host.Zone}, Log: host.Log,
		Telemetry: prometheus.NewRegistry(), Streams: &stream.Registry{}, Backend: backend, installation: newInstallationTable(),
		EpochLength: 2 * time.Second,
	}
	if err := errors.Join(c.Config.Decode("core", &c.Settings), c.Config.Decode("receiver-sharing-server", &c.Sharing)); err != nil {
		return nil, err
	}
	c.Drops = drop.NewCounter(c.Log, c.Clock, c.Telemetry)
	c.Journal = journal.New(journal.Options{
		FS: journalFS, Path: c.Settings.JournalPath, MaxSize: int64(c.Settings.JournalMaxSizeMiB) << 20, Clock: c.Clock, Log: c.Log,
	})
	for _, build := range []func() error{c.newServers, c.newStores, c.bindRules} {
		if err := build(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Core) newServers() (err error) {
	c.Servers, err = server.New(c.Settings.Server, c.Sharing, server.Options{
		Logger: c.Log, StateDir: c.Settings.JournalPath,
		Refused: func(reason, sender string) { c.Drops.Count(drop.Cause{Stage: "intake", Reason: reason}, sender) },
	})
	return err
}

func (c *Core) newStores() error {
	rollUps, err := c.Settings.rollUps()
	if err != nil {
		return err
	}
	c.Metrics = metric.New(c.Streams, c.Backend, c.Calendar, rollUps)
	c.Inventory = inventory.New(c.Streams, c.Backend, c.Calendar, c.Clock, c.Settings.Inventory)
	c.Traces = trace.New(c.Streams, c.Backend)
	c.Slow = record.New(c.Streams, c.Backend)
	c.Logs = logs.New(c.Streams, c.Backend)
	c.Events = event.New(c.Streams, c.Backend)
	c.BrowserErrors = browser.New(c.Streams, c.Backend)
	c.Profiles = profile.New(c.Streams, c.Backend)
	if c.Components, err = component.Load(c.Config); err != nil {
		return err
	}
	c.Names, err = naming.Load(c.Settings.Naming, c.Config)
	c.Streams.AddRestorer(func(ctx context.Context) error {
		return c.Inventory.EachEndpoint(ctx, func(e entity.Entity, first, last int64) { c.Names.Establish(e.Service.Name, e.Name, first, last) })
	})
	return err
}
