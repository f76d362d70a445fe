package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

func checkHealth(t *testing.T, conn *grpc.ClientConn) error {
	reply, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})
	if err == nil {
		require.Equal(t, grpc_health_v1.HealthCheckResponse_SERVING, reply.GetStatus())
	}
	return err
}

func TestTheAgentTokenOverGRPC(t *testing.T) {
	n := newNode(t)
	n.sharing.Authentication = "t"
	n.prepare().RegisterAgentServiceWithPolls(testService(accept), nil, "poll")
	conn := dial(t, n.start().GRPCAddr())
	right := metadata.AppendToOutgoingContext(t.Context(), "authentication", "t")
	wrong := metadata.AppendToOutgoingContext(t.Context(), "authentication", "T")

	require.NoError(t, checkHealth(t, conn))
	require.NoError(t, collect(right, conn, RawMessage("x")))
	reply, err := call(right, conn, "poll", "settings")
	require.NoError(t, err)
	require.Equal(t, "settings", reply)
	reply, err = call(t.Context(), conn, "poll", "settings")
	require.NoError(t, err)
	require.Empty(t, reply)
	require.Empty(t, n.refusals())

	require.Equal(t, codes.PermissionDenied, status.Code(collect(t.Context(), conn, RawMessage("x"))))
	_, err = call(t.Context(), conn, "call", "x")
	require.Equal(t, codes.PermissionDenied, status.Code(err))
	_, err = call(wrong, conn, "poll", "x")
	require.Equal(t, codes.PermissionDenied, status.Code(err))
	require.Equal(t, []string{"missing_token 127.0.0.1", "missing_token 127.0.0.1", "wrong_token 127.0.0.1"}, n.refusals())
}

func TestPollsReachTheirHandlerIfNoTokenIsSet(t *testing.T) {
	n := newNode(t).prepare()
	n.RegisterAgentServiceWithPolls(testService(accept), nil, "poll")
	reply, err := call(t.Context(), dial(t, n.start().GRPCAddr()), "poll", "settings")
	require.NoError(t, err)
	require.Equal(t, "settings", reply)
}

func TestAnAgentNeverGetsUnknown(t *testing.T) {
	n := newNode(t).prepare()
	n.RegisterAgentService(testService(func(_ context.Context, m RawMessage) error {
		switch string(m) {
		case "plain":
			return errors.New("detail")
		case "unknown":
			return status.Error(codes.Unknown, "detail")
		case "cancelled":
			return fmt.Errorf("wait: %w", context.Canceled)
		case "invalid":
			return status.Error(codes.InvalidArgument, "mend it")
		}
		panic("detail")
	}), nil)
	conn := dial(t, n.start().GRPCAddr())
	for request, want := range map[string]codes.Code{
		"plain": codes.Internal, "unknown": codes.Internal, "panic": codes.Internal, "cancelled": codes.Canceled, "invalid": codes.InvalidArgument,
	} {
		_, unary := call(t.Context(), conn, "call", request)
		for _, err := range []error{unary, collect(t.Context(), conn, RawMessage(request))} {
			require.Equal(t, want, status.Code(err), request)
			require.NotContains(t, err.Error(), "detail")
		}
	}
}

func TestMessagesAreDecompressedAndLimited(t *testing.T) {
	const limit = 5 << 20 // above grpc-go's default, and the windows
	n := newNode(t)
	n.core.MaxMessageSize = limit
	n.prepare().RegisterAgentService(testService(accept), nil)
	conn := dial(t, n.start().GRPCAddr(), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(limit)))
	full := strings.Repeat("0123", limit/4)
	for _, compressor := range []string{"identity", "gzip"} {
		reply, err := call(t.Context(), conn, "call", full, grpc.UseCompressor(compressor))
		require.NoError(t, err)
		require.Zero(t, strings.Compare(full, reply))
		_, err = call(t.Context(), conn, "call", full+"x", grpc.UseCompressor(compressor))
		require.Equal(t, codes.ResourceExhausted, status.Code(err))
	}
	stopNow(t, n.Servers) // The status is sent before the handler returns.
	require.Equal(t, []string{"too_large 127.0.0.1", "too_large 127.0.0.1"}, n.refusals())
}

func TestARawMessageReusesItsBuffer(t *testing.T) {
	var m RawMessage
	fill := func(data mem.BufferSlice) {
		if err := (codec{}).Unmarshal(data, &m); err != nil {
			t.Fatal(err)
		}
	}
	fill(mem.BufferSlice{make(mem.SliceBuffer, 2*maxIdleBuffer)})
	parts := mem.BufferSlice{mem.SliceBuffer("ab"), mem.SliceBuffer("cd")}
	require.Zero(t, testing.AllocsPerRun(10, func() { fill(parts) }))
	require.Equal(t, "abcd", string(m))
	require.Less(t, cap(m), maxIdleBuffer)
	fill(nil)
	require.Empty(t, m)
}

// BenchmarkIntake times a message of a segment's size, from sender to handler, in streams of several lengths.
func BenchmarkIntake(b *testing.B) {
	n := newNode(b).prepare()
	n.RegisterAgentService(testService(accept), nil)
	conn := dial(b, n.start().GRPCAddr())
	for _, length := range []int{1, 10, 300} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			messages := slices.Repeat([]RawMessage{make(RawMessage, 940)}, length)
			for b.Loop() {
				require.NoError(b, collect(b.Context(), conn, messages...))
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*length), "ns/message")
		})
	}
}
