//go:build integration

package integration

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	s := &server{grpc: freePort(t), http: freePort(t), started: time.Now()}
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

// onEachStorage runs a test against a server on each backend, in parallel with other tests.
func onEachStorage(t *testing.T, test func(*testing.T, *server)) {
	t.Parallel()
	for _, storage := range []string{"memory", "embedded"} {
		t.Run(storage, func(t *testing.T) {
			t.Parallel()
			test(t, startServer(t, []string{"SW_STORAGE=" + storage}))
		})
	}
}

func newClient() *http.Client { return &http.Client{Timeout: patience} }

// call makes a GET request that must end with status.
func call(t require.TestingT, url string, status int) {
	got, err := get(url)
	require.NoError(t, err)
	require.Equal(t, status, got, url)
}

// get returns the status of a GET request.
func get(url string) (int, error) {
	response, err := newClient().Get(url)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}
