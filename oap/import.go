package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	"github.com/windhover-apm/windhover/core/archive"
)

type importCommand struct {
	Dir string `arg:"" help:"A folder that oap export wrote."`
	storeFlags
}

func (c importCommand) Run(ctx context.Context, log *slog.Logger, out io.Writer) error {
	m, err := archive.ReadManifest(c.Dir)
	if err != nil {
		return err
	}
	// A new store takes the archive's zone. One that has no name can only be this host's, or is refused later.
	zone, err := time.LoadLocation(m.Source.Zone.Name)
	if err != nil {
		zone = time.Local
	}
	return c.withStore(ctx, log, zone, false, func(store archive.Store) error {
		bars := newProgressBars()
		outcome, err := archive.Import(ctx, store, c.Dir, bars.show)
		bars.end()
		if err != nil {
			return err
		}
		if len(outcome.Expiring) > 0 {
			log.Warn("some rows are older than the store keeps, and the server will delete them; raise SW_CORE_RECORD_DATA_TTL or SW_CORE_METRICS_DATA_TTL and import again to keep them",
				"tables", strings.Join(outcome.Expiring, ","))
		}
		_, err = fmt.Fprintf(out, "ok: imported %d rows; the store had %d already\n", outcome.Changed, outcome.Rows-outcome.Changed)
		return err
	})
}
