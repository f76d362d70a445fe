package analysis_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

// probes show what analysis dispatches.
const probes = `
services = from(Service.*).count();
instances = from(ServiceInstance.*).count();
endpoints = from(Endpoint.*).count();
endpoint_time = from(Endpoint.latency).sum();
endpoint_failures = from(Endpoint.*).filter(status == false).count();
teapots = from(Service.*).filter(httpResponseStatusCode == 418).filter(rpcStatusCode == "OK").filter(type == RequestType.HTTP).filter(tag["k"] == "v").count();
server_edges = from(ServiceRelation.*).filter(detectPoint == DetectPoint.SERVER).count();
client_edges = from(ServiceRelation.*).filter(detectPoint == DetectPoint.CLIENT).count();
instance_edges = from(ServiceInstanceRelation.*).count();
endpoint_edges = from(EndpointRelation.*).count();
databases = from(DatabaseAccess.*).count();
caches = from(CacheAccess.*).count();
cache_reads = from(CacheAccess.*).filter(operation == VirtualCacheOperation.Read).count();
consumed = from(MQAccess.*).filter(operation == MQOperation.Consume).count();
transmission = from(MQAccess.transmissionLatency).longAvg();
topics = from(MQEndpointAccess.*).count();
`

type (
	values = map[string]int64
	text   = map[string]string
	option = func(*agent.SpanObject)
)

type node struct {
	*coretest.Node
	t *testing.T
}

func start(t *testing.T, options coretest.Options) node {
	files := text{"probes.oal": probes}
	maps.Copy(files, options.Files)
	n := coretest.New(t, coretest.Options{Env: options.Env, Files: files})
	analyzer, err := analysis.New(n.Core)
	require.NoError(t, err)
	n.Run(skywalking.NewTrace(n.Core, analyzer))
	return node{n, t}
}

func (n node) send(segments ...*agent.SegmentObject) {
	var payloads [][]byte
	for _, s := range segments {
		payloads = append(payloads, encode(n.t, s))
	}
	n.sendRaw(payloads...)
}

func (n node) sendRaw(payloads ...[]byte) {
	var receipt journal.Receipt
	for _, payload := range payloads {
		var err error
		receipt, err = n.Journal.Append(n.t.Context(), journal.Entry{Format: journal.Segment, Sender: "10.0.0.1", Payload: payload})
		require.NoError(n.t, err)
	}
	require.NoError(n.t, receipt.Wait(n.t.Context()))
	n.Settle()
}

func encode(t testing.TB, s *agent.SegmentObject) []byte {
	payload, err := proto.Marshal(s)
	require.NoError(t, err)
	return payload
}

func (n node) ever() calendar.Range {
	return calendar.Range{Calendar: *n.Calendar, Step: calendar.Minute, From: now() - 30*day, To: now() + 2*day}
}

// expect compares a metric's sums over time, by entities such as "web /cart > ~db:3306", where "~" marks a virtual service.
func (n node) expect(name string, want values) {
	n.t.Helper()
	m, ok := n.Metrics.Lookup(name)
	require.True(n.t, ok)
	got := values{}
	for point, err := range n.Metrics.Scan(n.t.Context(), m, n.ever(), metric.Filter{}) {
		require.NoError(n.t, err)
		e, err := entity.Parse(m.Scope, point.EntityID)
		require.NoError(n.t, err)
		key := describe(e.Service, e.Name)
		if m.Scope.IsRelation() {
			key += " > " + describe(e.DestService, e.DestName)
		}
		got[key] += point.Value
	}
	require.Equal(n.t, want, got, name)
}

func describe(service entity.Service, child string) string {
	name := service.Name
	if service.Virtual {
		name = "~" + name
	}
	if child != "" {
		name += " " + child
	}
	return name
}

func (n node) listedServices() (listed []string) {
	services, err := n.Inventory.Services(n.t.Context())
	require.NoError(n.t, err)
	for _, s := range services {
		listed = append(listed, fmt.Sprintf("%s%v", s.Name, s.Layers))
	}
	return listed
}

func (n node) listedEndpoints(service entity.Service) (listed []string) {
	endpoints, err := n.Inventory.FindEndpoints(n.t.Context(), service, "", n.ever(), 100)
	require.NoError(n.t, err)
	for _, e := range endpoints {
		listed = append(listed, e.Name)
	}
	return slices.Sorted(slices.Values(listed))
}

// stored gives the records by trace ID.
func (n node) stored() map[string]trace.Summary {
	matches, err := n.Traces.Search(n.t.Context(), trace.Condition{Range: n.ever(), PageSize: 100})
	require.NoError(n.t, err)
	summaries := map[string]trace.Summary{}
	for _, m := range matches {
		summaries[m.TraceID] = m.Summary
	}
	return summaries
}

func (n node) storedIDs() []string { return slices.Sorted(maps.Keys(n.stored())) }

func (n node) slow(kind record.Kind, service entity.Service) (texts []string) {
	statements, err := n.Slow.Top(n.t.Context(), kind, service, n.ever(), record.SlowestFirst, 100)
	require.NoError(n.t, err)
	for _, s := range statements {
		texts = append(texts, s.Text)
	}
	return texts
}

const day = int64(24 * time.Hour / time.Millisecond)

func now() int64 { return streamtest.Now().UnixMilli() }

// segment numbers its spans from 0, and is its own trace.
func segment(service, id string, spans ...*agent.SpanObject) *agent.SegmentObject {
	for i, s := range spans {
		s.SpanId += int32(i)
	}
	return &agent.SegmentObject{Service: service, ServiceInstance: service + "-1", TraceId: id, TraceSegmentId: id, Spans: spans}
}

func span(kind agent.SpanType, name string, options []option) *agent.SpanObject {
	s := &agent.SpanObject{SpanType: kind, OperationName: name, SpanLayer: agent.SpanLayer_Http, StartTime: now(), EndTime: now() + 5}
	for _, o := range options {
		o(s)
	}
	return s
}

func entry(name string, options ...option) *agent.SpanObject {
	return span(agent.SpanType_Entry, name, options)
}
func local(name string, options ...option) *agent.SpanObject {
	return span(agent.SpanType_Local, name, options)
}
func exit(address string, options ...option) *agent.SpanObject {
	return span(agent.SpanType_Exit, "call", append(options, peer(address)))
}

func failed(s *agent.SpanObject)     { s.IsError = true }
func skipped(s *agent.SpanObject)    { s.SkipAnalysis = true }
func peer(address string) option     { return func(s *agent.SpanObject) { s.Peer = address } }
func layer(l agent.SpanLayer) option { return func(s *agent.SpanObject) { s.SpanLayer = l } }
func component(id int32) option      { return func(s *agent.SpanObject) { s.ComponentId = id } }
func lasting(ms int64) option        { return func(s *agent.SpanObject) { s.EndTime = s.StartTime + ms } }
func moved(ms int64) option          { return func(s *agent.SpanObject) { s.StartTime += ms; s.EndTime += ms } }

func tags(pairs ...string) option {
	return func(s *agent.SpanObject) {
		for pair := range slices.Chunk(pairs, 2) {
			s.Tags = append(s.Tags, &common.KeyStringValuePair{Key: pair[0], Value: pair[1]})
		}
	}
}

// from adds a ref, which crosses threads if it has no address.
func from(service, endpoint, address string) option {
	return func(s *agent.SpanObject) {
		ref := &agent.SegmentReference{ParentService: service, ParentServiceInstance: service + "-1", ParentEndpoint: endpoint, NetworkAddressUsedAtPeer: address}
		if address == "" {
			ref.RefType = agent.RefType_CrossThread
		}
		s.Refs = append(s.Refs, ref)
	}
}
