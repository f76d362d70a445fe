//go:build integration

package integration

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// A server is the real binary, in UTC, with a folder and ports of its own.
type server struct {
	grpc, http port
	started    time.Time
}

// startServer runs oap with args, and returns when it is healthy. The test
// fails unless the server also shuts down cleanly.
func startServer(t *testing.T, env []string, args ...string) *server {
	t.Helper()
	ports := freePorts(t, 2)
	s := &server{grpc: ports[0], http: ports[1], started: time.Now()}
	env = append([]string{"TZ=UTC", "SW_CORE_GRPC_PORT=" + s.grpc.String(), "SW_CORE_REST_PORT=" + s.http.String()}, env...)
	p := start(t, env, absolute(t, binary), args...)
	t.Cleanup(func() {
		state := p.stop()
		assert.True(t, state.Success(), "the server ended with %v", state)
	})
	p.await(t, func() bool {
		status, err := get(s.http.url() + "/healthcheck")
		return err == nil && status == http.StatusOK
	})
	return s
}

func newClient() *http.Client { return &http.Client{Timeout: patience} }

// get returns the status of a GET request.
func get(url string) (int, error) {
	response, err := newClient().Get(url)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}
