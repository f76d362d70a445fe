package topology

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// The ends of a call, either of which may report it.
const (
	clientSide = iota
	serverSide
	sides
)

// relations names, for each side, the OAL metric that has a point wherever that side saw a call.
type relations struct {
	scope   entity.Scope
	metrics [sides]string
}

// edge is a relation that was reported at some time in the range.
type edge struct {
	entity.Entity

	id      string
	reports [sides]report
}

type report struct {
	seen bool
	// components are the IDs that the metric is labelled by, in ascending order.
	components []int32
}

// edges reads the relations that pass any of the filters, sorted by ID. A metric that was disabled has none.
func (r *Reader) edges(ctx context.Context, source relations, during calendar.Range, filters ...metric.Filter) ([]*edge, error) {
	var metrics []agg.Metric
	for _, name := range source.metrics {
		m, ok := r.Metrics.Lookup(name)
		if !ok {
			continue
		}
		if m.Scope != source.scope {
			return nil, fmt.Errorf("the topology needs %s to be of scope %s, but a rule made it %s", name, source.scope, m.Scope)
		}
		metrics = append(metrics, m)
	}
	found := edgeSet{}
	for _, filter := range filters {
		for point, err := range r.Metrics.ScanAll(ctx, metrics, during, filter) {
			if err == nil {
				err = found.add(source.scope, slices.Index(source.metrics[:], point.Metric), point)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return slices.SortedFunc(maps.Values(found), func(x, y *edge) int { return cmp.Compare(x.id, y.id) }), nil
}

// edgeSet is keyed by ID.
type edgeSet map[string]*edge

func (s edgeSet) add(scope entity.Scope, side int, point metric.Point) error {
	e := s[point.EntityID]
	if e == nil {
		relation, err := entity.Parse(scope, point.EntityID)
		if err != nil {
			return err
		}
		e = &edge{Entity: relation, id: point.EntityID}
		s[e.id] = e
	}
	e.reports[side].seen = true
	for _, series := range point.Series {
		e.reports[side].addComponent(series.Labels[0].Value)
	}
	return nil
}

func (r *report) addComponent(label string) {
	id, err := strconv.ParseInt(label, 10, 32)
	if err != nil {
		return // the label that pools those past a row's limit
	}
	if at, known := slices.BinarySearch(r.components, int32(id)); !known {
		r.components = slices.Insert(r.components, at, int32(id))
	}
}
