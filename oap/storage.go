package main

import (
	"context"
	"errors"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
	"github.com/windhover-apm/windhover/storage/embedded"
	"github.com/windhover-apm/windhover/storage/memory"
)

// storageProvider is the selected backend. Others hold it from the beginning, and use it once it has started.
type storageProvider struct {
	module.Base
	storage.Backend
	open func() (storage.Backend, error)
	// journalFS lasts as long as the backend's data does.
	journalFS vfs.FS
	// epochLength, if set, replaces the core's.
	epochLength time.Duration
	// drops is the core's, which is made after this provider.
	drops *drop.Counter
}

func newStorage(host core.Host) (*storageProvider, error) {
	provider, err := host.Config.Select("storage")
	if err != nil {
		return nil, err
	}
	switch provider {
	case "embedded":
		var settings embedded.Config
		open := func() (storage.Backend, error) { return embedded.Open(settings, host.Log) }
		return &storageProvider{open: open, journalFS: vfs.Default}, host.Config.Decode("storage", &settings)
	case "elasticsearch":
		var settings elasticsearch.Config
		err := host.Config.Decode("storage", &settings)
		p := &storageProvider{journalFS: vfs.Default, epochLength: time.Duration(settings.FlushInterval) * time.Second}
		p.open = func() (storage.Backend, error) { return elasticsearch.New(settings, p.countRefusal) }
		return p, err
	case "memory":
		open := func() (storage.Backend, error) { return memory.New(), nil }
		return &storageProvider{open: open, journalFS: vfs.NewMem()}, nil
	default:
		return nil, errors.New("the module storage cannot be turned off")
	}
}

func (p *storageProvider) countRefusal(model string, err error) {
	p.drops.Count(drop.Cause{Stage: "storage", Reason: "refused"}, "", "table", model, "error", err)
}

func (p *storageProvider) Start(context.Context) error {
	backend, err := p.open()
	if err == nil {
		p.Backend = backend
	}
	return err
}

func (p *storageProvider) Stop(context.Context) error {
	if p.Backend == nil {
		return nil
	}
	return p.Close()
}
