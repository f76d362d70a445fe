package embedded

import (
	"fmt"
	"slices"

	"github.com/cockroachdb/pebble/v2"

	"github.com/windhover-apm/windhover/storage"
)

// schema is a model with every column that it has ever had, in the order in which they first
// appeared. A column's position there is its slot, and stored data names columns by slot.
type schema struct{ storage.Model }

// storedSchema is the part of a schema that is kept in the catalog.
type storedSchema struct {
	Kind    storage.Kind
	Columns []storage.Column
}

// extendSchemas gives new columns their slots, durably.
func extendSchemas(db *pebble.DB, models []*storage.Model) ([]*schema, error) {
	batch := db.NewIndexedBatch()
	schemas := make([]*schema, len(models))
	for i, m := range models {
		if err := m.Validate(); err != nil {
			return nil, err
		}
		key, stored := schemaKeys.prefix(m.Name), storedSchema{Kind: m.Kind}
		if err := getJSON(batch, key, &stored); err != nil {
			return nil, err
		}
		if stored.Kind != m.Kind {
			return nil, fmt.Errorf("model %s is stored as another kind", m.Name)
		}
		s := &schema{*m}
		s.Columns = stored.Columns
		for _, c := range m.Columns {
			if slot := s.Column(c.Name); slot < 0 {
				s.Columns = append(s.Columns, c)
			} else if s.Columns[slot].Type != c.Type {
				return nil, fmt.Errorf("model %s: column %s is stored with another type", m.Name, c.Name)
			}
		}
		if err := setJSON(batch, key, storedSchema{s.Kind, s.Columns}); err != nil {
			return nil, err
		}
		schemas[i] = s
	}
	return schemas, batch.Commit(pebble.Sync)
}

// binding maps the columns of a caller's model to the slots of its schema.
type binding struct {
	*storage.Model
	schema    *schema
	slots     []int // by position in the model
	positions []int // by slot, -1 for a column that the model lacks
}

func (s *schema) bind(m *storage.Model) (binding, error) {
	b := binding{Model: m, schema: s, slots: make([]int, len(m.Columns)), positions: slices.Repeat([]int{-1}, len(s.Columns))}
	for i, c := range m.Columns {
		slot := s.Column(c.Name)
		if slot < 0 {
			return binding{}, fmt.Errorf("%s with column %s: %w", m.Name, c.Name, storage.ErrUnknownModel)
		}
		b.slots[i], b.positions[slot] = slot, i
	}
	return b, nil
}

func (b *binding) value(row *storage.Row, slot int) storage.Value {
	if i := b.positions[slot]; i >= 0 {
		return row.Values[i]
	}
	return storage.Value{}
}
