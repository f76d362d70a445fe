package module

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Named is a provider with the name that its errors carry.
type Named struct {
	Name     string
	Provider Provider
}

// Runner takes providers through their life cycle, once.
type Runner struct {
	providers []Named
	stopOnce  sync.Once
}

// NewRunner returns a runner that starts the providers in the given order.
func NewRunner(providers ...Named) *Runner { return &Runner{providers: providers} }

// Start runs the three phases. If one fails, or ctx ends, it stops all providers and returns every error.
func (r *Runner) Start(ctx context.Context) error {
	if err := r.runPhases(ctx); err != nil {
		return errors.Join(err, r.Stop(context.WithoutCancel(ctx)))
	}
	return nil
}

func (r *Runner) runPhases(ctx context.Context) error {
	phases := []struct {
		verb string
		run  func(Provider, context.Context) error
	}{
		{"prepare", func(p Provider, _ context.Context) error { return p.Prepare() }},
		{"start", Provider.Start},
		{"run", Provider.NotifyAfterCompleted},
	}
	for _, phase := range phases {
		for _, p := range r.providers {
			err := ctx.Err()
			if err == nil {
				err = phase.run(p.Provider, ctx)
			}
			if err != nil {
				return fmt.Errorf("%s %s: %w", phase.verb, p.Name, err)
			}
		}
	}
	return nil
}

// Stop stops every provider, the last first, and joins their errors. Later calls do nothing.
func (r *Runner) Stop(ctx context.Context) error {
	var errs []error
	r.stopOnce.Do(func() {
		for _, p := range slices.Backward(r.providers) {
			if err := p.Provider.Stop(ctx); err != nil {
				errs = append(errs, fmt.Errorf("stop %s: %w", p.Name, err))
			}
		}
	})
	return errors.Join(errs...)
}
