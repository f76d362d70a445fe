package record

import (
	"context"
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Order is the order of latencies.
type Order uint8

// The orders. The fastest are those among the statements that were kept.
const (
	SlowestFirst Order = iota
	FastestFirst
)

// Top returns the first n of the service's statements that started in the range.
func (s *Store) Top(ctx context.Context, kind Kind, service entity.Service, r calendar.Range, order Order, n int) ([]Statement, error) {
	if n <= 0 {
		return nil, nil
	}
	compare, by := slowestFirst, storage.Order{Column: slowestColumn, Descending: true}
	if order == FastestFirst {
		compare, by = func(a, b Statement) int { return slowestFirst(b, a) }, storage.Order{Column: fastestColumn}
	}
	var top []Statement
	q := storage.Query{From: calendar.MinuteOf(r.From), To: r.To, Key: rowKey(kind, service), Order: &by}
	for row, err := range s.backend.Scan(ctx, s.table.Model, q) {
		var statements []Statement
		if err == nil {
			statements, err = body.Decode[[]Statement](&row)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s of %s: %w", kind, service.Name, err)
		}
		if len(top) >= n {
			top = first(n, top, compare)
			// Rows come best first, so once one has nothing to add, neither have the rest.
			if best := slices.MinFunc(statements, compare); best.Latency != top[n-1].Latency && compare(best, top[n-1]) > 0 {
				break
			}
		}
		top = append(top, slices.DeleteFunc(statements, func(s Statement) bool { return s.Time < r.From || s.Time >= r.To })...)
	}
	return first(n, top, compare), nil
}
