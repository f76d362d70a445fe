// Package archive moves all of a store's tables to a folder and back, whatever the backend and the tables.
// docs/backup.md has the format, and the rules by which an import adds nothing twice.
package archive

import (
	"context"
	"iter"
	"slices"
	"time"
)

// Store is one end of a transfer: a backend in this process, or a running server.
type Store interface {
	// Describe says what the store is.
	Describe(ctx context.Context) (Description, error)
	// Pieces yields a table's rows from a time on. The last piece, which may have no rows, is Final.
	Pieces(ctx context.Context, table string, from int64) iter.Seq2[Piece, error]
	// Check says why a piece's keyed rows could not be loaded exactly, and writes nothing.
	// Related tells whether the piece's store and this one have a lineage in common.
	Check(ctx context.Context, data []byte, related bool) error
	// Load adds what the store lacks of a piece, and returns the number of rows that changed. It may be repeated.
	Load(ctx context.Context, data []byte) (int, error)
}

// Description is what a transfer must know of a store.
type Description struct {
	// Lineage has a random name for this store, and those of all stores that were imported into it.
	Lineage []string `json:"lineage"`
	Zone    Zone     `json:"zone"`
	Tables  []Table  `json:"tables"`
}

// Table is the shape of a table.
type Table struct {
	Name    string   `json:"name"`
	Records bool     `json:"records,omitempty"`
	Columns []string `json:"columns,omitempty"`
	// Expiry is the time before which the store deletes rows, or 0.
	Expiry int64 `json:"expiry,omitempty"`
}

func (d Description) table(name string) (Table, bool) {
	i := slices.IndexFunc(d.Tables, func(t Table) bool { return t.Name == name })
	if i < 0 {
		return Table{}, false
	}
	return d.Tables[i], true
}

func (d Description) isRelatedTo(other Description) bool {
	return slices.ContainsFunc(d.Lineage, func(name string) bool { return slices.Contains(other.Lineage, name) })
}

// Zone is the time zone that cuts a store's hours and days.
type Zone struct {
	Name string `json:"name"`
	// Offsets, in seconds on 1 January and 1 July 2025, tell apart zones that are named only by a host's file.
	Offsets [2]int `json:"offsets"`
}

func zoneOf(location *time.Location) Zone {
	zone := Zone{Name: location.String()}
	for i, month := range []time.Month{time.January, time.July} {
		_, zone.Offsets[i] = time.Date(2025, month, 1, 0, 0, 0, 0, location).Zone()
	}
	return zone
}

// cutsLike reports whether two zones have shown the same time for the past ten years, as UTC and Etc/UTC have.
func (z Zone) cutsLike(other Zone, now time.Time) bool {
	a, errA := time.LoadLocation(z.Name)
	b, errB := time.LoadLocation(other.Name)
	if errA != nil || errB != nil {
		return z == other
	}
	for t := now.AddDate(-10, 0, 0); t.Before(now); t = t.Add(time.Hour) {
		_, offsetA := t.In(a).Zone()
		if _, offsetB := t.In(b).Zone(); offsetA != offsetB {
			return false
		}
	}
	return true
}

// Progress hears how far a stage has come, and how many rows that is.
type Progress func(stage string, done, total, rows int64)
