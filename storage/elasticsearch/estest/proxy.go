package estest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// Fault answers a request in the database's place, and reports whether that went otherwise than it would have.
type Fault func(Request) (reply Reply, struck bool)

// Proxy stands on loopback between a client and the database.
type Proxy struct {
	// Address is its host and port.
	Address string

	mu       sync.Mutex
	fault    Fault
	strikes  int
	requests []Request
}

// NewProxy returns a proxy that passes everything on, and lasts as long as the test.
func NewProxy(t testing.TB) *Proxy {
	p := &Proxy{fault: None}
	server := httptest.NewServer(http.HandlerFunc(p.serve))
	t.Cleanup(server.Close)
	p.Address = server.Listener.Addr().String()
	return p
}

// Set applies a fault to the requests that follow.
func (p *Proxy) Set(fault Fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fault = fault
}

// Strikes is how many requests have met a fault.
func (p *Proxy) Strikes() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.strikes
}

// TakeRequests returns those that came since the last call, without their bodies.
func (p *Proxy) TakeRequests() (requests []Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	requests, p.requests = p.requests, nil
	return requests
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	p.mu.Lock()
	fault := p.fault
	p.requests = append(p.requests, Request{Method: r.Method, URI: r.RequestURI})
	p.mu.Unlock()

	reply, struck := fault(Request{r.Method, r.RequestURI, body})
	if struck {
		p.mu.Lock()
		p.strikes++
		p.mu.Unlock()
	}
	if reply.Status == 0 {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	_, _ = w.Write(reply.Body) // the client may have been killed
}
