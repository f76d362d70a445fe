package skywalking_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

type node struct {
	*coretest.Node
	t    testing.TB
	conn *grpc.ClientConn
}

func start(t testing.TB, env map[string]string) node {
	n := coretest.New(t, coretest.Options{Env: env})
	analyzer, err := analysis.New(n.Core)
	require.NoError(t, err)
	must := func(provider module.Provider, err error) module.Provider {
		require.NoError(t, err)
		return provider
	}
	return run(t, n, skywalking.NewTrace(n.Core, analyzer), skywalking.NewManagement(n.Core), skywalking.NewPolls(n.Core),
		must(skywalking.NewJVM(n.Core)), must(skywalking.NewCLR(n.Core)), must(skywalking.NewMesh(n.Core)), must(skywalking.NewBrowser(n.Core)),
		must(skywalking.NewLogs(n.Core)), must(skywalking.NewEvents(n.Core)), must(skywalking.NewProfile(n.Core)), must(skywalking.NewDiscovery(n.Core)))
}

func run(t testing.TB, n *coretest.Node, providers ...module.Provider) node {
	n.Run(providers...)
	conn, err := grpc.NewClient("passthrough:///"+n.Servers.AgentGRPCAddr(), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithNoProxy())
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, conn.Close()) })
	return node{n, t, conn}
}

func (n node) post(path, contentType, body string) (status int, reply string) {
	request, err := http.NewRequestWithContext(n.t.Context(), http.MethodPost, "http://"+n.Servers.AgentHTTPAddr()+path, strings.NewReader(body))
	require.NoError(n.t, err)
	request.Close = true
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(n.t, err)
	text, err := io.ReadAll(response.Body)
	require.NoError(n.t, err)
	require.NoError(n.t, response.Body.Close())
	return response.StatusCode, string(text)
}

func (n node) postJSON(path, body string) (status int, reply string) {
	return n.post(path, "application/json; charset=utf-8", body)
}

// traces lists the IDs of all that has been acknowledged.
func (n node) traces() (ids []string) {
	n.Settle()
	matches, err := n.Traces.Search(n.t.Context(), trace.Condition{Range: calendar.Range{From: now(), To: now() + 1}, PageSize: 100})
	require.NoError(n.t, err)
	for _, m := range matches {
		ids = append(ids, m.TraceID)
	}
	return ids
}

func now() int64 { return streamtest.Now().UnixMilli() }

func segment(service, id string) *agent.SegmentObject {
	return &agent.SegmentObject{TraceId: id, TraceSegmentId: id, Service: service, ServiceInstance: "one", Spans: []*agent.SpanObject{
		{OperationName: "/cart", ParentSpanId: -1, StartTime: now(), EndTime: now() + 5},
	}}
}
