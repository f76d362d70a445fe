// Package coretest runs a real core on the memory backend, a fake clock and free loopback ports.
package coretest

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/storage/memory"
)

// Options is how a test's configuration differs from the defaults.
type Options struct {
	// Env fills placeholders.
	Env map[string]string
	// Files is the configuration folder.
	Files map[string]string
}

// Host returns a host in UTC whose clock stands at streamtest.Now.
func Host(t testing.TB, options Options) core.Host {
	folder := t.TempDir()
	for name, content := range options.Files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	}
	cfg, err := config.Load(folder, func(name string) (string, bool) {
		value, set := options.Env[name]
		if !set && (name == "SW_CORE_GRPC_PORT" || name == "SW_CORE_REST_PORT") {
			return "0", true
		}
		return value, set
	})
	require.NoError(t, err)
	return core.Host{Config: cfg, Clock: clockwork.NewFakeClockAt(streamtest.Now()), Zone: time.UTC, Log: slog.New(slog.DiscardHandler)}
}

// Node is a core that a test gives its providers to.
type Node struct {
	*core.Core
	// FakeClock is the core's clock.
	FakeClock *clockwork.FakeClock

	t testing.TB
}

// New returns a node that is not started yet.
func New(t testing.TB, options Options) *Node {
	host := Host(t, options)
	c, err := core.New(host, memory.New(), vfs.NewMem())
	require.NoError(t, err)
	return &Node{Core: c, FakeClock: host.Clock.(*clockwork.FakeClock), t: t}
}

// Run starts the core and the providers, and stops them when the test ends.
func (n *Node) Run(providers ...module.Provider) {
	modules := []module.Named{{Name: "core", Provider: n.Core}}
	for _, provider := range providers {
		modules = append(modules, module.Named{Name: fmt.Sprintf("%T", provider), Provider: provider})
	}
	runner := module.NewRunner(modules...)
	require.NoError(n.t, runner.Start(n.t.Context()))
	n.t.Cleanup(func() { require.NoError(n.t, runner.Stop(context.Background())) })
}

// Settle waits until all that was acknowledged is stored.
func (n *Node) Settle() { require.NoError(n.t, n.Flush(n.t.Context())) }

// Dropped is the number of items dropped for a reason, at any stage and from any sender.
func (n *Node) Dropped(reason string) int { return streamtest.Dropped(n.t, n.Telemetry, reason) }
