package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/encoding"
	_ "google.golang.org/grpc/encoding/gzip" // accepts compressed messages
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
)

const (
	// Fixed windows bound what a stream holds in memory while its handler waits for the journal; grpc-go's
	// own grow to 16 MiB, and cost a ping for every burst.
	streamWindow     = 512 << 10
	connectionWindow = 4 << 20
	// Workers keep their grown stacks, which saves most on agents that open a stream for every batch.
	// When all are busy, a call gets a goroutine of its own.
	streamWorkers = 64
	// Plain connections borrow a read buffer from a pool. With TLS each keeps one, on top of TLS's own.
	tlsReadBuffer = 4 << 10

	handshakeTimeout = 20 * time.Second
	maxMetadataSize  = 64 << 10
	minPingInterval  = 5 * time.Second
)

type grpcPort struct {
	server   *grpc.Server
	health   *health.Server
	listener *handshakeListener
}

func (s *Servers) openGRPC(ctx context.Context, module string, e Endpoints, clientCAs string, agents bool) (addr string, err error) {
	options := []grpc.ServerOption{
		grpc.ForceServerCodecV2(codec{encoding.GetCodecV2(proto.Name)}),
		grpc.MaxRecvMsgSize(e.messageLimit()),
		grpc.MaxConcurrentStreams(e.MaxConcurrentCallsPerConnection),
		grpc.MaxHeaderListSize(maxMetadataSize),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		grpc.NumStreamWorkers(streamWorkers),
		grpc.ConnectionTimeout(handshakeTimeout),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: minPingInterval, PermitWithoutStream: true}),
		grpc.WaitForHandlers(true),
	}
	if e.GRPCSSLEnabled {
		tlsConfig, err := loadTLS(e.GRPCSSLCertChainPath, e.GRPCSSLKeyPath, clientCAs)
		if err != nil {
			return "", fmt.Errorf("%s: %w", module, err)
		}
		options = append(options, grpc.Creds(credentials.NewTLS(tlsConfig)), grpc.ReadBufferSize(tlsReadBuffer))
	}
	listener, err := s.bind(ctx, module+".gRPC", e.GRPCHost, e.GRPCPort)
	if err != nil {
		return "", err
	}

	p := &grpcPort{grpc.NewServer(options...), health.NewServer(), &handshakeListener{Listener: listener}}
	grpc_health_v1.RegisterHealthServer(p.server, p.health)
	if agents {
		for _, svc := range s.services {
			p.server.RegisterService(s.guardService(svc), svc.impl)
		}
		if clientCAs == "" {
			s.warnOfOpenIntake(listener.Addr().String())
		}
	}
	s.run(p)
	return listener.Addr().String(), nil
}

func (p *grpcPort) serve() error {
	if err := p.server.Serve(p.listener); !errors.Is(err, grpc.ErrServerStopped) {
		return err
	}
	return nil
}

func (p *grpcPort) stop(grace context.Context) {
	p.health.Shutdown()
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		p.server.GracefulStop()
	}()
	select {
	case <-drained:
	case <-grace.Done():
		p.listener.abort()
		p.server.Stop()
		<-drained
	}
}

// handshakeListener remembers the connections that may still be in their handshake. grpc-go cannot stop
// until those time out, so one silent client would hold up the shutdown. They are not wrapped, because
// only a bare TCP connection gives back its read buffer while it is idle.
type handshakeListener struct {
	net.Listener

	mu      sync.Mutex
	recent  []accepted // oldest first
	aborted bool
}

type accepted struct {
	conn net.Conn
	at   time.Time
}

func (l *handshakeListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.aborted {
		_ = conn.Close() // Its handshake then fails at once.
	}
	l.recent = append(l.recent, accepted{conn, time.Now()})
	first := slices.IndexFunc(l.recent, func(a accepted) bool { return time.Since(a.at) <= handshakeTimeout })
	l.recent = l.recent[max(first, 0):]
	return conn, nil
}

func (l *handshakeListener) abort() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.aborted = true
	for _, a := range l.recent {
		_ = a.conn.Close() // Most are closed already.
	}
}
