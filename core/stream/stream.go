// Package stream carries journal entries through analysis into storage, exactly once.
//
// One goroutine reads the journal and hands each entry to its handler, which feeds streams.
// Records go straight to storage under their journal position, so storing one twice adds nothing.
// Every other stream gathers deltas (L1) until the epoch closes. The deltas are then sealed on disk
// and only afterwards merged into their rows (L2). After a crash the sealed deltas are sent again,
// never computed again, because analysis depends on state that may have changed.
package stream

import (
	"context"
	"math"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/storage"
)

// Epoch names one sealed stretch of analysis. An origin's epochs are numbered from 1 and stored in order.
type Epoch struct{ Origin, Number uint64 }

// ImportEpoch stands for an import, whose deltas are whole rows as another store held them.
// Related says that the two stores are one, or that an import has linked them before.
func ImportEpoch(related bool) Epoch {
	if related {
		return Epoch{Origin: 1, Number: math.MaxUint64}
	}
	return Epoch{Number: math.MaxUint64}
}

// IsImport reports whether the epoch is an ImportEpoch.
func (e Epoch) IsImport() bool { return e.Number == math.MaxUint64 }

// Retention says which setting bounds the age of a table's rows.
type Retention uint8

// The kinds of retention.
const (
	KeepForever Retention = iota
	KeepAsRecords
	KeepAsMetrics
)

// Table is a stored model with what the core must know to maintain it.
type Table struct {
	*storage.Model
	Retention Retention
	// Merge applies a delta to the stored row, which is nil if there is none, and returns nil if nothing changes.
	// The same delta may come again, and deltas of different origins in any order: the outcome must be the same.
	// In an ImportEpoch the delta is a whole row, and an error refuses the import.
	// It modifies neither row, and is safe for concurrent use. Only tables that take deltas have it.
	Merge func(stored *storage.Row, delta storage.Row, epoch Epoch) (*storage.Row, error)
	// Derive, if set, gives the deltas of other tables that follow from an epoch's deltas to this one, such as roll-ups.
	// They are neither sealed nor routed, so it must depend on nothing but its argument, and keep each row's key.
	Derive func([]storage.Row) []Deltas
}

// DeltaBytes is the size of a usual delta. A stream of much larger ones counts each so many bytes as one.
const DeltaBytes = 256

// Stream gathers the deltas of an epoch. Len and Drain are called on the analysis goroutine.
type Stream interface {
	// Tables lists where the deltas go.
	Tables() []*Table
	// Len is about the number of deltas that Drain would give; an epoch closes early when there are many.
	Len() int
	// Drain hands over at most one delta for each stored row, and forgets them.
	Drain(emit func(*Table, storage.Row))
}

// Handler analyses one entry on the analysis goroutine. It never reads the clock, and counts what it drops.
type Handler func(*journal.Entry)

// Refresher loads state that analysis keeps in memory, such as address aliases, from storage.
// Such state changes through deltas like any other data, so seals cover it too.
// It runs on the analysis goroutine: once before any entry, when all sealed deltas are stored,
// and then at intervals between epochs, when this node's latest deltas may not be stored yet.
type Refresher func(ctx context.Context) error

// Deltas are an epoch's changes to one table.
type Deltas struct {
	Table string
	Rows  []storage.Row
}

// Router takes sealed deltas to whoever merges them: this node's Aggregator, or in a cluster each row's owner.
type Router interface {
	// Deliver returns nil once every delta is durable in its row. It may be repeated.
	Deliver(ctx context.Context, epoch Epoch, deltas []Deltas) error
}
