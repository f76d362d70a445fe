package mqe

import (
	"context"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Records is where an engine reads slow statements, such as a *record.Store.
type Records interface {
	Top(ctx context.Context, kind record.Kind, service entity.Service, r calendar.Range, order record.Order, n int) ([]record.Statement, error)
}

func (q *query) topRecords(ctx context.Context, kind record.Kind, ranking metric.Ranking) (Result, error) {
	subject, err := q.about.Resolve(entity.ScopeService)
	if err != nil {
		return Result{}, fmt.Errorf("%s lists the records of a service, and %w", kind, err)
	}
	direction := record.FastestFirst
	if ranking.Descending {
		direction = record.SlowestFirst
	}
	records, err := q.records.Top(ctx, kind, subject.Service, q.span, direction, ranking.Limit)
	if err != nil {
		return Result{}, err
	}
	values := make([]Value, len(records))
	for i, r := range records {
		values[i] = Value{ID: r.Text, TraceID: r.TraceID}.with(number(float64(r.Latency)))
	}
	return plain(RecordList, values...), nil
}
