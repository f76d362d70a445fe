package stream

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
)

const (
	// maxBatchBytes bounds the journal blocks that unstored records keep in memory.
	maxBatchBytes = 16 << 20
	// maxDeltas bounds the memory of an epoch, and the size of its seal.
	maxDeltas = 100_000
	// An epoch costs a write for every row, however few samples it has. While analysis is behind, and its
	// data is late anyway, it lets an epoch run for up to this many lengths, so that it catches up.
	maxLengths = 5
)

// analysis is the state of the goroutine that reads the journal.
type analysis struct {
	Options
	writer    *writer
	telemetry telemetry
	// position is where the next block starts, and sealed where the open epoch did.
	position, sealed journal.Position
	epochs           uint64
	// epochEnd fires when the open epoch is due; it is nil while the epoch is empty.
	epochEnd <-chan time.Time
	opened   time.Time
	// batchOrigin wrote the batchBytes of journal that the unstored records come from.
	batchOrigin uint64
	batchBytes  int
	// received is the receipt time of the last entry.
	received  int64
	refreshed time.Time
}

func (a *analysis) run(ctx context.Context, pending seal, flushes <-chan flush) {
	if a.Install != nil && !a.writer.persist(ctx, a.Install) {
		return
	}
	if !a.writer.persist(ctx, a.deliver(pending)) || !a.writer.persist(ctx, a.refresh) {
		return
	}
	backlog := make(chan struct{})
	close(backlog)
	for ctx.Err() == nil {
		found := a.analyseBlock(ctx)
		more, due := a.Journal.Committed(), a.epochEnd
		if found {
			more = backlog
		}
		if found && a.isCatchingUp() {
			due = nil
		}
		select {
		case <-more:
		case <-due:
			a.closeEpoch(ctx)
		case f := <-flushes:
			a.flush(ctx, f)
		case <-ctx.Done():
		}
	}
}

func (a *analysis) isCatchingUp() bool {
	return a.Clock.Since(time.UnixMilli(a.received)) > a.EpochLength && a.Clock.Since(a.opened) < maxLengths*a.EpochLength
}

// analyseBlock analyses the next block, and reports false if there is none yet.
func (a *analysis) analyseBlock(ctx context.Context) (found bool) {
	var block journal.Block
	a.writer.persist(ctx, func(context.Context) (err error) {
		block, found, err = a.Journal.Read(a.position)
		return err
	})
	if !found {
		return false
	}
	if block.Damage != nil {
		a.Drops.Count(drop.Cause{Stage: "journal", Reason: "unreadable"}, "", "error", block.Damage)
	}
	if a.epochEnd == nil {
		a.openEpoch(ctx)
	}
	if block.Origin != a.batchOrigin || a.batchBytes >= maxBatchBytes {
		a.writer.submit(ctx, a.takeRecords()...)
	}
	a.batchOrigin = block.Origin
	var formats [journal.Formats]int
	for entry := range block.Entries() {
		a.analyse(entry)
		formats[entry.Format]++
		a.received = entry.Received
		if a.Registry.recordBytes >= 2*maxBatchBytes { // some entries unpack to many times their size
			a.writer.submit(ctx, a.takeRecords()...)
		}
	}
	a.telemetry.countEntries(&formats)
	a.position, a.batchBytes = block.End, a.batchBytes+block.Size()
	if a.Registry.pendingDeltas() >= maxDeltas {
		a.closeEpoch(ctx)
	}
	return true
}

// analyse survives a handler's panic, since the entry would otherwise be replayed into every restart.
func (a *analysis) analyse(entry *journal.Entry) {
	defer func() {
		if cause := recover(); cause != nil {
			a.Drops.Count(drop.Cause{Stage: "analysis", Reason: "internal_error"}, entry.Sender, "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	handler := a.Registry.handlers[entry.Format]
	if handler == nil {
		a.Drops.Count(drop.Cause{Stage: "analysis", Reason: "receiver_off"}, entry.Sender, "format", entry.Format)
		return
	}
	a.Registry.seq = entry.Seq
	handler(entry)
}

func (a *analysis) openEpoch(ctx context.Context) {
	a.opened, a.epochEnd = a.Clock.Now(), a.Clock.After(a.EpochLength)
	if a.Clock.Since(a.refreshed).Abs() >= a.RefreshInterval {
		if err := a.refresh(ctx); err != nil && ctx.Err() == nil {
			a.Log.Warn("cannot refresh the caches; analysis goes on with what it has", "error", err)
		}
	}
}

func (a *analysis) refresh(ctx context.Context) error {
	a.refreshed = a.Clock.Now()
	for _, refresher := range a.Registry.refreshers {
		if err := refresher(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a *analysis) closeEpoch(ctx context.Context) {
	if a.position == a.sealed {
		return
	}
	a.epochs++
	a.sealed, a.epochEnd = a.position, nil
	s := seal{Epoch: Epoch{a.Journal.Origin(), a.epochs}, Deltas: a.Registry.drain(), Received: a.received}
	end := a.position
	store := func(context.Context) error {
		content, err := s.encode()
		if err != nil {
			return err
		}
		return a.Journal.Seal(journal.Seal{End: end, Content: content})
	}
	a.writer.submit(ctx, append(a.takeRecords(), store, a.deliver(s))...)
}

// flush stores all up to the position, and then empties the seal so that a restart has nothing to repeat.
func (a *analysis) flush(ctx context.Context, f flush) {
	for more := true; more && a.position.Before(f.through); {
		more = a.analyseBlock(ctx)
	}
	a.closeEpoch(ctx)
	released := journal.Seal{End: a.sealed}
	a.writer.submit(ctx,
		func(context.Context) error { return a.Journal.Seal(released) },
		func(context.Context) error { close(f.done); return nil })
}

func (a *analysis) takeRecords() (steps []step) {
	origin := a.batchOrigin
	for _, records := range a.Registry.records {
		if batch := records.take(); len(batch) > 0 {
			steps = append(steps, func(ctx context.Context) error {
				if err := a.Backend.Append(ctx, records.model, origin, batch); err != nil {
					return err
				}
				a.telemetry.rows.WithLabelValues(records.model.Name).Add(float64(len(batch)))
				return nil
			})
		}
	}
	a.batchBytes, a.Registry.recordBytes = 0, 0
	return steps
}

func (a *analysis) deliver(s seal) step {
	return func(ctx context.Context) error {
		if err := a.Router.Deliver(ctx, s.Epoch, s.Deltas); err != nil {
			return err
		}
		for _, d := range s.Deltas {
			a.telemetry.rows.WithLabelValues(d.Table).Add(float64(len(d.Rows)))
		}
		a.telemetry.storedThrough.Set(float64(s.Received) / 1000)
		return nil
	}
}
