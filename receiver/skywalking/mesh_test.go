package skywalking_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	mesh "skywalking.apache.org/repo/goapi/collect/servicemesh/v3"

	"github.com/windhover-apm/windhover/core/topology"
	"github.com/windhover-apm/windhover/oal/source"
)

const meshMethod = "/skywalking.v3.ServiceMeshMetricService/collect"

func meshRequest(point common.DetectPoint) *mesh.HTTPServiceMeshMetric {
	return &mesh.HTTPServiceMeshMetric{
		StartTime: now(), SourceServiceName: "front", SourceServiceInstance: "pod", DestServiceName: "back", DestServiceInstance: "one",
		Endpoint: "/items", Latency: 40, Status: true, DetectPoint: point, InternalRequestLatencyNanos: 700,
	}
}

func meshBatch(calls ...*mesh.HTTPServiceMeshMetric) proto.Message {
	return &mesh.ServiceMeshMetrics{Metrics: &mesh.ServiceMeshMetrics_HttpMetrics{HttpMetrics: &mesh.HTTPServiceMeshMetrics{Metrics: calls}}}
}

func (n node) onlyEdge() *topology.Call {
	n.Settle()
	reader := topology.Reader{Metrics: n.Metrics, Inventory: n.Inventory, Components: n.Components}
	graph, err := reader.Services(n.t.Context(), n.firstMinute(), func(*topology.Node) bool { return true })
	require.NoError(n.t, err)
	require.Len(n.t, graph.Calls, 1)
	return graph.Calls[0]
}

func TestMeshRequests(t *testing.T) {
	n := start(t, nil)
	served, ancient, nameless := meshRequest(common.DetectPoint_server), meshRequest(common.DetectPoint_server), meshRequest(common.DetectPoint_server)
	served.TlsMode, served.Protocol, served.DestInstanceProperties = "mTLS", mesh.Protocol_gRPC, []*common.KeyStringValuePair{{Key: "namespace", Value: "shop"}}
	ancient.StartTime, nameless.DestServiceName = 0, ""
	require.NoError(t, n.stream(meshMethod, raw([]byte{0x0a, 0x03, 0x0a, 0x01, 0xff}), meshBatch(ancient, served, nameless, meshRequest(common.DetectPoint_client))))

	n.requireOAL("back", "", map[string]int64{"service_cpm": 1, "service_resp_time": 40, "service_sidecar_internal_req_latency_nanos": 700})
	n.requireOAL("back", "one", map[string]int64{"service_instance_cpm": 1})
	n.requireOAL("back", "/items", map[string]int64{"endpoint_sla": 10000})
	require.Equal(t, []source.Tag{{Key: "namespace", Value: "shop"}}, n.properties("back"))
	edge := n.onlyEdge()
	require.Equal(t, [][]string{{"http"}, {"GRPC", "mtls"}}, [][]string{edge.SourceComponents, edge.TargetComponents})
	require.Equal(t, []int{1, 1, 1}, []int{n.Dropped("too_old"), n.Dropped("no_service"), n.Dropped("malformed")})
}

func TestMeshConnectionsAreDrawnButAreNoRequests(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.stream(meshMethod, &mesh.ServiceMeshMetrics{Metrics: &mesh.ServiceMeshMetrics_TcpMetrics{TcpMetrics: &mesh.TCPServiceMeshMetrics{
		Metrics: []*mesh.TCPServiceMeshMetric{{
			StartTime: now(), SourceServiceName: "front", SourceServiceInstance: "pod", DestServiceName: "db", DestServiceInstance: "one",
			DetectPoint: common.DetectPoint_server, TlsMode: "TLS",
		}},
	}}}))
	edge := n.onlyEdge()
	require.Equal(t, []string{"tcp", "tls"}, edge.TargetComponents)
	require.Equal(t, "MESH", edge.Target.Layers[0].String())
	require.Empty(t, n.properties("db"))
	require.Nil(t, n.oalResult("service_cpm", "db", ""))

	reader := topology.Reader{Metrics: n.Metrics, Inventory: n.Inventory, Components: n.Components}
	instances, err := reader.Instances(t.Context(), edge.Source.Service, edge.Target.Service, n.firstMinute())
	require.NoError(t, err)
	require.Len(t, instances.Calls, 1)
}

func BenchmarkMeshBatchOf100(b *testing.B) {
	n := start(b, nil)
	batch := meshBatch(slices.Repeat([]*mesh.HTTPServiceMeshMetric{meshRequest(common.DetectPoint_server)}, 100)...)
	n.measureReports(b, func() error { return n.stream(meshMethod, batch) })
}
