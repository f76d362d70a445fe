package mqe

import (
	"context"
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// topN compiles top_n(metric, limit, order, attr0='value', ...).
func topN(args *arguments) evaluator {
	source := args.metric()
	ranking := metric.Ranking{Limit: args.integer(1), Descending: args.order() == descending}
	for args.more() {
		p := args.pair("a condition on one of attr0 to attr5", func(p *pair) bool { return attributeIndex(p.Key) >= 0 })
		ranking.Attributes = append(ranking.Attributes, metric.Attribute{Index: attributeIndex(p.Key), Value: p.value(), Negated: p.Negated})
	}
	return func(ctx context.Context, q *query) (Result, error) {
		if kind, found := record.Lookup(source.name); found {
			return q.topRecords(ctx, kind, ranking)
		}
		m, err := q.lookup(source.name)
		if err != nil {
			return Result{}, err
		}
		if m.Function.Shape() != agg.Plain {
			return source.evaluate(ctx, q) // as in SkyWalking, where dashboards may rest on it
		}
		return q.topEntities(ctx, m, ranking)
	}
}

func attributeIndex(name string) int {
	return slices.Index([]string{"attr0", "attr1", "attr2", "attr3", "attr4", "attr5"}, name)
}

func (q *query) topEntities(ctx context.Context, m agg.Metric, ranking metric.Ranking) (Result, error) {
	if q.about.ServiceName != "" {
		parent, err := q.about.Resolve(entity.ScopeService)
		if err != nil {
			return Result{}, fmt.Errorf("top_n ranks within the given service, and %w", err)
		}
		ranking.Service = &parent.Service
	}
	top, err := q.metrics.Top(ctx, m, q.span, ranking)
	if err != nil {
		return Result{}, err
	}
	values := make([]Value, len(top))
	for i := range top {
		values[i] = Value{ID: top[i].Name, Owner: &top[i].Entity}.with(number(top[i].Value))
	}
	return plain(SortedList, values...), nil
}

// topNOf compiles top_n_of(top_n(...), ..., limit, order).
func topNOf(args *arguments) evaluator {
	var lists []evaluator
	for len(lists) == 0 || len(args.rest) > 2 {
		call := args.operand("a call of top_n", func(o *operand) bool { return o.Name == "top_n" && o.Arguments != nil })
		lists = append(lists, args.compiler.call(call))
	}
	limit, direction := args.integer(0), args.order()
	return func(ctx context.Context, q *query) (Result, error) {
		var values []Value
		var kind Type
		for i, list := range lists {
			x, err := list(ctx, q)
			switch {
			case err != nil:
				return Result{}, err
			case !x.Type.isList():
				return Result{}, misfit("top_n_of needs lists, not %s", x.Type)
			case i > 0 && x.Type != kind:
				return Result{}, misfit("top_n_of cannot join %s with %s", kind, x.Type)
			}
			kind, values = x.Type, append(values, x.Series[0].Values...)
		}
		slices.SortStableFunc(values, func(a, b Value) int { return direction.numbers(a.Number, b.Number) })
		return plain(kind, values[:min(limit, len(values))]...), nil
	}
}
