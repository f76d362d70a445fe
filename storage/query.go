package storage

// Query selects rows of one model. Its conditions all hold at once; the zero Query selects every row.
type Query struct {
	// From and To bound Row.Time: From is included, To is not. A zero To is no bound.
	From, To int64
	// Key, unless empty, must equal the row's key.
	Key string
	// KeyPrefix must start the row's key. It does not apply to Records.
	KeyPrefix string
	Where     []Predicate
	// Terms must all be among the record's terms.
	Terms []Term
	// Order is unspecified when nil.
	Order *Order
	// Limit, when positive, ends the scan after that many rows.
	Limit int
	// SkipBody lets the backend leave Row.Body empty.
	SkipBody bool
}

// Op is a comparison. Text columns support only Equal.
type Op uint8

// The comparisons.
const (
	Equal Op = iota + 1
	AtLeast
	AtMost
)

// Predicate compares a column with a value.
type Predicate struct {
	Column string
	Op     Op
	Value  Value
}

// Order sorts rows by an integer column, or by Row.Time when Column is empty.
// Ties come in an order that is the same for every Limit while the data does not change, so that pages join up.
type Order struct {
	Column     string
	Descending bool
}

// TextIs selects rows whose text column has the given value.
func TextIs(column, text string) Predicate {
	return Predicate{Column: column, Op: Equal, Value: Value{Text: text}}
}

// IntIs selects rows whose integer column compares to n as op says.
func IntIs(column string, op Op, n int64) Predicate {
	return Predicate{Column: column, Op: op, Value: Value{Int: n}}
}
