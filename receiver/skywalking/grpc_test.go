package skywalking_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

func (n node) open(method string) grpc.ClientStream {
	stream, err := n.conn.NewStream(n.t.Context(), &grpc.StreamDesc{ClientStreams: true}, method)
	require.NoError(n.t, err)
	return stream
}

func (n node) stream(method string, messages ...proto.Message) error {
	stream := n.open(method)
	for _, m := range messages {
		if stream.SendMsg(m) != nil {
			break // the reply has the cause
		}
	}
	require.NoError(n.t, stream.CloseSend())
	return stream.RecvMsg(&common.Commands{})
}

func (n node) call(method string, request proto.Message) error {
	return n.conn.Invoke(n.t.Context(), method, request, &common.Commands{})
}

// raw is a message that is sent as the given bytes.
func raw(data []byte) proto.Message {
	m := &emptypb.Empty{}
	m.ProtoReflect().SetUnknown(data)
	return m
}

func TestSegmentsUnderBothNames(t *testing.T) {
	for _, service := range []string{"/skywalking.v3.TraceSegmentReportService", "/TraceSegmentReportService"} {
		n := start(t, nil)
		require.NoError(t, n.stream(service+"/collect"))
		require.NoError(t, n.stream(service+"/collect", segment("web", "1"), raw([]byte{0x0a, 0x7f}), segment("", "bad"), segment("web", "2")))
		require.NoError(t, n.call(service+"/collectInSync", &agent.SegmentCollection{
			Segments: []*agent.SegmentObject{segment("web", "3"), segment("", "bad"), segment("web", "4")},
		}))
		require.ElementsMatch(t, []string{"1", "2", "3", "4"}, n.traces())
		require.Equal(t, 1, n.Dropped("malformed"))
		require.Equal(t, 2, n.Dropped("no_service"))
	}
}

func TestADamagedCollectionKeepsItsBeginning(t *testing.T) {
	n := start(t, nil)
	whole, err := proto.Marshal(&agent.SegmentCollection{Segments: []*agent.SegmentObject{segment("web", "1"), segment("web", "2")}})
	require.NoError(t, err)
	require.NoError(t, n.call("/TraceSegmentReportService/collectInSync", raw(whole[:len(whole)-1])))
	require.Equal(t, []string{"1"}, n.traces())
	require.Equal(t, 1, n.Dropped("malformed"))
}

func TestAStreamThatNeverEnds(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.open("/skywalking.v3.TraceSegmentReportService/collect").SendMsg(segment("web", "1")))
	require.Eventually(t, func() bool { return len(n.traces()) == 1 }, time.Minute, 5*time.Millisecond)
}

func TestAStoppingServerAcknowledgesNothing(t *testing.T) {
	n := start(t, nil)
	n.Journal.CloseIntake()
	require.Equal(t, codes.Unavailable, status.Code(n.stream("/TraceSegmentReportService/collect", segment("web", "1"))))
	require.Equal(t, codes.Unavailable, status.Code(n.call("/ManagementService/keepAlive", raw(nil))))
	code, _ := n.postJSON("/v3/segments", "["+segmentJSON("web", "1")+"]")
	require.Equal(t, 503, code)
	require.Equal(t, 3, n.Dropped("server_stopping"))
}

func TestPollsNeedNoTokenButDataDoes(t *testing.T) {
	c := coretest.New(t, coretest.Options{Env: map[string]string{"SW_AUTHENTICATION": "secret", "SW_RECEIVER_PROFILE": "-", "SW_CONFIGURATION_DISCOVERY": "-"}})
	analyzer, err := analysis.New(c.Core)
	require.NoError(t, err)
	n := run(t, c, skywalking.NewPolls(c.Core), skywalking.NewTrace(c.Core, analyzer), skywalking.NewManagement(c.Core))
	withToken := metadata.AppendToOutgoingContext(t.Context(), "authentication", "secret")
	for _, poll := range []string{
		"/skywalking.v3.ProfileTask/getProfileTaskCommands", "/ProfileTask/getProfileTaskCommands",
		"/skywalking.v3.ConfigurationDiscoveryService/fetchConfigurations",
		"/skywalking.v10.AsyncProfilerTask/getAsyncProfilerTaskCommands", "/skywalking.v10.PprofTask/getPprofTaskCommands",
	} {
		require.NoError(t, n.call(poll, raw(nil)), poll)
		var reply common.Commands
		require.NoError(t, n.conn.Invoke(withToken, poll, raw(nil), &reply), poll)
		require.Empty(t, reply.GetCommands())
	}
	require.Equal(t, codes.PermissionDenied, status.Code(n.stream("/TraceSegmentReportService/collect", segment("web", "1"))))
	require.Equal(t, codes.PermissionDenied, status.Code(n.call("/ManagementService/keepAlive", raw(nil))))
	code, _ := n.postJSON("/v3/segment", segmentJSON("web", "1"))
	require.Equal(t, 401, code)
	require.Empty(t, n.traces())
}

// BenchmarkStream includes the client, analysis and the memory backend, with 1000 segments to a stream.
func BenchmarkStream(b *testing.B) {
	n := start(b, nil)
	batch := slices.Repeat([]proto.Message{segment("web", "1")}, 1000)
	for b.Loop() {
		require.NoError(b, n.stream("/TraceSegmentReportService/collect", batch...))
	}
}
