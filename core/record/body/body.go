// Package body encodes the bodies of rows that change too seldom to need a format of their own.
package body

import (
	"encoding/json"
	"fmt"

	"github.com/windhover-apm/windhover/storage"
)

const version = 1

// Encode returns a version byte followed by the content as JSON. The content is plain data: text, integers, structs and lists.
func Encode(content any) []byte {
	encoded, err := json.Marshal(content)
	if err != nil {
		panic(err) // only a type can be at fault, never a value
	}
	return append([]byte{version}, encoded...)
}

// Decode returns the content of a row's body, which is zero if the row is nil or has none.
func Decode[T any](row *storage.Row) (content T, err error) {
	switch {
	case row == nil || len(row.Body) == 0:
	case row.Body[0] != version:
		err = fmt.Errorf("row %q is of format version %d, not %d", row.Key, row.Body[0], version)
	default:
		if err = json.Unmarshal(row.Body[1:], &content); err != nil {
			err = fmt.Errorf("row %q is malformed: %w", row.Key, err)
		}
	}
	return content, err
}

// Join returns the lists in the bodies of a stored row, which may be nil, and its delta, one after the other.
func Join[T any](stored, delta *storage.Row) ([]T, error) {
	held, err := Decode[[]T](stored)
	if err != nil {
		return nil, err
	}
	added, err := Decode[[]T](delta)
	return append(held, added...), err
}
