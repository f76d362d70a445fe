package skywalking_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/oal/agg/aggtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

const (
	collectMeters       = "/skywalking.v3.MeterReportService/collect"
	collectMeterBatches = collectMeters + "Batch"
)

type meterNode struct {
	*coretest.Node
	t    testing.TB
	conn *grpc.ClientConn
}

func startMeters(t testing.TB) meterNode {
	n := coretest.New(t, coretest.Options{})
	meters, err := skywalking.NewMeters(n.Core, []string{"datasource", "threadpool", "go-runtime", "python-runtime", "java-agent"})
	require.NoError(t, err)
	n.Run(meters)
	conn, err := grpc.NewClient("passthrough:///"+n.Servers.AgentGRPCAddr(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close()) })
	return meterNode{n, t, conn}
}

func (n meterNode) open(ctx context.Context, method string, messages ...proto.Message) grpc.ClientStream {
	stream, err := n.conn.NewStream(ctx, &grpc.StreamDesc{ClientStreams: true}, method)
	require.NoError(n.t, err)
	for _, m := range messages {
		require.NoError(n.t, stream.SendMsg(m))
	}
	return stream
}

func (n meterNode) finish(stream grpc.ClientStream) {
	require.NoError(n.t, stream.CloseSend())
	require.NoError(n.t, stream.RecvMsg(new(agent.MeterData)))
}

// minutes gives an instance's results for this minute and the next.
func (n meterNode) minutes(metric, instance string) string {
	n.Settle()
	m, _ := n.Metrics.Lookup(metric)
	e := entity.Entity{Scope: entity.ScopeInstance, Service: entity.Service{Name: "shop"}, Name: instance}
	results, err := n.Metrics.Series(n.t.Context(), m, e, calendar.Range{Calendar: *n.Calendar, Step: calendar.Minute, From: now(), To: now() + 120_000})
	require.NoError(n.t, err)
	texts := []string{"-", "-"}
	for i, result := range results {
		if result != nil {
			texts[i] = aggtest.Format(*result)
		}
	}
	return strings.Join(texts, ", ")
}

func meterValue(name string, value float64, labels ...*agent.Label) *agent.MeterData {
	return &agent.MeterData{Metric: &agent.MeterData_SingleValue{SingleValue: &agent.MeterSingleValue{Name: name, Value: value, Labels: labels}}}
}

func poolMeter(shard string, value float64) *agent.MeterData {
	return meterValue("datasource", value, &agent.Label{Name: "name", Value: "db"}, &agent.Label{Name: "shard", Value: shard})
}

func meterOf(instance string, at int64, data *agent.MeterData) *agent.MeterData {
	data.Service, data.ServiceInstance, data.Timestamp = "shop", instance, at
	return data
}

func TestMeterStreamIsCutIntoRounds(t *testing.T) {
	for _, method := range []string{collectMeters, "/MeterReportService/collect"} {
		n := startMeters(t)
		n.finish(n.open(t.Context(), method,
			poolMeter("a", 1), meterOf("one", now()+60_000, poolMeter("b", 2)),
			poolMeter("a", 10), poolMeter("b", 20), // a round without identity or time
			meterOf("two", now(), poolMeter("c", 7))))
		require.Equal(t, "db=30, db=3", n.minutes("meter_datasource", "one"))
		require.Equal(t, "db=7, -", n.minutes("meter_datasource", "two"))
	}
}

func TestEachMeterCollectionIsABatch(t *testing.T) {
	n := startMeters(t)
	pauses := &agent.MeterData{Metric: &agent.MeterData_Histogram{Histogram: &agent.MeterHistogram{
		Name:   "instance_golang_gc_pauses",
		Values: []*agent.MeterBucketValue{{IsNegativeInfinity: true, Count: 50}, {Bucket: 5, Count: 40}, {Bucket: 20.5, Count: 10}},
	}}}
	n.finish(n.open(t.Context(), collectMeterBatches,
		&agent.MeterDataCollection{MeterData: []*agent.MeterData{meterOf("one", now(), poolMeter("a", 2)), poolMeter("b", 2), pauses}},
		&agent.MeterDataCollection{MeterData: []*agent.MeterData{poolMeter("c", 10)}}))
	require.Equal(t, "db=7, -", n.minutes("meter_datasource", "one"))
	require.Equal(t, "50=0 75=5 90=5 95=20 99=20", strings.TrimSuffix(n.minutes("meter_instance_golang_gc_pauses", "one"), ", -"))
}

func TestOpenMeterStreamLosesNothing(t *testing.T) {
	for name, end := range map[string]func(meterNode, context.CancelFunc){
		"silence":         func(n meterNode, _ context.CancelFunc) { n.FakeClock.Advance(time.Second) },
		"a broken stream": func(_ meterNode, cancel context.CancelFunc) { cancel() },
		"a stopping server": func(n meterNode, _ context.CancelFunc) {
			now, cancel := context.WithCancel(t.Context())
			cancel()
			require.NoError(t, n.Servers.Stop(now))
		},
	} {
		t.Run(name, func(t *testing.T) {
			n := startMeters(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			// The refusal of the second meter shows that the server has the first.
			n.open(ctx, collectMeters, meterOf("one", now(), poolMeter("a", 4)), meterValue(strings.Repeat("x", 70_000), 1))
			require.Eventually(t, func() bool { return n.Dropped("too_large") == 1 }, 10*time.Second, time.Millisecond)
			require.Equal(t, "-, -", n.minutes("meter_datasource", "one"))
			require.Eventually(t, func() bool {
				end(n, cancel)
				return n.minutes("meter_datasource", "one") == "db=4, -"
			}, 10*time.Second, time.Millisecond)
		})
	}
}

func TestLargeMeterBatchIsSplit(t *testing.T) {
	n := startMeters(t)
	messages := []proto.Message{meterOf("one", now()+60_000, meterValue("first", 1))}
	for i := range 100 {
		messages = append(messages, meterValue(fmt.Sprint(i, strings.Repeat("x", 60_000)), 1))
	}
	n.finish(n.open(t.Context(), collectMeters, append(messages, poolMeter("a", 4))...))
	require.Equal(t, "-, db=4", n.minutes("meter_datasource", "one"))
}

func TestUnusableMetersAreCounted(t *testing.T) {
	n := startMeters(t)
	n.finish(n.open(t.Context(), collectMeters, poolMeter("a", 1)))
	n.finish(n.open(t.Context(), collectMeters, meterOf("one", now()/1000, poolMeter("a", 1))))
	require.Equal(t, "-, -", n.minutes("meter_datasource", "one"))
	require.Equal(t, []int{1, 1}, []int{n.Dropped("no_service"), n.Dropped("too_old")})
}

// BenchmarkMeters takes a round of 20 meters, from one of a thousand instances, from the socket to storage.
func BenchmarkMeters(b *testing.B) {
	n := startMeters(b)
	round := &agent.MeterDataCollection{}
	for _, name := range strings.Fields("gc_g0 gc_g1 gc_g2 gc_time thread_active_count process_cpu_utilization total_cpu_utilization total_mem_utilization") {
		round.MeterData = append(round.MeterData, meterValue("instance_pvm_"+name, 5))
	}
	for i := range 6 {
		label := &agent.Label{Name: "type", Value: fmt.Sprint(i)}
		round.MeterData = append(round.MeterData, poolMeter(label.GetValue(), 5), meterValue("instance_golang_gc_count_labeled", 5, label))
	}
	stream := n.open(b.Context(), collectMeterBatches)
	b.ReportAllocs()
	b.ResetTimer()
	for i := range b.N {
		meterOf(fmt.Sprint(i%1000), now()+int64(i/1000)*20_000, round.GetMeterData()[0])
		require.NoError(b, stream.SendMsg(round))
	}
	n.finish(stream)
	n.Settle()
}
