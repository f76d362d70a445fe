// Package streamtest runs a real pipeline on the memory backend and a fake clock, for the tests of its users.
package streamtest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

// Node is what a test registers its streams with. Its exported parts may be replaced before they are used.
type Node struct {
	Registry *stream.Registry
	Backend  storage.Backend
	Calendar *calendar.Calendar
	Clock    *clockwork.FakeClock
	Journal  *journal.Journal
	Drops    *drop.Counter
	Metrics  *prometheus.Registry

	t        testing.TB
	pipeline *stream.Pipeline
	actions  chan func()
}

// action is the journal format of the entries that Analyse makes.
const action journal.Format = 255

// Now is where a test's clock starts.
func Now() time.Time { return time.Date(2026, time.January, 15, 10, 30, 0, 0, time.UTC) }

// New returns a node whose clock stands at Now.
func New(t testing.TB) *Node {
	log := slog.New(slog.DiscardHandler)
	clock := clockwork.NewFakeClockAt(Now())
	metrics := prometheus.NewRegistry()
	n := &Node{
		Registry: &stream.Registry{}, Backend: memory.New(), Calendar: &calendar.Calendar{Zone: time.UTC}, Clock: clock,
		Journal: journal.New(journal.Options{FS: vfs.NewMem(), Path: "journal", MaxSize: 1 << 30, Clock: clock, Log: log}),
		Drops:   drop.NewCounter(log, clock, metrics), Metrics: metrics, t: t, actions: make(chan func(), 1),
	}
	n.Registry.Handle(action, func(*journal.Entry) { (<-n.actions)() })
	return n
}

// Start runs the pipeline, with what has been registered, until the test ends.
func (n *Node) Start() {
	models, err := n.Registry.Models()
	require.NoError(n.t, err)
	require.NoError(n.t, n.Backend.Ensure(n.t.Context(), models...))
	seal, err := n.Journal.Open()
	require.NoError(n.t, err)
	n.pipeline, err = stream.Start(stream.Options{
		Registry: n.Registry, Journal: n.Journal, Backend: n.Backend,
		Router:      &stream.Aggregator{Registry: n.Registry, Backend: n.Backend, Drops: n.Drops},
		EpochLength: 2 * time.Second, RefreshInterval: 10 * time.Second,
		Clock: n.Clock, Drops: n.Drops, Log: slog.New(slog.DiscardHandler),
	}, seal)
	require.NoError(n.t, err)
	n.t.Cleanup(func() {
		n.pipeline.Stop(n.t.Context()) // which has ended, so nothing more is stored
		require.NoError(n.t, n.Journal.Close())
	})
}

// Send journals the entries and waits until their results are stored.
func (n *Node) Send(entries ...journal.Entry) {
	var receipt journal.Receipt
	for _, entry := range entries {
		var err error
		receipt, err = n.Journal.Append(n.t.Context(), entry)
		require.NoError(n.t, err)
	}
	require.NoError(n.t, receipt.Wait(n.t.Context()))
	require.NoError(n.t, n.pipeline.Flush(n.t.Context()))
}

// Analyse runs feed on the analysis goroutine, as an epoch of its own, and waits until its results are stored.
func (n *Node) Analyse(feed func()) {
	n.actions <- feed
	n.Send(journal.Entry{Format: action, Payload: make([]byte, 1<<16)}) // room for the numbers of its records
}

// Dropped is the number of items dropped for a reason, at any stage and from any sender.
func (n *Node) Dropped(reason string) int { return Dropped(n.t, n.Metrics, reason) }

// Dropped adds up the drops that self-metrics show for a reason.
func Dropped(t testing.TB, metrics prometheus.Gatherer, reason string) (count int) {
	families, err := metrics.Gather()
	require.NoError(t, err)
	for _, family := range families {
		for _, series := range family.GetMetric() {
			for _, label := range series.GetLabel() {
				if label.GetName() == "reason" && label.GetValue() == reason {
					count += int(series.GetCounter().GetValue())
				}
			}
		}
	}
	return count
}
