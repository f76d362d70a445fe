package demo_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
	management "skywalking.apache.org/repo/goapi/collect/management/v3"

	"github.com/windhover-apm/windhover/oap/demo"
	"github.com/windhover-apm/windhover/oap/demo/shop"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A collector counts management calls, and hands over the ends of each stream's segments.
// It has no other receiver.
type collector struct {
	agent.UnimplementedTraceSegmentReportServiceServer
	management.UnimplementedManagementServiceServer

	refusal           error
	streams           chan []time.Time
	properties, pings atomic.Int64
}

func (c *collector) ReportInstanceProperties(context.Context, *management.InstanceProperties) (*common.Commands, error) {
	c.properties.Add(1)
	return &common.Commands{}, nil
}

func (c *collector) KeepAlive(context.Context, *management.InstancePingPkg) (*common.Commands, error) {
	c.pings.Add(1)
	return &common.Commands{}, nil
}

func (c *collector) Collect(stream agent.TraceSegmentReportService_CollectServer) error {
	if c.refusal != nil {
		return c.refusal
	}
	var ends []time.Time
	for {
		segment, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			c.streams <- ends
			return stream.SendAndClose(&common.Commands{})
		}
		if err != nil {
			return err
		}
		ends = append(ends, time.UnixMilli(segment.Spans[len(segment.Spans)-1].EndTime))
	}
}

func connect(t *testing.T, c *collector) *grpc.ClientConn {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	agent.RegisterTraceSegmentReportServiceServer(server, c)
	management.RegisterManagementServiceServer(server, c)
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)

	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close()) })
	return conn
}

func TestRunSendsHistoryAndThenLiveTraffic(t *testing.T) {
	c := &collector{streams: make(chan []time.Time, 100)}
	conn := connect(t, c)
	start := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	clock := clockwork.NewFakeClockAt(start)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	var log strings.Builder
	go func() { done <- demo.Run(ctx, conn, clock, slog.New(slog.NewTextHandler(&log, nil))) }()
	defer stop()

	requireNextStream := func(from, to time.Time) {
		t.Helper()
		select {
		case ends := <-c.streams:
			require.NotEmpty(t, ends)
			require.WithinRange(t, ends[0], from, from.Add(2*time.Second))
			require.WithinRange(t, ends[len(ends)-1], to.Add(-2*time.Second), to)
		case err := <-done:
			t.Fatalf("Run ended early: %v", err)
		}
	}
	instances := int64(len(shop.New(shop.Options{Rate: 1}).Instances()))

	for ago := 30 * time.Minute; ago > 0; ago -= 5 * time.Minute {
		requireNextStream(start.Add(-ago), start.Add(5*time.Minute-ago))
	}
	require.Equal(t, instances, c.properties.Load())
	require.Equal(t, instances, c.pings.Load())

	require.NoError(t, clock.BlockUntilContext(ctx, 2))
	clock.Advance(30 * time.Second)
	requireNextStream(start, clock.Now())
	require.Eventually(t, func() bool { return c.pings.Load() == 2*instances }, time.Minute, time.Millisecond)

	stop()
	require.NoError(t, <-done)
	for _, turnedOff := range []string{"logs", `"JVM metrics"`, "meters", "events"} {
		require.Equal(t, 1, strings.Count(log.String(), "data="+turnedOff), log.String())
	}
}

func TestRunReturnsTheServersRefusal(t *testing.T) {
	conn := connect(t, &collector{refusal: status.Error(codes.PermissionDenied, "wrong token")})
	err := demo.Run(t.Context(), conn, clockwork.NewFakeClock(), slog.New(slog.DiscardHandler))
	require.Equal(t, codes.PermissionDenied, status.Code(err))
	require.ErrorContains(t, err, "wrong token")
}
