package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/encoding"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// node is a server under test, with a route at each access level.
type node struct {
	t       testing.TB
	core    Config
	sharing SharingConfig
	opts    Options
	exposed bool // its loopback listeners claim to be on every interface
	*Servers

	mu      sync.Mutex
	refused []string
}

func newNode(t testing.TB) *node {
	return &node{t: t, core: Config{Endpoints: Endpoints{RESTHost: "127.0.0.1", GRPCHost: "127.0.0.1"}}}
}

type exposedListener struct{ net.Listener }

func (l exposedListener) Addr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4zero, Port: l.Listener.Addr().(*net.TCPAddr).Port}
}

func (n *node) prepare() *node {
	n.opts.Refused = func(reason, sender string) {
		n.mu.Lock()
		defer n.mu.Unlock()
		n.refused = append(n.refused, reason+" "+sender)
	}
	s, err := New(n.core, n.sharing, n.opts)
	require.NoError(n.t, err)
	n.t.Cleanup(func() { stopNow(n.t, s) })
	if listen := s.listen; n.exposed {
		s.listen = func(ctx context.Context, network, address string) (net.Listener, error) {
			l, err := listen(ctx, network, address)
			return exposedListener{l}, err
		}
	}
	repeat := func(c echo.Context) error {
		body, err := io.ReadAll(c.Request().Body)
		if err != nil {
			return errors.New("the cause is lost here")
		}
		if IsAdmin(c.Request().Context()) {
			body = append(body, "admin"...)
		}
		return c.String(http.StatusOK, string(body))
	}
	s.RegisterPublicRoute(http.MethodPost, "/public", repeat)
	s.RegisterAgentRoute(http.MethodPost, "/agent", repeat)
	s.RegisterReadRoute(http.MethodPost, "/read", repeat)
	s.RegisterAdminRoute(http.MethodPost, "/admin", repeat)
	n.Servers = s
	return n
}

func (n *node) start() *node {
	require.NoError(n.t, n.Listen(n.t.Context()))
	return n
}

func (n *node) refusals() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.refused
}

// stopNow stops with no grace.
func stopNow(t testing.TB, s *Servers) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	require.NoError(t, s.Stop(ctx))
}

// onLoopback returns where a listener really is, whatever it claims.
func onLoopback(addr string) string { return "127.0.0.1" + addr[strings.LastIndex(addr, ":"):] }

// post sends a request with the given pairs of header name and value.
func post(t testing.TB, addr, path string, body io.Reader, headers ...string) (status int, reply string) {
	t.Helper()
	r, err := http.NewRequestWithContext(t.Context(), http.MethodPost, "http://"+onLoopback(addr)+path, body)
	require.NoError(t, err)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	r.Host = r.Header.Get("Host")
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	require.NoError(t, err)
	text, err := io.ReadAll(response.Body)
	require.NoError(t, errors.Join(err, response.Body.Close()))
	return response.StatusCode, string(text)
}

// statuses returns the answers of the public, agent, read and admin routes.
func statuses(t testing.TB, addr string, headers ...string) (codes [4]int) {
	t.Helper()
	for i, path := range []string{"/public", "/agent", "/read", "/admin"} {
		codes[i], _ = post(t, addr, path, nil, headers...)
	}
	return codes
}

func dial(t testing.TB, addr string, options ...grpc.DialOption) *grpc.ClientConn {
	t.Helper()
	conn, err := grpc.NewClient(onLoopback(addr), append([]grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithNoProxy(),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(codec{encoding.GetCodecV2("proto")})),
	}, options...)...)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close()) })
	return conn
}

// testService passes each message to handle. Its unary methods, "call" and "poll", answer with their request.
func testService(handle func(context.Context, RawMessage) error) *grpc.ServiceDesc {
	unary := func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var m RawMessage
		if err := decode(&m); err != nil {
			return nil, err
		}
		return m, handle(ctx, m)
	}
	collect := func(_ any, stream grpc.ServerStream) error {
		var m RawMessage
		for {
			err := stream.RecvMsg(&m)
			if errors.Is(err, io.EOF) {
				return stream.SendMsg(RawMessage{})
			}
			if err == nil {
				err = handle(stream.Context(), m)
			}
			if err != nil {
				return err
			}
		}
	}
	return &grpc.ServiceDesc{
		ServiceName: "Test",
		Methods:     []grpc.MethodDesc{{MethodName: "call", Handler: unary}, {MethodName: "poll", Handler: unary}},
		Streams:     []grpc.StreamDesc{{StreamName: "collect", Handler: collect, ClientStreams: true}},
	}
}

func accept(context.Context, RawMessage) error { return nil }

func openStream(ctx context.Context, conn *grpc.ClientConn) (grpc.ClientStream, error) {
	return conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, "/Test/collect")
}

func collect(ctx context.Context, conn *grpc.ClientConn, messages ...RawMessage) error {
	stream, err := openStream(ctx, conn)
	if err != nil {
		return err
	}
	for _, m := range messages {
		if stream.SendMsg(m) != nil {
			break // RecvMsg gives the cause.
		}
	}
	if err := stream.CloseSend(); err != nil {
		return err
	}
	return stream.RecvMsg(new(RawMessage))
}

func call(ctx context.Context, conn *grpc.ClientConn, method, request string, options ...grpc.CallOption) (string, error) {
	var reply RawMessage
	err := conn.Invoke(ctx, "/Test/"+method, RawMessage(request), &reply, options...)
	return string(reply), err
}

// useSharingPorts gives agents ports of their own. Port 0 cannot ask for those, so stand-ins are mapped to it.
func (n *node) useSharingPorts() *node {
	n.sharing.RESTPort, n.sharing.GRPCPort = 1, 1
	n.prepare()
	listen := n.listen
	n.listen = func(ctx context.Context, network, address string) (net.Listener, error) {
		require.Equal(n.t, "127.0.0.1", hostOf(address))
		return listen(ctx, network, "127.0.0.1:0")
	}
	return n
}
