package mqe

import (
	"context"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Records is where an engine reads sampled slow statements.
type Records interface {
	Has(name string) bool
	Top(ctx context.Context, name string, service entity.Service, r calendar.Range, limit int, descending bool) ([]Record, error)
}

// Record is a sampled slow statement.
type Record struct {
	Statement, TraceID string
	Latency            int64
}

func (q *query) isRecord(name string) bool { return q.records != nil && q.records.Has(name) }

func (q *query) topRecords(ctx context.Context, name string, ranking metric.Ranking) (Result, error) {
	subject, err := q.about.Resolve(entity.ScopeService)
	if err != nil {
		return Result{}, fmt.Errorf("%s lists the records of a service, and %w", name, err)
	}
	records, err := q.records.Top(ctx, name, subject.Service, q.span, ranking.Limit, ranking.Descending)
	if err != nil {
		return Result{}, err
	}
	values := make([]Value, len(records))
	for i, r := range records {
		values[i] = Value{ID: r.Statement, TraceID: r.TraceID}.with(number(float64(r.Latency)))
	}
	return plain(RecordList, values...), nil
}
