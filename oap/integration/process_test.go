//go:build integration

package integration

import (
	"bytes"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// patience bounds every wait. It is long, since these tests judge results and not speed.
	patience = time.Minute
	poll     = 100 * time.Millisecond
)

// A process is a program that runs until it is stopped or its test ends.
type process struct {
	name   string
	cmd    *exec.Cmd
	cancel context.CancelFunc
	exited chan struct{}
}

// start runs a program in a new folder. It gets env but none of the caller's
// SW_ variables, and its output is shown if the test fails.
func start(t *testing.T, env []string, program string, args ...string) *process {
	t.Helper()
	// Not t.Context, which would stop all at once: agents must stop before their server.
	ctx, cancel := context.WithCancel(context.WithoutCancel(t.Context()))
	var output bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SW_") }), env...)
	cmd.Stdout, cmd.Stderr = &output, &output
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = patience
	p := &process{name: filepath.Base(program), cmd: cmd, cancel: cancel, exited: make(chan struct{})}

	require.NoError(t, cmd.Start())
	go func() {
		defer close(p.exited)
		_ = cmd.Wait() // the outcome is in cmd.ProcessState
	}()
	t.Cleanup(func() {
		if state := p.stop(); t.Failed() {
			t.Logf("%s (%v) wrote:\n%s", p.name, state, &output)
		}
	})
	return p
}

// stop sends SIGTERM, waits, and tells how the process ended.
func (p *process) stop() *os.ProcessState {
	p.cancel()
	<-p.exited
	return p.cmd.ProcessState
}

// await returns once ready holds, and fails at once if the process ends first.
func (p *process) await(t *testing.T, ready func() bool) {
	t.Helper()
	timeout := time.After(patience)
	for !ready() {
		select {
		case <-p.exited:
			t.Fatalf("%s ended before it was ready", p.name)
		case <-timeout:
			t.Fatalf("%s is not ready after %v", p.name, patience)
		case <-time.After(poll):
		}
	}
}

// A port is a TCP port on the loopback address.
type port int

// freePort returns a port that nothing listens on. It leaves a connection there
// in TIME_WAIT, so that for a minute the kernel offers the port to no other test.
func freePort(t *testing.T) port {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	require.NoError(t, err)
	defer client.Close()
	accepted, err := listener.Accept()
	require.NoError(t, err)
	require.NoError(t, accepted.Close())
	return port(listener.Addr().(*net.TCPAddr).Port)
}

func (p port) String() string  { return strconv.Itoa(int(p)) }
func (p port) address() string { return "127.0.0.1:" + p.String() }
func (p port) url() string     { return "http://" + p.address() }

// open tests the port without a request, which an agent would trace.
func (p port) open() bool {
	conn, err := net.Dial("tcp", p.address())
	return err == nil && conn.Close() == nil
}
