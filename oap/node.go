package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/archive"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/query/admin"
	"github.com/windhover-apm/windhover/query/graphql"
	"github.com/windhover-apm/windhover/query/status"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

// node is a whole server: the providers that the configuration selects, in the order in which they start.
type node struct {
	*module.Runner
	core  *core.Core
	store *archive.Local
}

func newNode(host core.Host) (*node, error) { return assemble(host, false) }

// newOfflineNode knows every table and opens the store, but no port, and leaves the journal to the server.
func newOfflineNode(host core.Host) (*node, error) { return assemble(host, true) }

// dormant is a provider that starts but does no work of its own.
type dormant struct{ module.Provider }

func (dormant) NotifyAfterCompleted(context.Context) error { return nil }

func assemble(host core.Host, offline bool) (*node, error) {
	store, err := newStorage(host)
	if err != nil {
		return nil, err
	}
	if offline {
		store.journalFS = vfs.NewMem()
	}
	c, err := core.New(host, store, store.journalFS)
	if err != nil {
		return nil, err
	}
	store.drops, c.EpochLength = c.Drops, cmp.Or(store.epochLength, c.EpochLength)
	analyzer, err := analysis.New(c)
	if err != nil {
		return nil, err
	}

	providers := []module.Named{{Name: "storage", Provider: store}, {Name: "core", Provider: c}, {Name: "polls", Provider: skywalking.NewPolls(c)}}
	var errs []error
	optional := func(name string, build func() (module.Provider, error)) {
		selected, err := host.Config.Select(name)
		if selected != "" {
			var provider module.Provider
			provider, err = build()
			providers = append(providers, module.Named{Name: name, Provider: provider})
		}
		errs = append(errs, err)
	}
	optional("receiver-register", func() (module.Provider, error) { return skywalking.NewManagement(c), nil })
	optional("receiver-trace", func() (module.Provider, error) { return skywalking.NewTrace(c, analyzer), nil })
	optional("receiver-jvm", func() (module.Provider, error) { return skywalking.NewJVM(c) })
	optional("receiver-clr", func() (module.Provider, error) { return skywalking.NewCLR(c) })
	optional("receiver-log", func() (module.Provider, error) { return skywalking.NewLogs(c) })
	optional("receiver-event", func() (module.Provider, error) { return skywalking.NewEvents(c) })
	optional("receiver-browser", func() (module.Provider, error) { return skywalking.NewBrowser(c) })
	optional("service-mesh", func() (module.Provider, error) { return skywalking.NewMesh(c) })
	optional("receiver-profile", func() (module.Provider, error) { return skywalking.NewProfile(c) })
	optional("configuration-discovery", func() (module.Provider, error) { return skywalking.NewDiscovery(c) })
	optional("receiver-meter", func() (module.Provider, error) { return skywalking.NewMeters(c, analyzer.MeterFiles()) })
	optional("status-query", func() (module.Provider, error) { return status.New(c) })
	optional("query", func() (module.Provider, error) { return graphql.New(c) })
	transfers := admin.New(c)
	providers = append(providers, module.Named{Name: "admin", Provider: transfers})
	if offline {
		for i := range providers {
			providers[i].Provider = dormant{providers[i].Provider}
		}
	}
	return &node{Runner: module.NewRunner(providers...), core: c, store: transfers.Store}, errors.Join(errs...)
}
