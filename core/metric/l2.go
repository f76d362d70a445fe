package metric

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// mergeDelta adds an epoch's delta to a stored row, unless the row's marks show that it has it.
func (s *Store) mergeDelta(stored *storage.Row, delta storage.Row, epoch stream.Epoch) (*storage.Row, error) {
	if epoch.IsImport() && stored == nil {
		return &delta, nil
	} else if epoch.IsImport() {
		return s.joinRows(*stored, delta, epoch == stream.ImportEpoch(true))
	}
	var held marks
	var fields []byte
	if stored != nil {
		var err error
		if held, fields, err = splitBody(stored.Body); err != nil {
			return nil, err
		}
		if held.has(epoch) {
			return nil, nil
		}
		delta.Values = mergeValues(stored.Values, delta.Values)
	}
	body := make([]byte, 0, 2*markSize+len(held)+len(fields)+len(delta.Body))
	body, err := s.mergeFields(beginBody(body, held, epoch), fields, delta.Body)
	delta.Body = body
	return &delta, err
}

var errOverlap = errors.New("the store and the archive both count some of the same data and each has more, so they cannot be added up exactly")

// joinRows unites two whole rows. By their marks, one holds all of the other, or they have nothing in common.
func (s *Store) joinRows(stored, imported storage.Row, related bool) (*storage.Row, error) {
	held, fields, errHeld := splitBody(stored.Body)
	brought, added, errBrought := splitBody(imported.Body)
	if err := cmp.Or(errHeld, errBrought); err != nil {
		return nil, err
	}
	shared, holdsAll := held.compare(brought)
	_, bringsAll := brought.compare(held)
	switch {
	case !shared:
		body, err := s.mergeFields(protowire.AppendBytes([]byte{bodyVersion}, slices.Concat(held, brought)), fields, added)
		stored.Values, stored.Body = mergeValues(imported.Values, stored.Values), body
		return &stored, err
	case !related:
		// The origin came with a journal's last seal, so its mark here stands for one epoch and not for all before it.
		return nil, errors.New("the store has the last seconds of the archive's data, from the journal of a server that was not stopped cleanly")
	case holdsAll:
		return nil, nil
	case bringsAll:
		return &imported, nil
	default:
		return nil, errOverlap
	}
}

// compare reports whether the marks have any of the other's origins, and whether they have all its epochs.
func (m marks) compare(other marks) (some, all bool) {
	all = true
	for mark := range slices.Chunk(other, markSize) {
		epoch := stream.Epoch{Origin: binary.LittleEndian.Uint64(mark), Number: binary.LittleEndian.Uint64(mark[8:])}
		some, all = some || m.has(stream.Epoch{Origin: epoch.Origin}), all && m.has(epoch)
	}
	return some, all
}

// mergeValues keeps the first layer that a row was given; its other column follows from its key.
func mergeValues(first, second []storage.Value) []storage.Value {
	if first[layerColumn].Int == int64(entity.LayerUndefined) {
		return second
	}
	return first
}

// mergeFields appends the union of two lists of fields, merging the states that both have.
func (s *Store) mergeFields(body, a, b []byte) ([]byte, error) {
	m, reused := s.mergers.Get().(*merger)
	if !reused {
		m = new(merger)
	}
	defer s.mergers.Put(m)
	for len(a) > 0 && len(b) > 0 {
		x, afterX, errX := nextField(a)
		y, afterY, errY := nextField(b)
		if errX != nil || errY != nil {
			return nil, errMalformed
		}
		switch order := cmp.Or(bytes.Compare(x.name, y.name), cmp.Compare(x.function, y.function)); {
		case order < 0:
			a = afterX
		case order > 0:
			x, b = y, afterY
		default:
			if err := m.merge(x.function, x.state, y.state); err != nil {
				return nil, fmt.Errorf("%s: %w", x.name, err)
			}
			x.state, a, b = m.encoded, afterX, afterY
		}
		body = x.append(body)
	}
	return append(append(body, a...), b...), nil
}

// merger merges encoded states without allocating.
type merger struct {
	states  [math.MaxUint8 + 1]agg.State
	encoded []byte
}

func (m *merger) merge(function agg.Function, a, b []byte) error {
	if m.states[function] == nil {
		m.states[function] = function.New()
	}
	state := m.states[function]
	if state == nil {
		return fmt.Errorf("%w: unknown %s", errMalformed, function)
	}
	state.Reset()
	err := errors.Join(state.Merge(a), state.Merge(b))
	m.encoded = state.Encode(m.encoded[:0])
	return err
}
