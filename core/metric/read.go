package metric

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Series returns a metric's result in each bucket of the range, and nil where it had no sample.
func (s *Store) Series(ctx context.Context, m agg.Metric, e entity.Entity, r calendar.Range) ([]*agg.Result, error) {
	reader, err := s.reader(m, r.Step)
	if err != nil {
		return nil, err
	}
	points, err := r.Points()
	if err != nil {
		return nil, err
	}
	key := e.ID()
	ids := make([]storage.ID, len(points))
	for i, point := range points {
		ids[i] = storage.ID{Time: point, Key: key}
	}
	rows, err := s.backend.Get(ctx, reader.model, ids)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", m.Name, err)
	}
	results := make([]*agg.Result, len(rows))
	for i, row := range rows {
		if row == nil {
			continue
		}
		result, found, err := reader.result(*row)
		if err != nil {
			return nil, err
		}
		if found {
			results[i] = &result
		}
	}
	return results, nil
}

// Filter narrows a scan. The zero Filter takes every entity.
type Filter struct {
	// Service owns the entity, or is the calling end of the relation.
	Service *entity.Service
	// DestService is the called end of the relation.
	DestService *entity.Service
}

// Point is a metric's result for one entity and bucket.
type Point struct {
	Metric   string
	EntityID string
	Time     int64
	// Layer is attr0, and undefined unless the metric is decorated.
	Layer entity.Layer
	agg.Result
}

// Scan yields, in no order, every point of a metric in the range.
func (s *Store) Scan(ctx context.Context, m agg.Metric, r calendar.Range, filter Filter) iter.Seq2[Point, error] {
	return s.ScanAll(ctx, []agg.Metric{m}, r, filter)
}

// ScanAll is Scan for several metrics of one scope, whose rows it reads once.
func (s *Store) ScanAll(ctx context.Context, metrics []agg.Metric, r calendar.Range, filter Filter) iter.Seq2[Point, error] {
	return func(yield func(Point, error) bool) {
		if len(metrics) == 0 {
			return
		}
		readers := make([]reader, len(metrics))
		for i, m := range metrics {
			var err error
			if readers[i], err = s.reader(m, r.Step); err != nil {
				yield(Point{}, err)
				return
			}
		}
		model := readers[0].model
		for row, err := range s.backend.Scan(ctx, model, filter.query(model, r)) {
			if err != nil {
				yield(Point{}, fmt.Errorf("read %s: %w", metrics[0].Name, err))
				return
			}
			for _, reader := range readers {
				result, found, err := reader.result(row)
				if err != nil {
					yield(Point{}, err)
					return
				}
				point := Point{Metric: reader.metric.Name, EntityID: row.Key, Time: row.Time, Result: result}
				if reader.metric.Decorated {
					point.Layer = entity.Layer(row.Values[layerColumn].Int)
				}
				if found && !yield(point, nil) {
					return
				}
			}
		}
	}
}

func (f Filter) query(model *storage.Model, r calendar.Range) storage.Query {
	q := storage.Query{From: r.From, To: r.To}
	if f.Service != nil {
		q.KeyPrefix = f.Service.ID()
	}
	if f.DestService != nil {
		q.Where = []storage.Predicate{storage.TextIs(model.Columns[destColumn].Name, f.DestService.ID())}
	}
	return q
}

// reader computes one metric from rows of one step.
type reader struct {
	metric  agg.Metric
	model   *storage.Model
	state   agg.State
	minutes int64
}

func (s *Store) reader(m agg.Metric, step calendar.Step) (reader, error) {
	switch {
	case step == calendar.Second:
		return reader{}, fmt.Errorf("metrics have no step %s: use %s or longer", step, calendar.Minute)
	case !slices.Contains(s.steps, step):
		return reader{}, fmt.Errorf("metrics have no step %s, because the setting downsampling leaves it out", step)
	}
	return reader{m, s.tables[tableID{m.Scope, step}].Model, m.Function.New(), int64(step.Length() / time.Minute)}, nil
}

func (r reader) result(row storage.Row) (result agg.Result, found bool, err error) {
	encoded, found, err := findState(row.Body, r.metric)
	if found {
		r.state.Reset()
		err = r.state.Merge(encoded)
		result = r.state.Result(r.minutes)
	}
	if err != nil {
		return agg.Result{}, false, fmt.Errorf("read %s of %s: %w", r.metric.Name, row.Key, err)
	}
	return result, found, nil
}
