// Package server owns the gRPC and HTTP ports, and decides who may call what.
// Every service and route is registered with its access level, so none is unguarded by accident.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// stopGrace lets short calls end. It cannot wait for all: the Go agent's streams last as long as it does.
const stopGrace = 2 * time.Second

// Reasons given to Options.Refused.
const (
	ReasonMissingToken = "missing_token"
	ReasonWrongToken   = "wrong_token"
	ReasonForeignPage  = "foreign_page"
	ReasonTooLarge     = "too_large"
	ReasonBadEncoding  = "bad_encoding"
)

// Options is what the servers need besides their settings. Every field is optional.
type Options struct {
	Logger *slog.Logger
	// StateDir keeps generated credentials. Without it, start-up fails where one would be needed.
	StateDir string
	// Refused is told of each agent's call that is turned away, from many goroutines at once.
	Refused func(reason, sender string)
}

// Servers is the ports of one node. Register, then Listen, then Stop, from one goroutine at a time.
type Servers struct {
	core    Config
	sharing SharingConfig
	opts    Options
	token   credential
	listen  func(ctx context.Context, network, address string) (net.Listener, error)

	services []service
	routes   []route
	origins  map[string]Origins // by the path of an agent route
	mistakes []error            // in registration; Listen reports them

	httpAddr, grpcAddr, agentHTTPAddr, agentGRPCAddr string

	ports      []port
	serving    sync.WaitGroup
	failureLog rate.Sometimes
}

// port is a server on its listener.
type port interface {
	serve() error
	// stop lets calls end until grace does, cuts the rest, and waits for their handlers.
	stop(grace context.Context)
}

// New checks the settings. It does no I/O.
func New(core Config, sharing SharingConfig, opts Options) (*Servers, error) {
	if err := errors.Join(core.Validate(), sharing.Validate()); err != nil {
		return nil, err
	}
	if token := sharing.Authentication; token != "" && token == core.AdminCredential {
		return nil, errors.New("adminCredential must differ from the agents' token, or every agent is an administrator")
	}
	sharing.RESTHost = cmp.Or(sharing.RESTHost, core.RESTHost)
	sharing.GRPCHost = cmp.Or(sharing.GRPCHost, core.GRPCHost)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	if opts.Refused == nil {
		opts.Refused = func(string, string) {}
	}
	return &Servers{
		core: core, sharing: sharing, opts: opts,
		token:      newCredential(string(sharing.Authentication)),
		origins:    map[string]Origins{},
		listen:     new(net.ListenConfig).Listen,
		failureLog: rate.Sometimes{First: 10, Interval: 10 * time.Second},
	}, nil
}

// Listen opens the ports and serves them in the background. HTTP comes first, so that whoever sees
// the gRPC port open can query at once. If a port fails, none is left open.
func (s *Servers) Listen(ctx context.Context) error {
	if err := errors.Join(s.mistakes...); err != nil {
		return err
	}
	if err := s.open(ctx); err != nil {
		s.stop(ctx)
		return err
	}
	return nil
}

func (s *Servers) open(ctx context.Context) (err error) {
	ownHTTP, ownGRPC := s.sharing.RESTPort != 0, s.sharing.GRPCPort != 0

	s.httpAddr, err = s.openHTTP(ctx, "core.default", s.core.Endpoints, true, !ownHTTP)
	if s.agentHTTPAddr = s.httpAddr; err == nil && ownHTTP {
		s.agentHTTPAddr, err = s.openHTTP(ctx, "receiver-sharing-server.default", s.sharing.Endpoints, false, true)
	}
	if err != nil {
		return err
	}

	s.grpcAddr, err = s.openGRPC(ctx, "core.default", s.core.Endpoints, "", !ownGRPC)
	if s.agentGRPCAddr = s.grpcAddr; err == nil && ownGRPC {
		s.agentGRPCAddr, err = s.openGRPC(ctx, "receiver-sharing-server.default", s.sharing.Endpoints, s.sharing.GRPCSSLTrustedCAsPath, true)
	}
	return err
}

// bind opens a port; settings is the start of its two keys, such as "core.default.rest".
func (s *Servers) bind(ctx context.Context, settings, host string, number int) (net.Listener, error) {
	listener, err := s.listen(ctx, "tcp", net.JoinHostPort(hostOf(host), strconv.Itoa(number)))
	if err != nil {
		variables := map[string]string{
			"core.default.rest":                    "SW_CORE_REST",
			"core.default.gRPC":                    "SW_CORE_GRPC",
			"receiver-sharing-server.default.rest": "SW_RECEIVER_SHARING_REST",
			"receiver-sharing-server.default.gRPC": "SW_RECEIVER_GRPC",
		}
		return nil, fmt.Errorf("%w; check %[2]sPort (%[3]s_PORT) and %[2]sHost (%[3]s_HOST)", err, settings, variables[settings])
	}
	return listener, nil
}

func (s *Servers) run(p port) {
	s.ports = append(s.ports, p)
	s.serving.Go(func() {
		if err := p.serve(); err != nil {
			s.opts.Logger.Error("a port has stopped accepting connections", "error", err)
		}
	})
}

// Stop closes the ports. Calls in progress get two seconds, or until ctx ends, and then their contexts are
// cancelled. It returns only when every handler has, and is safe without Listen and more than once.
func (s *Servers) Stop(ctx context.Context) error {
	s.stop(ctx)
	return nil
}

func (s *Servers) stop(ctx context.Context) {
	grace, cancel := context.WithTimeout(ctx, stopGrace)
	defer cancel()
	for _, p := range s.ports {
		s.serving.Go(func() { p.stop(grace) })
	}
	s.serving.Wait()
	s.ports = nil
}

// HTTPAddr returns the host and port of queries, once Listen has succeeded.
func (s *Servers) HTTPAddr() string { return s.httpAddr }

// GRPCAddr returns the core's gRPC host and port, once Listen has succeeded.
func (s *Servers) GRPCAddr() string { return s.grpcAddr }

// AgentHTTPAddr returns where agents report over HTTP: the sharing server's port, or else the core's.
func (s *Servers) AgentHTTPAddr() string { return s.agentHTTPAddr }

// AgentGRPCAddr returns where agents report over gRPC: the sharing server's port, or else the core's.
func (s *Servers) AgentGRPCAddr() string { return s.agentGRPCAddr }

// logFailure logs a handler's fault at a limited rate, since callers repeat what caused it.
func (s *Servers) logFailure(call, sender string, err error) {
	s.failureLog.Do(func() { s.opts.Logger.Error("a call failed", "call", call, "sender", sender, "error", err) })
}
