package stream

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	firstRetry = 50 * time.Millisecond
	lastRetry  = 5 * time.Second
)

// step is a piece of I/O that is safe to repeat.
type step func(ctx context.Context) error

// writer runs steps strictly in order, each until it succeeds. That order is the protocol:
// records come before the seal that releases their entries, and an epoch is stored before the next is sealed.
// Analysis waits while the writer is busy, so an outage fills the journal and not the memory.
type writer struct {
	log     *slog.Logger
	steps   chan []step
	failing atomic.Pointer[error]
}

func newWriter(log *slog.Logger) *writer { return &writer{log: log, steps: make(chan []step)} }

func (w *writer) submit(ctx context.Context, steps ...step) {
	select {
	case w.steps <- steps:
	case <-ctx.Done():
	}
}

func (w *writer) run(ctx context.Context) {
	for {
		select {
		case steps := <-w.steps:
			for _, s := range steps {
				if !w.persist(ctx, s) {
					return
				}
			}
		case <-ctx.Done():
			return
		}
	}
}

// persist repeats a step until it succeeds, and reports false if the context ended first.
// Its pauses are in real time: they spare a struggling store, and no result depends on them.
func (w *writer) persist(ctx context.Context, s step) bool {
	for pause := firstRetry; ctx.Err() == nil; pause = min(2*pause, lastRetry) {
		err := s(ctx)
		if err == nil {
			if pause > firstRetry {
				w.failing.Store(nil)
				w.log.Info("storing works again")
			}
			return true
		}
		if ctx.Err() == nil {
			w.failing.Store(&err)
			w.log.Error("cannot store; data waits in the journal", "error", err.Error(), "retry_in", pause)
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
	return false
}

func (w *writer) failure() error {
	if err := w.failing.Load(); err != nil {
		return fmt.Errorf("cannot store: %w", *err)
	}
	return nil
}
