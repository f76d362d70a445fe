package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/archive"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/query/admin"
	"github.com/windhover-apm/windhover/storage"
)

// storeFlags name the store of an export or an import.
type storeFlags struct {
	Server     string `placeholder:"URL" xor:"store" help:"A running server, such as http://127.0.0.1:12800. Without it, the configured store is opened."`
	Credential string `placeholder:"SECRET" env:"SW_CORE_ADMIN_CREDENTIAL" help:"The server's admin credential."`
	Config     string `placeholder:"PATH" xor:"store" help:"The server's application.yml or configuration folder."`
}

// withStore runs work on the store. If that is opened here and is new, it takes the zone.
func (f storeFlags) withStore(ctx context.Context, log *slog.Logger, zone *time.Location, needsData bool, work func(archive.Store) error) error {
	if f.Server != "" {
		if !strings.Contains(f.Server, "://") {
			f.Server = "http://" + f.Server
		}
		return work(admin.Client{URL: f.Server, Credential: strings.TrimSpace(f.Credential)})
	}
	cfg, err := config.Load(f.Config, os.LookupEnv)
	if err != nil {
		return err
	}
	if provider, _ := cfg.Select("storage"); provider == "memory" {
		return errors.New("memory storage exists only in its server; name that with --server")
	}
	n, err := newOfflineNode(core.Host{Config: cfg, Clock: clockwork.NewRealClock(), Zone: zone, Log: log})
	if err != nil {
		return err
	}
	if err := n.Start(ctx); err != nil {
		return fmt.Errorf("%w (to reach the store of a running server, use --server)", err)
	}
	if err = awaitInstalled(ctx, n.core); err == nil && needsData {
		err = checkHasData(ctx, n.core)
	}
	if err == nil {
		err = work(n.store)
	}
	// Nothing waits in this node's journal, so there is no reason to wait for a database that is away.
	stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	return errors.Join(err, n.Stop(stopping))
}

// checkHasData keeps a wrong path or namespace, which opens a new store, from passing for a backup.
func checkHasData(ctx context.Context, c *core.Core) error {
	for _, table := range c.Streams.Tables() {
		if table.Retention == stream.KeepForever {
			continue
		}
		for _, err := range c.Backend.Scan(ctx, table.Model, storage.Query{Limit: 1, SkipBody: true}) {
			return err
		}
	}
	return errors.New("the configured store holds no data: check the working directory, SW_STORAGE and its path or namespace, or pass --allow-empty")
}

// awaitInstalled gives a remote store longer than a starting server does.
func awaitInstalled(ctx context.Context, c *core.Core) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if err := c.Flush(ctx); err != nil {
		return fmt.Errorf("reach the database: %w", err)
	}
	return nil
}
