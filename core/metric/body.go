package metric

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/agg"
)

// A stored row's body is a version, its marks and its fields. A delta's is only fields.
const bodyVersion = 1

var errMalformed = errors.New("malformed metric row")

// marks hold, for each origin, the newest epoch that was merged into a row.
type marks []byte

const markSize = 16

func (m marks) has(epoch stream.Epoch) bool {
	for mark := range slices.Chunk(m, markSize) {
		if binary.LittleEndian.Uint64(mark) == epoch.Origin {
			return binary.LittleEndian.Uint64(mark[8:]) >= epoch.Number
		}
	}
	return false
}

// beginBody appends the version, and the marks with the epoch's in place of its origin's last.
func beginBody(body []byte, held marks, epoch stream.Epoch) []byte {
	updated := make([]byte, 0, 4*markSize)
	for mark := range slices.Chunk(held, markSize) {
		if binary.LittleEndian.Uint64(mark) != epoch.Origin {
			updated = append(updated, mark...)
		}
	}
	updated = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(updated, epoch.Origin), epoch.Number)
	return protowire.AppendBytes(append(body, bodyVersion), updated)
}

func splitBody(body []byte) (held marks, fields []byte, err error) {
	if len(body) == 0 || body[0] != bodyVersion {
		return nil, nil, fmt.Errorf("%w: it is not of format version %d", errMalformed, bodyVersion)
	}
	held, n := protowire.ConsumeBytes(body[1:])
	if n < 0 || len(held)%markSize != 0 {
		return nil, nil, errMalformed
	}
	return held, body[1+n:], nil
}

// field is one metric's state. Fields are sorted by name and function, so a rule whose
// function is changed starts afresh beside its old state and never merges with it.
type field struct {
	name     []byte
	function agg.Function
	state    []byte
}

func (f field) append(body []byte) []byte {
	return protowire.AppendBytes(append(protowire.AppendBytes(body, f.name), byte(f.function)), f.state)
}

func nextField(fields []byte) (f field, rest []byte, err error) {
	name, n := protowire.ConsumeBytes(fields)
	if n < 0 || n == len(fields) {
		return field{}, nil, errMalformed
	}
	state, m := protowire.ConsumeBytes(fields[n+1:])
	if m < 0 {
		return field{}, nil, errMalformed
	}
	return field{name, agg.Function(fields[n]), state}, fields[n+1+m:], nil
}

// findState returns a metric's encoded state in a stored row, or false if it had no sample.
func findState(body []byte, m agg.Metric) ([]byte, bool, error) {
	_, fields, err := splitBody(body)
	for err == nil && len(fields) > 0 {
		var f field
		if f, fields, err = nextField(fields); f.function == m.Function && string(f.name) == m.Name {
			return f.state, true, nil
		}
	}
	return nil, false, err
}
