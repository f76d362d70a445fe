package server

import (
	"context"
	"net/http"

	"google.golang.org/grpc/peer"
)

// GRPCSender returns the IP address that a gRPC call came from, or "" outside a call.
func GRPCSender(ctx context.Context) string {
	p, ok := peer.FromContext(ctx)
	if !ok || p.Addr == nil {
		return ""
	}
	return hostOf(p.Addr.String())
}

// HTTPSender returns the IP address that a request came from. It ignores X-Forwarded-For, which anyone can write.
func HTTPSender(r *http.Request) string { return hostOf(r.RemoteAddr) }
