package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"

	"github.com/windhover-apm/windhover/oap/demo"
)

// demoCommand takes no configuration file, which could point it at a real store.
type demoCommand struct{}

func (demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	// The made-up shop stays out of ./data, where real data may be now or later.
	scratch, err := os.MkdirTemp("", "windhover-demo-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	paths := map[string]string{"SW_STORAGE_EMBEDDED_PATH": scratch, "SW_CORE_JOURNAL_PATH": filepath.Join(scratch, "journal")}
	lookupEnv := func(name string) (string, bool) {
		if path, isPath := paths[name]; isPath {
			return path, true
		}
		return os.LookupEnv(name)
	}
	return serve(ctx, log, "", lookupEnv, func(n *node) error {
		conn, err := grpc.NewClient(n.core.Servers.AgentGRPCAddr(), grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		ctx := metadata.AppendToOutgoingContext(ctx, "authentication", string(n.core.Sharing.Authentication))
		return demo.Run(ctx, conn, n.core.Clock, log)
	})
}
