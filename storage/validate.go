package storage

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

var validName = regexp.MustCompile(`^[a-z0-9_]+$`)

// ErrUnknownModel is the cause when a model is used before Ensure.
var ErrUnknownModel = errors.New("model was not given to Ensure")

// Validate says what, if anything, is wrong with the model.
func (m *Model) Validate() error {
	if !validName.MatchString(m.Name) {
		return fmt.Errorf("model name %q is not lower-case letters, digits and underscores", m.Name)
	}
	if m.Kind < Records || m.Kind > Entities {
		return fmt.Errorf("model %s has no kind", m.Name)
	}
	for i, c := range m.Columns {
		switch {
		case !validName.MatchString(c.Name) || slices.Contains([]string{"time", "key", "seq", "body", "terms"}, c.Name):
			return fmt.Errorf("model %s: %q cannot name a column", m.Name, c.Name)
		case m.Column(c.Name) != i:
			return fmt.Errorf("model %s has two columns named %s", m.Name, c.Name)
		case c.Type != Int && c.Type != Text:
			return fmt.Errorf("model %s: column %s has no type", m.Name, c.Name)
		}
	}
	for _, name := range m.ClusterBy {
		if i := m.Column(name); i < 0 || m.Columns[i].Type != Text {
			return fmt.Errorf("model %s has no text column %q to cluster by", m.Name, name)
		}
	}
	return nil
}

// CheckKeyed returns an error unless the model's rows can be named by an ID.
func (m *Model) CheckKeyed() error {
	if m.Kind == Records {
		return fmt.Errorf("model %s holds records, which have no IDs", m.Name)
	}
	return nil
}

// CheckRecords returns an error unless the records can be appended to the model.
func (m *Model) CheckRecords(records []Record) error {
	if m.Kind != Records {
		return fmt.Errorf("model %s does not hold records", m.Name)
	}
	var previous uint64
	for i := range records {
		r := &records[i]
		if r.Seq <= previous {
			return fmt.Errorf("model %s: record has sequence number %d, want more than %d", m.Name, r.Seq, previous)
		}
		if err := m.checkRow(&r.Row); err != nil {
			return err
		}
		previous = r.Seq
	}
	return nil
}

// Changed checks the row that a Change returned for the ID, and gives it with the
// fields that identify it taken from the ID.
func (m *Model) Changed(id ID, changed *Row) (Row, error) {
	row := *changed
	row.Key = id.Key
	if m.Kind == Series {
		row.Time = id.Time
	}
	return row, m.checkRow(&row)
}

func (m *Model) checkRow(row *Row) error {
	if row.Time < 0 {
		return fmt.Errorf("model %s: row has negative time %d", m.Name, row.Time)
	}
	if len(row.Values) != len(m.Columns) {
		return fmt.Errorf("model %s: row has %d values for %d columns", m.Name, len(row.Values), len(m.Columns))
	}
	return nil
}
