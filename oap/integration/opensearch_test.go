//go:build integration

package integration

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
)

// A store is a namespace of the real database behind a fault proxy, with an account of the calls that were acknowledged.
// They all belong to one minute of the service "shop".
type store struct {
	*estest.Proxy
	namespace, endpoint string
	minute              time.Time
	calls               int
}

func newStore(t *testing.T) *store {
	t.Parallel()
	return &store{namespace: estest.Namespace(t), Proxy: estest.NewProxy(t), endpoint: "/cart", minute: time.Now().UTC().Truncate(time.Minute)}
}

// A node is a server that a test may kill.
type node struct {
	*server
	*process
}

// launch does not wait for the node.
func (s *store) launch(t *testing.T, journal string) node {
	n := node{server: &server{grpc: freePort(t), http: freePort(t)}}
	n.process = start(t, []string{
		"TZ=UTC", "SW_CORE_GRPC_PORT=" + n.grpc.String(), "SW_CORE_REST_PORT=" + n.http.String(), "SW_CORE_JOURNAL_PATH=" + journal,
		"SW_STORAGE=elasticsearch", "SW_STORAGE_ES_CLUSTER_NODES=" + s.Address, "SW_NAMESPACE=" + s.namespace, "SW_STORAGE_ES_FLUSH_INTERVAL=1",
	}, absolute(t, binary))
	return n
}

// report sends calls of two spans, each its own trace, and fails if the sender sees an error.
func (s *store) report(t *testing.T, n node, calls int) {
	t.Helper()
	n.await(t, n.grpc.open)
	conn, err := grpc.NewClient(n.grpc.address(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	require.NoError(t, err)
	defer conn.Close()
	stream, err := agent.NewTraceSegmentReportServiceClient(conn).Collect(t.Context())
	require.NoError(t, err)
	for range calls {
		id, at := fmt.Sprint("trace-", s.calls), s.minute.UnixMilli()+int64(s.calls)
		require.NoError(t, stream.Send(&agent.SegmentObject{
			TraceId: id, TraceSegmentId: id + "-segment", Service: "shop", ServiceInstance: "shop-1",
			Spans: []*agent.SpanObject{
				{SpanId: 1, StartTime: at + 1, EndTime: at + 5, OperationName: "work for " + id, SpanType: agent.SpanType_Local},
				{ParentSpanId: -1, StartTime: at, EndTime: at + 10, OperationName: s.endpoint, SpanLayer: agent.SpanLayer_Http},
			},
		}))
		s.calls++
	}
	_, err = stream.CloseAndRecv()
	require.NoError(t, err)
}

// reportUntilStruck keeps up a load for at least three epochs, and until the fault has met that many more requests.
func (s *store) reportUntilStruck(t *testing.T, n node, strikes int) {
	t.Helper()
	strikes += s.Strikes()
	for range 30 {
		s.report(t, n, 2)
		time.Sleep(poll)
	}
	n.await(t, func() bool { return s.Strikes() >= strikes })
}

// requireCounts waits until the nodes have stored all that they acknowledged, and wants each to count every call once.
func (s *store) requireCounts(t *testing.T, nodes ...node) {
	t.Helper()
	// A node stores in order, so nothing can be counted again after its last call shows in the day.
	for _, n := range nodes {
		s.report(t, n, 1)
	}
	for _, n := range nodes {
		n.await(t, func() bool {
			status, err := get(n.http.url() + "/healthcheck")
			return err == nil && status == http.StatusOK
		})
		eventually(t, func(t require.TestingT) {
			for step, layout := range map[string]string{"MINUTE": "2006-01-02 1504", "HOUR": "2006-01-02 15", "DAY": "2006-01-02"} {
				bucket := object{"start": s.minute.Format(layout), "end": s.minute.Format(layout), "step": step}
				require.Equal(t, []int{s.calls}, n.values(t, "service_calls", service("shop"), bucket), step)
				require.Equal(t, []int{s.calls}, n.values(t, "endpoint_calls", endpoint("shop", s.endpoint), bucket), step)
			}
		})
	}
}

// requireExact also wants every trace once, and whole.
func (s *store) requireExact(t *testing.T, nodes ...node) {
	t.Helper()
	s.requireCounts(t, nodes...)
	var want, listed []string
	for i := range s.calls {
		want = append(want, fmt.Sprint("trace-", i))
	}
	require.ElementsMatch(t, want, nodes[0].search(t, "ALL", minutes(s.minute, s.minute)))
	for page := 1; page <= s.calls/100+1; page++ {
		found := ask[struct {
			Traces []struct {
				Spans []struct{ TraceID, EndpointName string }
			}
		}](t, nodes[0].server, `query ($condition: TraceQueryCondition!) {
			answer: queryTraces(condition: $condition) { traces { spans { traceId endpointName } } }
		}`, object{"condition": object{
			"queryDuration": minutes(s.minute, s.minute), "traceState": "ALL", "queryOrder": "BY_START_TIME", "paging": object{"pageNum": page, "pageSize": 100},
		}})
		for _, trace := range found.Traces {
			require.Len(t, trace.Spans, 2)
			require.Equal(t, s.endpoint, trace.Spans[0].EndpointName)
			require.Equal(t, "work for "+trace.Spans[0].TraceID, trace.Spans[1].EndpointName)
			listed = append(listed, trace.Spans[0].TraceID)
		}
	}
	require.ElementsMatch(t, want, listed)
}

func TestOpenSearchFaults(t *testing.T) {
	t.Parallel()
	rejected := estest.Share(0.3)
	for name, fault := range map[string]estest.Fault{
		"away":           estest.Away,
		"replies lost":   estest.LoseReplies(estest.Share(0.3)),
		"items rejected": estest.RejectItems(http.StatusTooManyRequests, "rejected_execution_exception", func([]byte) bool { return rejected() }),
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			n := s.launch(t, t.TempDir())
			s.requireCounts(t, n)
			s.Set(fault)
			s.reportUntilStruck(t, n, 8)
			s.Set(estest.None)
			s.requireExact(t, n)
		})
	}
}

func TestOpenSearchAwayAtStart(t *testing.T) {
	s := newStore(t)
	s.Set(estest.Away)
	n := s.launch(t, t.TempDir())
	s.reportUntilStruck(t, n, 8)
	s.Set(estest.None)
	s.requireExact(t, n)
}

// The node dies with a write applied but not answered: first one of records, before the seal, then one of counts, after it.
func TestOpenSearchAfterKill(t *testing.T) {
	s, journal := newStore(t), t.TempDir()
	n := s.launch(t, journal)
	s.requireCounts(t, n)
	for _, family := range []string{"-records-", "-series-metrics-"} {
		victim := n
		acknowledged, acknowledge := context.WithCancel(t.Context())
		s.Set(func(r estest.Request) (estest.Reply, bool) {
			return estest.LoseReplies(func() bool {
				<-acknowledged.Done()
				return bytes.Contains(r.Body, []byte(family)) && victim.cmd.Process.Kill() == nil
			})(r)
		})
		s.report(t, n, 30)
		acknowledge()
		select {
		case <-n.exited:
		case <-time.After(patience):
			t.Fatalf("the node did not write to %s", family)
		}
		s.Set(estest.None)
		n = s.launch(t, journal)
		s.requireCounts(t, n)
	}
	s.requireExact(t, n)
}

func TestOpenSearchSharedByTwoNodes(t *testing.T) {
	s := newStore(t)
	a, b := s.launch(t, t.TempDir()), s.launch(t, t.TempDir())
	for range 20 {
		s.report(t, a, 25)
		s.report(t, b, 25)
		time.Sleep(poll)
	}
	eventually(t, func(t require.TestingT) {
		require.Equal(t, []int{1000}, a.values(t, "service_calls", service("shop"), minutes(s.minute, s.minute)))
	})
	require.Len(t, b.search(t, "ALL", minutes(s.minute, s.minute)), 1000)
	s.requireCounts(t, a, b)
}

func TestOpenSearchInstalledByThreeNodesAtOnce(t *testing.T) {
	s := newStore(t)
	s.requireExact(t, s.launch(t, t.TempDir()), s.launch(t, t.TempDir()), s.launch(t, t.TempDir()))
}

func TestOpenSearchTakesLongNames(t *testing.T) {
	s := newStore(t)
	s.endpoint = strings.Repeat("购物车结算", 100)
	n := s.launch(t, t.TempDir())
	s.report(t, n, 10)
	s.requireExact(t, n)
}

// A server installs a template for the indices of each of its tables: one index for entities, and one a day for the rest.
func TestOpenSearchShardsOfThirtyDays(t *testing.T) {
	s := newStore(t)
	s.requireCounts(t, s.launch(t, t.TempDir()))
	var reply struct {
		Templates []struct {
			Name       string
			Definition struct {
				Template struct {
					Settings struct {
						Index struct {
							Shards int `json:"number_of_shards,string"`
						}
					}
				}
			} `json:"index_template"`
		} `json:"index_templates"`
	}
	estest.Call(t, http.MethodGet, "/_index_template/"+s.namespace+"_*", "", &reply)
	const days, copies = 30, 2
	shards := 0
	for _, template := range reply.Templates {
		indices := days
		if strings.HasSuffix(template.Name, "-entities") {
			indices = 1
		}
		shards += indices * copies * template.Definition.Template.Settings.Index.Shards
	}
	require.Greater(t, shards, days*copies)
	require.Less(t, shards, 200, reply.Templates)
}
