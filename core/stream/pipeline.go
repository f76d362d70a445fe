package stream

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/storage"
)

// Options are the parts that a pipeline joins.
type Options struct {
	Registry *Registry
	Journal  *journal.Journal
	Backend  storage.Backend
	Router   Router
	// Install, if set, is repeated until it succeeds before anything else is done with the backend.
	Install func(context.Context) error
	// EpochLength is how long an epoch stays open after its first entry.
	EpochLength time.Duration
	// RefreshInterval is the time between two runs of the refreshers.
	RefreshInterval time.Duration
	Clock           clockwork.Clock
	Drops           *drop.Counter
	Telemetry       prometheus.Registerer
	Log             *slog.Logger
}

// Pipeline runs the analysis goroutine, and the writer that stores its results in order.
type Pipeline struct {
	options Options
	writer  *writer
	flushes chan flush
	stop    context.CancelFunc
	stopped <-chan struct{}
	running sync.WaitGroup
}

// flush asks for everything up to a position to be stored.
type flush struct {
	through journal.Position
	done    chan struct{}
}

var errStopped = errors.New("the pipeline is stopped")

// Start resumes from the journal's last seal.
func Start(options Options, last journal.Seal) (*Pipeline, error) {
	pending, err := decodeSeal(last.Content)
	if err != nil {
		return nil, fmt.Errorf("read the journal's seal: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Pipeline{options: options, writer: newWriter(options.Log), flushes: make(chan flush), stop: stop, stopped: ctx.Done()}
	a := &analysis{Options: options, writer: p.writer, telemetry: newTelemetry(options.Telemetry), position: last.End, sealed: last.End}
	p.running.Go(func() { p.writer.run(ctx) })
	p.running.Go(func() { a.run(ctx, pending, p.flushes) })
	return p, nil
}

// Flush returns once all that was acknowledged before the call is stored.
func (p *Pipeline) Flush(ctx context.Context) error {
	f := flush{p.options.Journal.End(), make(chan struct{})}
	for requests := p.flushes; ; {
		select {
		case requests <- f:
			requests = nil
		case <-f.done:
			return nil
		case <-p.stopped:
			return errStopped
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Failure is why storing is held up, or nil if it is not.
func (p *Pipeline) Failure() error { return p.writer.failure() }

// Stop stores what the journal holds until the context ends. What is left waits there for the next start.
func (p *Pipeline) Stop(ctx context.Context) {
	if err := p.Flush(ctx); err != nil {
		p.options.Log.Warn("stopping with a backlog, which the next start will store", "bytes", p.options.Journal.Backlog())
	}
	p.stop()
	p.running.Wait()
}
