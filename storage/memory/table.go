package memory

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/windhover-apm/windhover/storage"
)

// table holds the rows of one model.
type table struct {
	mu      sync.Mutex
	records []*entry
	highest map[uint64]uint64 // Seq by origin
	keyed   map[storage.ID]*entry
}

// entry is a row that never changes, with the model that it was written under.
type entry struct {
	row   storage.Row
	model *storage.Model
}

func newEntry(m *storage.Model, row storage.Row) *entry {
	values := make([]storage.Value, len(row.Values))
	for i, v := range row.Values {
		if m.Columns[i].Type == storage.Text {
			values[i].Text = strings.Clone(v.Text)
		} else {
			values[i].Int = v.Int
		}
	}
	return &entry{model: m, row: storage.Row{Time: row.Time, Key: strings.Clone(row.Key), Values: values, Body: bytes.Clone(row.Body)}}
}

// as returns the row with the columns of m, which may have gained some.
func (e *entry) as(m *storage.Model) *storage.Row {
	if e.model == m {
		return &e.row
	}
	row := e.row
	row.Values = make([]storage.Value, len(m.Columns))
	for i, c := range m.Columns {
		if old := e.model.Column(c.Name); old >= 0 {
			row.Values[i] = e.row.Values[old]
		}
	}
	return &row
}

func identity(m *storage.Model, id storage.ID) storage.ID {
	if m.Kind == storage.Entities {
		id.Time = 0
	}
	return id
}

func (t *table) get(m *storage.Model, id storage.ID) *storage.Row {
	if e := t.keyed[identity(m, id)]; e != nil {
		return e.as(m)
	}
	return nil
}

func (t *table) find(m *storage.Model, q storage.Query) ([]*storage.Row, error) {
	filter, err := storage.NewFilter(m, q)
	if err != nil {
		return nil, err
	}
	var rows []*storage.Row
	consider := func(e *entry) {
		if row := e.as(m); filter.Match(row) {
			rows = append(rows, row)
		}
	}
	for _, e := range t.records {
		consider(e)
	}
	for _, e := range t.keyed {
		consider(e)
	}
	if q.Order != nil {
		slices.SortStableFunc(rows, filter.Compare)
	}
	if q.Limit > 0 {
		rows = rows[:min(q.Limit, len(rows))]
	}
	return rows, nil
}
