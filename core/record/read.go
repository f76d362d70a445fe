package record

import (
	"cmp"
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
	compare, best := slowestFirst, slowestColumn
	if order == FastestFirst {
		compare, best = func(a, b Statement) int { return slowestFirst(b, a) }, fastestColumn
	}
	by := storage.Order{Column: s.table.Columns[best].Name, Descending: order == SlowestFirst}
	q := storage.Query{From: calendar.MinuteOf(r.From), To: r.To, Key: rowKey(kind, service), Order: &by}
	var top []Statement
	for row, err := range s.backend.Scan(ctx, s.table.Model, q) {
		if err == nil && len(top) >= n {
			// Rows come best first, so once one has nothing to add, neither have the rest.
			top = first(n, top, compare)
			if beyond := cmp.Compare(row.Values[best].Int, int64(top[n-1].Latency)); by.Descending && beyond < 0 || !by.Descending && beyond > 0 {
				break
			}
		}
		var statements []Statement
		if err == nil {
			statements, err = body.Decode[[]Statement](&row)
		}
		if err != nil {
			return nil, fmt.Errorf("read %s of %s: %w", kind, service.Name, err)
		}
		top = append(top, slices.DeleteFunc(statements, func(s Statement) bool { return s.Time < r.From || s.Time >= r.To })...)
	}
	return first(n, top, compare), nil
}
