package storage

import (
	"context"
	"errors"
	"iter"
)

// ErrUnavailable is the cause when a remote store is away or overloaded, which passes by itself.
var ErrUnavailable = errors.New("the database is unavailable")

// Backend stores rows. All methods are safe for concurrent use.
//
// A write that returns nil is durable and visible. One that returns an error may have
// been applied to any of its rows. A backend keeps no reference to what it was given once
// a call returns, and the caller may keep, but not modify, the rows that it reads.
type Backend interface {
	// Ensure prepares the backend for the models. It may be called again, with the same models or others.
	Ensure(ctx context.Context, models ...*Model) error

	// Append adds records, which come in rising order of Seq. A record whose origin and Seq
	// were appended to the model before adds nothing, however the batches were cut, so a failed
	// call is safe to repeat. An origin's batches are appended one after another and in order,
	// which lets a backend remember only the highest Seq.
	Append(ctx context.Context, m *Model, origin uint64, records []Record) error

	// Update changes rows of a Series or Entities model, each one atomically. The IDs are distinct.
	Update(ctx context.Context, m *Model, ids []ID, change Change) error

	// Get returns the rows of a Series or Entities model, in the order of ids, with nil for each missing one.
	Get(ctx context.Context, m *Model, ids []ID) ([]*Row, error)

	// Scan yields every selected row, however many there are, or ends with an error.
	// It reads lazily: a caller that stops early does not pay for the rest.
	Scan(ctx context.Context, m *Model, q Query) iter.Seq2[Row, error]

	// Delete removes rows of a Series or Entities model. Missing ones are no error.
	Delete(ctx context.Context, m *Model, ids []ID) error

	// Expire removes the rows whose Time is before the given one, and frees their space.
	// A backend that drops whole partitions may keep Series and Records rows up to a day longer.
	Expire(ctx context.Context, m *Model, before int64) error

	// Close releases the backend. No other call may be running.
	Close() error
}

// Change returns the new content of row ids[i] given the stored one, which is nil if there is none.
// It returns nil to leave the row as it is. It must not keep or modify stored, and may be called
// again for the same row after a conflict with another writer, but never concurrently within one Update.
// The backend is done with the returned row before the next call.
type Change func(i int, stored *Row) (*Row, error)

// Collect gathers the rows of a scan.
func Collect(scan iter.Seq2[Row, error]) ([]Row, error) {
	var rows []Row
	for row, err := range scan {
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}
