package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"sync/atomic"
	"testing"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/windhover-apm/windhover/config"
)

func TestAgentsMoveToTheSharingPorts(t *testing.T) {
	n := newNode(t).useSharingPorts()
	n.RegisterAgentService(testService(accept), nil)
	n.start()
	require.Equal(t, [4]int{200, 404, 200, 200}, statuses(t, n.HTTPAddr()))
	require.Equal(t, [4]int{200, 200, 404, 404}, statuses(t, n.AgentHTTPAddr()))
	require.NoError(t, collect(t.Context(), dial(t, n.AgentGRPCAddr())))
	require.Equal(t, codes.Unimplemented, status.Code(collect(t.Context(), dial(t, n.GRPCAddr()))))
}

func TestAPortInUseNamesItsSettingAndLeavesNoneOpen(t *testing.T) {
	first := newNode(t).prepare().start()
	n := newNode(t)
	n.core.GRPCPort = int(netip.MustParseAddrPort(first.GRPCAddr()).Port())
	err := n.prepare().Listen(t.Context())
	require.ErrorContains(t, err, "address already in use; check core.default.gRPCPort (SW_CORE_GRPC_PORT)")
	require.Empty(t, n.ports)
}

func TestMistakesInRegistration(t *testing.T) {
	n := newNode(t).prepare()
	n.RegisterAgentService(testService(accept), nil)
	n.RegisterAgentServiceWithPolls(testService(accept), nil, "collect")
	n.RegisterAgentService(&grpc.ServiceDesc{ServiceName: "Other", HandlerType: (*io.Reader)(nil)}, 1)
	require.Equal(t, map[string]Access{"POST /public": Public, "POST /agent": Agent, "POST /read": Read, "POST /admin": Admin}, n.Routes())
	n.RegisterPublicRoute(http.MethodPost, "/admin", nil)
	require.EqualError(t, n.Listen(t.Context()), `gRPC service Test is registered twice
gRPC service Test has no unary method collect
int does not implement gRPC service Other
route POST /admin is registered twice`)
}

func TestStopEndsEndlessCallsAndWaitsForTheirHandlers(t *testing.T) {
	var returned atomic.Int32
	entered := make(chan struct{})
	linger := func(ctx context.Context) error {
		entered <- struct{}{}
		<-ctx.Done()
		time.Sleep(20 * time.Millisecond) // A Stop that did not wait would return meanwhile.
		returned.Add(1)
		return ctx.Err()
	}
	n := newNode(t).prepare()
	n.RegisterAgentService(testService(func(ctx context.Context, _ RawMessage) error { return linger(ctx) }), nil)
	n.RegisterAgentRoute(http.MethodPost, "/linger", func(c echo.Context) error { return linger(c.Request().Context()) })
	n.start()

	connect := func(addr string) net.Conn {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", addr)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, conn.Close()) })
		return conn
	}
	connect(n.GRPCAddr()) // never shakes hands
	_, err := fmt.Fprint(connect(n.HTTPAddr()), "POST /linger HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
	require.NoError(t, err)
	stream, err := openStream(t.Context(), dial(t, n.GRPCAddr()))
	require.NoError(t, err)
	require.NoError(t, stream.SendMsg(RawMessage("x")))
	<-entered
	<-entered

	stopped := make(chan error, 1)
	go func() { stopped <- n.Stop(t.Context()) }()
	select {
	case err := <-stopped:
		require.NoError(t, err)
	case <-time.After(handshakeTimeout / 2):
		t.Fatal("Stop waits for the silent connection")
	}
	require.EqualValues(t, 2, returned.Load())
}

func TestStopLetsAShortCallEnd(t *testing.T) {
	entered := make(chan struct{})
	n := newNode(t).prepare()
	n.RegisterAgentService(testService(func(context.Context, RawMessage) error { close(entered); return nil }), nil)
	conn := dial(t, n.start().GRPCAddr())
	stream, err := openStream(t.Context(), conn)
	require.NoError(t, err)
	require.NoError(t, stream.SendMsg(RawMessage("x")))
	<-entered

	state := conn.GetState()
	stopped := make(chan error)
	go func() { stopped <- n.Stop(t.Context()) }()
	conn.WaitForStateChange(t.Context(), state) // The server has said that it is going away.
	require.NoError(t, stream.CloseSend())
	require.NoError(t, stream.RecvMsg(new(RawMessage)))
	require.NoError(t, <-stopped)
}

func TestBadSettings(t *testing.T) {
	for want, spoil := range map[string]func(*node){
		"restHost: must not be empty":                func(n *node) { n.core.RESTHost = "" },
		"gRPCHost: want a host name":                 func(n *node) { n.core.GRPCHost = "localhost:11800" },
		"restPort: want 0 to 65535, not 70000":       func(n *node) { n.sharing.RESTPort = 70000 },
		"restContextPath: want a plain path":         func(n *node) { n.core.RESTContextPath = "/*" },
		"gRPCSslKeyPath: must be set":                func(n *node) { n.core.GRPCSSLEnabled = true },
		"gRPCSslEnabled: needs a gRPCPort":           func(n *node) { n.sharing.GRPCSSLEnabled = true },
		"gRPCSslTrustedCAsPath: client certificates": func(n *node) { n.sharing.GRPCSSLTrustedCAsPath = "ca.pem" },
		"trustedHosts: want host names":              func(n *node) { n.core.TrustedHosts = []string{"https://apm.test"} },
		"every reader is an administrator":           func(n *node) { n.core.ReadCredential, n.core.AdminCredential = "x", "x" },
		"every agent is an administrator":            func(n *node) { n.sharing.Authentication, n.core.AdminCredential = "x", "x" },
	} {
		n := newNode(t)
		spoil(n)
		_, err := New(n.core, n.sharing, n.opts)
		require.ErrorContains(t, err, want)
	}
}

func TestTheSharingServerDecodesFromTheDefaults(t *testing.T) {
	c, err := config.Load("", func(name string) (string, bool) { return "123", name == "SW_AUTHENTICATION" })
	require.NoError(t, err)
	var got SharingConfig
	require.NoError(t, c.Decode("receiver-sharing-server", &got))
	require.Equal(t, SharingConfig{Endpoints: Endpoints{RESTContextPath: "/", MaxMessageSize: 50 << 20}, Authentication: "123"}, got)
}
