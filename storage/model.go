// Package storage is the contract between the server and its backends.
//
// A backend knows models, rows and predicates. It has never heard of a trace or
// a metric, so a new kind of data changes no backend and each query is written once.
package storage

import "slices"

// Kind says how the rows of a model are identified and written.
type Kind uint8

const (
	// Records are immutable and written with Append. Many may share a Key.
	Records Kind = iota + 1
	// Series have one row per Time and Key, written with Update.
	Series
	// Entities have one row per Key, written with Update. Time may change, and says when the row was last of use.
	Entities
)

// Type is the type of a column.
type Type uint8

// The column types.
const (
	Int Type = iota + 1
	Text
)

// Column is a value that queries can filter and order by.
type Column struct {
	// Name is lower-case letters, digits and underscores, and none of "time", "key", "seq", "body" and "terms".
	Name string
	Type Type
	// Unique hints that values rarely repeat, so that a dictionary would not help.
	Unique bool
}

// Model describes one kind of stored data. It does not change after Ensure.
// A later release may add columns, which older rows read as zero.
type Model struct {
	// Name is lower-case letters, digits and underscores.
	Name    string
	Kind    Kind
	Columns []Column
	// ClusterBy hints that records with equal values in these text columns are alike
	// and are searched together, most significant first.
	ClusterBy []string
	// Family names models of one kind that are always expired together, so that a backend may keep them
	// in the same partitions. It is written like Name. A model without one is alone.
	Family string
	// Bundle, if set, hints that Series rows of one time whose keys give the same text are few enough to be
	// read and written together. A backend may find rows by it, so what it gives for a key never changes.
	Bundle func(key string) string
	// Terms, if set, lists the searchable pairs of a record's body. They are derived
	// rather than stored so that no backend has to keep them twice. It is safe for
	// concurrent use, may repeat a pair, and the strings may alias the body.
	Terms func(body []byte, yield func(Term))
}

// Column returns the position of the named column in Row.Values, or -1.
func (m *Model) Column(name string) int {
	return slices.IndexFunc(m.Columns, func(c Column) bool { return c.Name == name })
}

// Term is a searchable pair, such as a span's tag. Both halves match exactly, whatever their length.
type Term struct{ Key, Value string }

// Value is the content of one column; only the field of the column's type is used.
type Value struct {
	Int  int64
	Text string
}

// Row is one stored item. Key and text values are valid UTF-8 of any length.
type Row struct {
	// Time is in milliseconds since the Unix epoch, and not negative.
	Time int64
	Key  string
	// Values has one element for each column of the model.
	Values []Value
	// Body is opaque to the backend, but for Model.Terms.
	Body []byte
}

// ID names a row of a Series model by both fields, and of an Entities model by Key alone.
type ID struct {
	Time int64
	Key  string
}

// Record is a row of a Records model on its way into a backend.
type Record struct {
	Row
	// Seq is positive, and with the origin given to Append identifies the record.
	Seq uint64
}
