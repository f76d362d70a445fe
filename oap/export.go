package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/windhover-apm/windhover/core/archive"
)

type exportCommand struct {
	Dir string `arg:"" help:"An empty folder, or one with an unfinished export to go on with."`
	storeFlags
	AllowEmpty bool `help:"Export the configured store even if it holds no data."`
}

func (c exportCommand) Run(ctx context.Context, log *slog.Logger, out io.Writer) error {
	return c.withStore(ctx, log, time.Local, !c.AllowEmpty, func(store archive.Store) error {
		bars := newProgressBars()
		m, err := archive.Export(ctx, store, c.Dir, time.Now(), bars.show)
		bars.end()
		if err != nil {
			return err
		}
		rows, size := m.Totals()
		_, err = fmt.Fprintf(out, "ok: exported %d rows, %.1f MB, to %s\n", rows, float64(size)/1e6, c.Dir)
		return err
	})
}
