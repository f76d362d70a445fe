package skywalking_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	profiling "skywalking.apache.org/repo/goapi/collect/language/profile/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/profile"
)

const (
	taskPoll     = "/skywalking.v3.ProfileTask/getProfileTaskCommands"
	snapshotPath = "/skywalking.v3.ProfileTask/collectSnapshot"
	goReportPath = "/skywalking.v3.ProfileTask/goProfileReport"
)

func (n node) createTask(service string) profile.Task {
	task, err := n.Profiles.Create(n.t.Context(), profile.Task{
		Service: n.Names.Service(service), Endpoint: "/cart", Minutes: 5, Threshold: 100, DumpPeriod: 20, MaxSamplings: 3,
	}, now())
	require.NoError(n.t, err)
	return task
}

// flames lists the frames of a segment's trees with their counts and durations.
func (n node) flames(segmentID string) (lines []string) {
	n.Settle()
	trees, err := n.Profiles.Analyze(n.t.Context(), map[string][]profile.Period{segmentID: {{Start: now(), End: now() + 1000}}})
	require.NoError(n.t, err)
	for _, e := range slices.Concat(trees...) {
		lines = append(lines, fmt.Sprint(e.Frame, " ", e.Count, " ", e.Duration))
	}
	return lines
}

func threadDump(sequence int32, frames ...string) *profiling.ThreadSnapshot {
	return &profiling.ThreadSnapshot{
		TaskId: "task", TraceSegmentId: "s", Sequence: sequence, Time: now() + 20*int64(sequence), Stack: &profiling.ThreadStack{CodeSignatures: frames},
	}
}

func TestAProfilingTaskFromPollToFinish(t *testing.T) {
	for _, prefix := range []string{"/skywalking.v3.ProfileTask/", "/ProfileTask/"} {
		n, _ := startPolled(t, coretest.Options{})
		service := strings.Repeat("long", 200)
		poll := &profiling.ProfileTaskCommandQuery{Service: service, ServiceInstance: "one", LastCommandTime: -1}
		require.Empty(t, n.poll(t.Context(), prefix+"getProfileTaskCommands", poll))

		task, at := n.createTask(service), strconv.FormatInt(now(), 10)
		require.Equal(t, []string{
			"ProfileTaskQuery", "TaskId=" + task.ID(), "EndpointName=/cart", "Duration=5", "MinDurationThreshold=100", "DumpPeriod=20",
			"MaxSamplingCount=3", "StartTime=" + at, "CreateTime=" + at,
		}, n.poll(t.Context(), prefix+"getProfileTaskCommands", poll))
		poll.LastCommandTime = now()
		require.Empty(t, n.poll(t.Context(), prefix+"getProfileTaskCommands", poll))

		require.NoError(t, n.stream(prefix+"collectSnapshot",
			threadDump(0, "main", "read"), raw([]byte{0xff}), &profiling.ThreadSnapshot{TaskId: "task"}, threadDump(1, "main")))
		require.NoError(t, n.call(prefix+"reportTaskFinish", &profiling.ProfileTaskFinishReport{Service: service, ServiceInstance: "one", TaskId: task.ID()}))
		require.Equal(t, []string{"main 2 20ms", "read 1 0s"}, n.flames("s"))
		require.Equal(t, 2, n.Dropped("malformed"))
		logs, err := n.Profiles.Logs(t.Context(), task)
		require.NoError(t, err)
		require.Equal(t, []profile.Log{{Instance: "one", Operation: profile.Finished, Time: now()}, {Instance: "one", Operation: profile.Notified, Time: now()}}, logs)
	}
}

func TestTasksGoOnlyToHoldersOfTheToken(t *testing.T) {
	n, _ := startPolled(t, coretest.Options{Env: map[string]string{"SW_AUTHENTICATION": "secret"}})
	n.createTask("web")
	poll := &profiling.ProfileTaskCommandQuery{Service: "web"}
	require.Empty(t, n.poll(t.Context(), taskPoll, poll))
	require.NotEmpty(t, n.poll(metadata.AppendToOutgoingContext(t.Context(), "authentication", "secret"), taskPoll, poll))
	err := n.conn.Invoke(metadata.AppendToOutgoingContext(t.Context(), "authentication", "wrong"), taskPoll, poll, &common.Commands{})
	require.Equal(t, codes.PermissionDenied, status.Code(err))
	require.Equal(t, codes.PermissionDenied, status.Code(n.stream(snapshotPath, threadDump(0, "main"))))
	require.Equal(t, codes.PermissionDenied, status.Code(n.stream(goReportPath, goProfileChunk("task", nil, true))))
}

func goProfileChunk(taskID string, data []byte, isLast bool) proto.Message {
	m := protowire.AppendString(protowire.AppendTag(nil, 1, protowire.BytesType), taskID)
	m = protowire.AppendBytes(protowire.AppendTag(m, 2, protowire.BytesType), data)
	return raw(protowire.AppendVarint(protowire.AppendTag(m, 3, protowire.VarintType), protowire.EncodeBool(isLast)))
}

// cpuProfile has five samples of the segment s, three of them in a function that was inlined.
func cpuProfile(t testing.TB, copies int) []byte {
	functions := []*pprof.Function{{ID: 1, Name: "serve"}, {ID: 2, Name: "sum"}, {ID: 3, Name: "add"}}
	serve := &pprof.Location{ID: 1, Line: []pprof.Line{{Function: functions[0], Line: 7}}}
	sum := &pprof.Location{ID: 2, Line: []pprof.Line{{Function: functions[2], Line: 9}, {Function: functions[1], Line: 8}}}
	label := map[string][]string{"traceSegmentID": {"s"}}
	var data bytes.Buffer
	require.NoError(t, (&pprof.Profile{
		SampleType: []*pprof.ValueType{{Type: "samples", Unit: "count"}}, PeriodType: &pprof.ValueType{Type: "cpu", Unit: "nanoseconds"},
		Period: int64(20 * time.Millisecond), Function: functions, Location: []*pprof.Location{serve, sum},
		Sample: slices.Repeat([]*pprof.Sample{
			{Location: []*pprof.Location{sum, serve}, Value: []int64{3}, Label: label},
			{Location: []*pprof.Location{serve}, Value: []int64{2}, Label: label},
			{Location: []*pprof.Location{serve}, Value: []int64{50}},
		}, copies),
	}).Write(&data))
	return data.Bytes()
}

func TestBadGoProfilesLoseNoGoodOne(t *testing.T) {
	n, _ := startPolled(t, coretest.Options{})
	var inflating bytes.Buffer
	writer := gzip.NewWriter(&inflating)
	_, err := writer.Write(make([]byte, 17<<20))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	good, half := cpuProfile(t, 1), make([]byte, 9<<20)

	require.NoError(t, n.stream(goReportPath,
		goProfileChunk("garbage", []byte("not a profile"), true), goProfileChunk("", good, true), goProfileChunk("cut", good[:30], true),
		goProfileChunk("large", half, false), goProfileChunk("large", half, false), goProfileChunk("large", half, true),
		goProfileChunk("inflating", inflating.Bytes(), true), goProfileChunk("many", bytes.Repeat([]byte{0x12, 0}, 1_000_001), true),
		goProfileChunk("left", good[:10], false),
		goProfileChunk("task", good[:10], false), goProfileChunk("task", good[10:], false), goProfileChunk("task", nil, true),
		goProfileChunk("left", good[:10], false)))
	require.Equal(t, []string{"serve:7 5 100ms", "sum:8 3 60ms", "add:9 3 60ms"}, n.flames("s"))
	require.Equal(t, []int{3, 3, 2}, []int{n.Dropped("malformed"), n.Dropped("too_large"), n.Dropped("incomplete")})
}

func TestAGoProfileOf40MiBOfStacksIsCounted(t *testing.T) {
	n, _ := startPolled(t, coretest.Options{})
	require.NoError(t, n.stream(goReportPath, goProfileChunk(strings.Repeat("t", 60), cpuProfile(t, 200_000), true)))
	n.Settle()
	require.Equal(t, 1, n.Dropped("too_large"))
}

func TestAGoProfileShowsWhileItsStreamIsOpen(t *testing.T) {
	n, _ := startPolled(t, coretest.Options{})
	require.NoError(t, n.open(goReportPath).SendMsg(goProfileChunk("task", cpuProfile(t, 1), true)))
	require.Eventually(t, func() bool { return len(n.flames("s")) == 3 }, 10*time.Second, time.Millisecond)
}

// BenchmarkProfiling includes the client, analysis and the memory backend.
func BenchmarkProfiling(b *testing.B) {
	n, _ := startPolled(b, coretest.Options{})
	n.createTask("web")
	dumps := slices.Repeat([]proto.Message{threadDump(0, slices.Repeat([]string{"com.example.shop.CartController.add:120"}, 50)...)}, 1000)
	upload := goProfileChunk("task", cpuProfile(b, 5000), true)
	for name, send := range map[string]func() error{
		"poll": func() error {
			return n.call(taskPoll, &profiling.ProfileTaskCommandQuery{Service: "web", LastCommandTime: now()})
		},
		"1000_dumps":     func() error { defer n.Settle(); return n.stream(snapshotPath, dumps...) },
		"15000_cpu_rows": func() error { defer n.Settle(); return n.stream(goReportPath, upload) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, send())
			}
		})
	}
}
