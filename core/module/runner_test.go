package module_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/module"
)

// script records the steps of its providers, and fails those that it is told to.
type script struct {
	steps, failing []string
}

type scripted struct {
	*script
	name string
}

func (p scripted) step(ctx context.Context, phase string) error {
	step := phase + " " + p.name
	p.steps = append(p.steps, step)
	if slices.Contains(p.failing, step) {
		return errors.New("broken")
	}
	return ctx.Err()
}

func (p scripted) Prepare() error                                 { return p.step(context.Background(), "prepare") }
func (p scripted) Start(ctx context.Context) error                { return p.step(ctx, "start") }
func (p scripted) NotifyAfterCompleted(ctx context.Context) error { return p.step(ctx, "notify") }
func (p scripted) Stop(ctx context.Context) error                 { return p.step(ctx, "stop") }

func (s *script) runner() *module.Runner {
	return module.NewRunner(module.Named{Name: "a", Provider: scripted{s, "a"}}, module.Named{Name: "b", Provider: scripted{s, "b"}})
}

func TestEachPhaseEndsForAllBeforeTheNext(t *testing.T) {
	var s script
	r := s.runner()
	require.NoError(t, r.Start(t.Context()))
	require.NoError(t, r.Stop(t.Context()))
	require.Equal(t, []string{"prepare a", "prepare b", "start a", "start b", "notify a", "notify b", "stop b", "stop a"}, s.steps)
}

func TestAFailedPhaseStopsAllOnce(t *testing.T) {
	s := script{failing: []string{"start a", "stop b"}}
	r := s.runner()
	require.EqualError(t, r.Start(t.Context()), "start a: broken\nstop b: broken")
	require.NoError(t, r.Stop(t.Context()))
	require.Equal(t, []string{"prepare a", "prepare b", "start a", "stop b", "stop a"}, s.steps)
}

func TestACancelledStartStillStopsInFull(t *testing.T) {
	var s script
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.EqualError(t, s.runner().Start(ctx), "prepare a: context canceled")
	require.Equal(t, []string{"stop b", "stop a"}, s.steps)
}
