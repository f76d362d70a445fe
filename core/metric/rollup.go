package metric

import (
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// rollUps derives the deltas of a scope's hour and day rows from those of its minutes.
func (s *Store) rollUps(scope entity.Scope) func([]storage.Row) []stream.Deltas {
	return func(rows []storage.Row) (derived []stream.Deltas) {
		for _, step := range s.steps[1:] {
			rows = s.rollUp(rows, step)
			derived = append(derived, stream.Deltas{Table: s.tables[tableID{scope, step}].Name, Rows: rows})
		}
		return derived
	}
}

// rollUp gives one delta for each entity and bucket of the step.
func (s *Store) rollUp(rows []storage.Row, step calendar.Step) []storage.Row {
	deltas := make([]storage.Row, 0, len(rows))
	places := make(map[storage.ID]int, len(rows))
	buckets := map[int64]int64{}
	for _, row := range rows {
		bucket, known := buckets[row.Time]
		if !known {
			bucket = s.calendar.Floor(step, row.Time)
			buckets[row.Time] = bucket
		}
		row.Time = bucket
		id := storage.ID{Time: bucket, Key: row.Key}
		if at, seen := places[id]; seen {
			first := &deltas[at]
			// States that L1 has encoded always merge.
			first.Body, _ = s.mergeFields(make([]byte, 0, len(first.Body)+len(row.Body)), first.Body, row.Body)
			first.Values = mergeValues(first.Values, row.Values)
		} else {
			places[id] = len(deltas)
			deltas = append(deltas, row)
		}
	}
	return deltas
}
