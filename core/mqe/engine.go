// Package mqe evaluates the metrics query expressions of dashboards and alarm rules. docs/mqe.md describes the language.
//
// The grammar knows only operators, names and calls. Each function checks its own arguments
// and compiles to a closure, in the file of its family.
package mqe

import (
	"context"
	"errors"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// Metrics is where an engine reads metrics, such as a *metric.Store.
type Metrics interface {
	Lookup(name string) (agg.Metric, bool)
	// Series has an element for each bucket of the range, nil at a gap.
	Series(ctx context.Context, m agg.Metric, e entity.Entity, r calendar.Range) ([]*agg.Result, error)
	Top(ctx context.Context, m agg.Metric, r calendar.Range, ranking metric.Ranking) ([]metric.Ranked, error)
}

// Engine evaluates expressions. It is safe for concurrent use.
type Engine struct {
	metrics Metrics
	records Records
	parsed  cache
}

// NewEngine returns an engine that reads from the given stores.
func NewEngine(metrics Metrics, records Records) *Engine {
	return &Engine{metrics: metrics, records: records}
}

// Execute is Evaluate for an expression's text, whose syntax errors go into Result.Error.
func (e *Engine) Execute(ctx context.Context, text string, about Entity, r calendar.Range) (Result, error) {
	if text == "" {
		return Result{}, nil // an unused line of a widget, which one of SkyWalking's own dashboards has
	}
	expression, err := e.parsed.parse(text)
	if err != nil {
		return Result{Error: err.Error()}, nil //nolint:nilerr // it concerns this expression alone
	}
	return e.Evaluate(ctx, expression, about, r)
}

// Evaluate computes an expression for an entity over a range.
//
// It returns an error only for what is wrong with the whole request: too many points, or a context that is done.
// All else goes into Result.Error, as UIs send many expressions at once and drop them all at one GraphQL error.
func (e *Engine) Evaluate(ctx context.Context, expression *Expression, about Entity, r calendar.Range) (Result, error) {
	result, err := expression.root.evaluate(ctx, &query{Engine: e, about: about, span: r})
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	case errors.As(err, new(rangeError)):
		return Result{}, err
	default:
		result.Error = err.Error()
	}
	return result, nil
}

// query is what an expression is evaluated for.
type query struct {
	*Engine
	about Entity
	span  calendar.Range
}

// evaluator computes a part of an expression. The caller owns the result's series and values, but not their labels.
type evaluator func(context.Context, *query) (Result, error)

// then passes the evaluator's result through a function, unless it failed.
func (e evaluator) then(next func(Result) (Result, error)) evaluator {
	return func(ctx context.Context, q *query) (Result, error) {
		result, err := e(ctx, q)
		if err != nil {
			return Result{}, err
		}
		return next(result)
	}
}

// rangeError is a range that no series can be read for.
type rangeError struct{ error }

// misfitError is an expression that does not fit the catalog or the entity, as opposed to a failure of storage.
type misfitError struct{ error }

func misfit(format string, args ...any) error { return misfitError{fmt.Errorf(format, args...)} }
