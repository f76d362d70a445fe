package storage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Filter is a Query that has been checked against a model, for backends that select rows themselves.
type Filter struct {
	Query
	// Conditions are the query's predicates, in the same order.
	Conditions []Condition
	// OrderColumn is the position of the column to order by, or -1 for Row.Time.
	OrderColumn int
	model       *Model
}

// Condition is a Predicate with its column found.
type Condition struct {
	Predicate
	Position int
	Type     Type
}

// NewFilter binds the query to the model, or says why it does not fit.
func NewFilter(m *Model, q Query) (*Filter, error) {
	f := &Filter{Query: q, OrderColumn: -1, model: m}
	if q.KeyPrefix != "" && m.Kind == Records {
		return nil, fmt.Errorf("model %s: records cannot be selected by key prefix", m.Name)
	}
	if len(q.Terms) > 0 && m.Terms == nil {
		return nil, fmt.Errorf("model %s has no terms", m.Name)
	}
	for _, p := range q.Where {
		i := m.Column(p.Column)
		if i < 0 {
			return nil, fmt.Errorf("model %s has no column %q", m.Name, p.Column)
		}
		typ := m.Columns[i].Type
		if p.Op < Equal || p.Op > AtMost || typ == Text && p.Op != Equal {
			return nil, fmt.Errorf("model %s: column %s does not support comparison %d", m.Name, p.Column, p.Op)
		}
		f.Conditions = append(f.Conditions, Condition{Predicate: p, Position: i, Type: typ})
	}
	if q.Order != nil && q.Order.Column != "" {
		f.OrderColumn = m.Column(q.Order.Column)
		if f.OrderColumn < 0 || m.Columns[f.OrderColumn].Type != Int {
			return nil, fmt.Errorf("model %s has no integer column %q to order by", m.Name, q.Order.Column)
		}
	}
	return f, nil
}

// Match reports whether the query selects the row.
func (f *Filter) Match(row *Row) bool {
	if !f.Overlaps(row.Time, row.Time) || f.Key != "" && row.Key != f.Key || !strings.HasPrefix(row.Key, f.KeyPrefix) {
		return false
	}
	for _, c := range f.Conditions {
		v := row.Values[c.Position]
		if c.Type == Text && v.Text != c.Value.Text || c.Type == Int && !c.Overlaps(v.Int, v.Int) {
			return false
		}
	}
	return f.HasTerms(row.Body)
}

// Overlaps reports whether the query selects any time from least to most, both included.
func (f *Filter) Overlaps(least, most int64) bool {
	return most >= f.From && (f.To == 0 || least < f.To)
}

// Overlaps reports whether any integer from least to most, both included, meets the predicate.
func (p *Predicate) Overlaps(least, most int64) bool {
	return (p.Op == AtMost || most >= p.Value.Int) && (p.Op == AtLeast || least <= p.Value.Int)
}

// HasTerms reports whether the body has all the terms of the query.
func (f *Filter) HasTerms(body []byte) bool {
	if len(f.Terms) == 0 {
		return true
	}
	missing := slices.Clone(f.Terms)
	f.model.Terms(body, func(found Term) {
		missing = slices.DeleteFunc(missing, func(t Term) bool { return t == found })
	})
	return len(missing) == 0
}

// Compare puts rows in the query's order, and breaks ties by time and key.
func (f *Filter) Compare(a, b *Row) int {
	order := cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Key, b.Key))
	if f.OrderColumn >= 0 {
		order = cmp.Or(cmp.Compare(a.Values[f.OrderColumn].Int, b.Values[f.OrderColumn].Int), order)
	}
	if f.Order != nil && f.Order.Descending {
		return -order
	}
	return order
}
