package metric

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Ranking asks for the entities with the highest or the lowest values of a metric.
type Ranking struct {
	Filter
	// Attributes must all hold for a bucket to count.
	Attributes []Attribute
	Limit      int
	Descending bool
}

// Attribute is a condition on one of attr0 to attr5. Only attr0 of a decorated metric has a value: its layer's name.
type Attribute struct {
	Index   int
	Value   string
	Negated bool
}

func (a Attribute) holds(p Point) bool {
	value := ""
	if a.Index == 0 && p.Layer != entity.LayerUndefined {
		value = p.Layer.String()
	}
	return (value == a.Value) != a.Negated
}

// Ranked is an entity's place in a ranking.
type Ranked struct {
	Entity entity.Entity
	// Name tells the entity from the others of its ranking.
	Name string
	// Value is the mean of the entity's buckets, truncated to a whole number.
	Value float64
}

// tally sums an entity's buckets. A float cannot overflow, and is exact for any sum below 2^53.
type tally struct {
	id           string
	sum, buckets float64
}

func (t *tally) mean() float64 { return t.sum / t.buckets }

// Top ranks entities by the exact mean of the buckets in which they have a value, and ties by their IDs.
func (s *Store) Top(ctx context.Context, m agg.Metric, r calendar.Range, ranking Ranking) ([]Ranked, error) {
	if m.Function.Shape() != agg.Plain {
		return nil, fmt.Errorf("%s has several values in a bucket, so entities cannot be ranked by it", m.Name)
	}
	tallies, err := s.tally(ctx, m, r, ranking)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(tallies, func(a, b *tally) int {
		order := cmp.Compare(a.mean(), b.mean())
		if ranking.Descending {
			order = -order
		}
		return cmp.Or(order, strings.Compare(a.id, b.id))
	})
	top := make([]Ranked, min(len(tallies), max(ranking.Limit, 0)))
	for i := range top {
		e, err := entity.Parse(m.Scope, tallies[i].id)
		if err != nil {
			return nil, fmt.Errorf("rank %s: %w", m.Name, err)
		}
		// Adding zero turns a negative zero into a plain one.
		top[i] = Ranked{Entity: e, Name: ranking.name(e), Value: math.Trunc(tallies[i].mean()) + 0}
	}
	return top, nil
}

func (s *Store) tally(ctx context.Context, m agg.Metric, r calendar.Range, ranking Ranking) ([]*tally, error) {
	tallies := map[string]*tally{}
	for point, err := range s.Scan(ctx, m, r, ranking.Filter) {
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(ranking.Attributes, func(a Attribute) bool { return !a.holds(point) }) {
			continue
		}
		t := tallies[point.EntityID]
		if t == nil {
			t = &tally{id: strings.Clone(point.EntityID)}
			tallies[t.id] = t
		}
		t.sum += float64(point.Value)
		t.buckets++
	}
	return slices.Collect(maps.Values(tallies)), nil
}

// name leaves out a service that the ranking was asked about.
func (r Ranking) name(e entity.Entity) string {
	end := func(service entity.Service, child string, given bool) string {
		switch {
		case !e.Scope.HasChild():
			return service.Name
		case given:
			return child
		default:
			return service.Name + " - " + child
		}
	}
	name := end(e.Service, e.Name, r.Service != nil)
	if e.Scope.IsRelation() {
		name += " to " + end(e.DestService, e.DestName, r.DestService != nil)
	}
	return name
}
