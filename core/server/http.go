package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	headerTimeout  = 20 * time.Second
	requestTimeout = 5 * time.Minute // for reading a whole request; the answer may take longer
)

type httpPort struct {
	server   *http.Server
	listener net.Listener
	cancel   context.CancelFunc // ends the contexts of all requests
	// Handlers hold it for reading and stop takes it, since http.Server.Close does not wait for them.
	handlers sync.RWMutex
}

func (s *Servers) openHTTP(ctx context.Context, module string, e Endpoints, queries, agents bool) (addr string, err error) {
	listener, err := s.bind(ctx, module+".rest", e.RESTHost, e.RESTPort)
	if err != nil {
		return "", err
	}
	g := gate{loopback: IsLoopback(listener.Addr().String()), hosts: append(trustedHosts{e.RESTHost}, s.core.TrustedHosts...)}
	if queries {
		if err := s.setQueryCredentials(&g); err != nil {
			return "", errors.Join(err, listener.Close())
		}
	}
	if agents {
		s.warnOfOpenIntake(listener.Addr().String())
	}

	router := echo.New()
	router.Logger.SetOutput(io.Discard) // It would only tell of replies to callers that have gone.
	router.HTTPErrorHandler = s.replyError(router)
	prefix := strings.TrimSuffix(path.Join("/", e.RESTContextPath), "/")
	served := map[Access]bool{Public: true, Agent: agents, Read: queries, Admin: queries}
	for _, r := range s.routes {
		if !served[r.access] {
			continue
		}
		var origins Origins
		if allowed, ok := s.origins[r.path]; ok && r.access == Agent {
			origins = allowed
			router.OPTIONS(prefix+r.path, s.preflight(r, origins))
		}
		router.Add(r.method, prefix+r.path, s.guardRoute(r, g, origins, int64(e.messageLimit())))
	}
	s.run(s.newHTTPPort(context.WithoutCancel(ctx), listener, router))
	return listener.Addr().String(), nil
}

func (s *Servers) newHTTPPort(ctx context.Context, listener net.Listener, router http.Handler) *httpPort {
	p := &httpPort{listener: listener}
	ctx, p.cancel = context.WithCancel(ctx)
	idleTimeout := time.Duration(s.core.RESTIdleTimeOut) * time.Millisecond
	if idleTimeout == 0 {
		idleTimeout = -1 // net/http reads 0 as "the same as ReadTimeout".
	}
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	protocols.SetUnencryptedHTTP2(true)
	p.server = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !p.handlers.TryRLock() {
				http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
				return
			}
			defer p.handlers.RUnlock()
			w.Header().Set(echo.HeaderXContentTypeOptions, "nosniff")
			router.ServeHTTP(w, r)
		}),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		Protocols:         &protocols,
		ReadHeaderTimeout: headerTimeout,
		ReadTimeout:       requestTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    s.core.HTTPMaxRequestHeaderSize,
		ErrorLog:          slog.NewLogLogger(s.opts.Logger.Handler(), slog.LevelWarn),
	}
	return p
}

func (p *httpPort) serve() error {
	if err := p.server.Serve(p.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (p *httpPort) stop(grace context.Context) {
	if p.server.Shutdown(grace) != nil {
		_ = p.server.Close() // It could only fail to close the listener, which Shutdown has done.
	}
	p.cancel()
	p.handlers.Lock() // for good
}

// guardRoute admits the caller before a byte of the body is read.
func (s *Servers) guardRoute(r route, g gate, origins Origins, limit int64) echo.HandlerFunc {
	return func(c echo.Context) error {
		var err error
		if !origins.admitPage(c) || s.token.isSet() && !origins.SkipToken {
			err = s.admit(c, r.access, g)
		}
		if err == nil {
			err = withBody(c, limit, func() error { return recovered(func() error { return r.handler(c) }) })
		}
		refused, ok := errors.AsType[*refusal](err)
		if !ok {
			return err
		}
		if r.access == Agent {
			s.opts.Refused(refused.reason, HTTPSender(c.Request()))
		}
		return echo.NewHTTPError(refused.status, refused.message)
	}
}

// refusal is the answer to a request that the caller must mend.
type refusal struct {
	status  int
	reason  string // for Options.Refused
	message string
}

func (r *refusal) Error() string { return r.message }

func (s *Servers) replyError(router *echo.Echo) echo.HTTPErrorHandler {
	return func(err error, c echo.Context) {
		reply, ok := errors.AsType[*echo.HTTPError](err)
		if !ok {
			reply = echo.NewHTTPError(http.StatusInternalServerError, failureMessage)
			if r := c.Request(); r.Context().Err() == nil { // Otherwise the caller has only gone away.
				s.logFailure(r.Method+" "+c.Path(), HTTPSender(r), err)
			}
		}
		router.DefaultHTTPErrorHandler(reply, c)
	}
}
