package mqe

import (
	"context"
	"errors"
)

// viewAsSeq compiles view_as_seq(x, ...).
func viewAsSeq(args *arguments) evaluator {
	candidates := args.expressions()
	return func(ctx context.Context, q *query) (Result, error) { return firstWithData(ctx, q, candidates) }
}

// isPresent compiles is_present(x, ...).
func isPresent(args *arguments) evaluator {
	candidates := args.expressions()
	return func(ctx context.Context, q *query) (Result, error) {
		found, err := firstWithData(ctx, q, candidates)
		if isFailure(err) {
			return Result{}, err
		}
		return plain(SingleValue, truth(err == nil && found.hasData())), nil
	}
}

// firstWithData falls back on the outcome of the first candidate.
func firstWithData(ctx context.Context, q *query, candidates []evaluator) (first Result, firstErr error) {
	for i, candidate := range candidates {
		result, err := candidate(ctx, q)
		if isFailure(err) || err == nil && result.hasData() {
			return result, err
		}
		if i == 0 {
			first, firstErr = result, err
		}
	}
	return first, firstErr
}

// isFailure reports whether an error leaves it open if there is data. An unknown metric has none; one that could not be read may.
func isFailure(err error) bool { return err != nil && !errors.As(err, new(misfitError)) }
