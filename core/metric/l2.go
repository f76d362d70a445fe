package metric

import (
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// mergeDelta adds an epoch's delta to a stored row, unless the row's marks show that it has it.
func mergeDelta(stored *storage.Row, delta storage.Row, epoch stream.Epoch) (*storage.Row, error) {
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
	body, err := mergeFields(beginBody(body, held, epoch), fields, delta.Body)
	delta.Body = body
	return &delta, err
}

// mergeValues keeps the first layer that a row was given; its other column follows from its key.
func mergeValues(first, second []storage.Value) []storage.Value {
	if first[layerColumn].Int == int64(entity.LayerUndefined) {
		return second
	}
	return first
}
