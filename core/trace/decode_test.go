package trace

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

func pairs(texts ...string) (all []*common.KeyStringValuePair) {
	for pair := range slices.Chunk(texts, 2) {
		all = append(all, &common.KeyStringValuePair{Key: pair[0], Value: pair[1]})
	}
	return all
}

func marshal(t require.TestingT, segment *agent.SegmentObject) []byte {
	message, err := proto.Marshal(segment)
	require.NoError(t, err)
	return message
}

// typical is about 1 KB, with four spans and twelve tags.
func typical() *agent.SegmentObject {
	const start, id = 1_768_473_000_000, "5f3c1a9be0d24c7788aa01bc9d3e6f42.87.1768473000000"
	exit := func(id int32, name, peer string, tags ...string) *agent.SpanObject {
		return &agent.SpanObject{SpanId: id, StartTime: start + 1, EndTime: start + 9, OperationName: name, Peer: peer,
			SpanType: agent.SpanType_Exit, SpanLayer: agent.SpanLayer_Database, ComponentId: 33, Tags: pairs(tags...)}
	}
	return &agent.SegmentObject{TraceId: id + "0001", TraceSegmentId: id + "0002", Service: "shop::orders", ServiceInstance: id[:32] + "@10.0.3.7", Spans: []*agent.SpanObject{
		exit(1, "Mysql/JDBC/PreparedStatement/execute", "mysql:3306", "db.type", "Mysql", "db.instance", "orders", "db.statement", "SELECT id, total, state FROM orders WHERE customer = ? ORDER BY created DESC"),
		exit(2, "Jedis/get", "redis:6379", "cache.type", "Redis", "cache.op", "read", "cache.cmd", "get"),
		exit(3, "/stock/reserve", "stock:8080", "url", "http://stock:8080/stock/reserve", "http.method", "POST", "http.status_code", "200"),
		{
			ParentSpanId: -1, StartTime: start, EndTime: start + 30, OperationName: "GET:/orders/{id}", SpanLayer: agent.SpanLayer_Http, ComponentId: 1,
			Tags: pairs("url", "http://orders:8080/orders/81723", "http.method", "GET", "http.status_code", "200"),
			Logs: []*agent.Log{{Time: start, Data: pairs("event", "retry")}},
			Refs: []*agent.SegmentReference{{TraceId: id + "0001", ParentTraceSegmentId: id + "0000", ParentSpanId: 2, ParentService: "shop::web",
				ParentServiceInstance: id[:32] + "@10.0.1.2", ParentEndpoint: "GET:/account", NetworkAddressUsedAtPeer: "orders:8080"}},
		},
	}}
}

func asProto(s *Segment) *agent.SegmentObject {
	asPairs := func(tags []source.Tag) (all []*common.KeyStringValuePair) {
		for _, tag := range tags {
			all = append(all, pairs(tag.Key, tag.Value)...)
		}
		return all
	}
	out := &agent.SegmentObject{TraceId: s.TraceID, TraceSegmentId: s.SegmentID, Service: s.Service, ServiceInstance: s.Instance, IsSizeLimited: s.IsSizeLimited}
	for _, in := range s.Spans {
		span := &agent.SpanObject{
			SpanId: in.ID, ParentSpanId: in.ParentID, StartTime: in.Start, EndTime: in.End, OperationName: in.OperationName, Peer: in.Peer,
			SpanType: agent.SpanType(in.Type), SpanLayer: agent.SpanLayer(in.Layer), ComponentId: in.ComponentID,
			IsError: in.IsError, SkipAnalysis: in.SkipAnalysis, Tags: asPairs(in.Tags),
		}
		for _, r := range in.Refs {
			span.Refs = append(span.Refs, &agent.SegmentReference{
				RefType: agent.RefType(r.Type), TraceId: r.TraceID, ParentTraceSegmentId: r.ParentSegmentID, ParentSpanId: r.ParentSpanID,
				ParentService: r.ParentService, ParentServiceInstance: r.ParentInstance, ParentEndpoint: r.ParentEndpoint, NetworkAddressUsedAtPeer: r.Address,
			})
		}
		for _, log := range in.Logs() {
			span.Logs = append(span.Logs, &agent.Log{Time: log.Time, Data: asPairs(log.Data)})
		}
		out.Spans = append(out.Spans, span)
	}
	return out
}

// agreesWithProtobuf holds the decoder, the stored body and its terms to the reference implementation.
func agreesWithProtobuf(t require.TestingT, reused *Segment, message []byte) {
	want, reference := &agent.SegmentObject{}, proto.UnmarshalOptions{DiscardUnknown: true}
	wantErr, err := reference.Unmarshal(message, want), reused.Decode(message)
	switch {
	case wantErr != nil && strings.Contains(wantErr.Error(), "UTF-8"):
		require.ErrorIs(t, err, ErrInvalidUTF8)
		return
	case wantErr != nil:
		require.ErrorIs(t, err, ErrMalformed)
		return
	}
	require.NoError(t, err)
	require.Equal(t, marshal(t, want), marshal(t, asProto(reused)))

	stored := &agent.SegmentObject{}
	require.NoError(t, reference.Unmarshal(reused.body(), stored))
	want.TraceId, want.TraceSegmentId = "", ""
	require.Equal(t, marshal(t, want), marshal(t, stored))

	var wantTerms, gotTerms []storage.Term
	for _, span := range want.Spans {
		for _, tag := range span.Tags {
			wantTerms = append(wantTerms, storage.Term{Key: tag.Key, Value: tag.Value})
		}
	}
	terms(reused.body(), func(term storage.Term) { gotTerms = append(gotTerms, term) })
	require.Equal(t, wantTerms, gotTerms)
}

// drawMessage makes fields in any order and number, mostly of the kind that the protocol has under their number.
func drawMessage(t *rapid.T, kind string) (message []byte) {
	embedded := map[string]map[int]string{"segment": {3: "span"}, "span": {5: "ref", 12: "pair", 13: "log"}, "log": {2: "pair"}}[kind]
	highest := map[string]int{"segment": 7, "span": 15, "ref": 9, "log": 3, "pair": 3}[kind]
	for range rapid.IntRange(0, highest+2).Draw(t, "fields") {
		n := highest - rapid.IntRange(0, highest-1).Draw(t, "number")
		tag := func(wire protowire.Type) []byte { return protowire.AppendTag(message, protowire.Number(n), wire) }
		switch odd := rapid.IntRange(0, 99).Draw(t, "form"); {
		case odd == 50:
			message = protowire.AppendFixed64(tag(protowire.Fixed64Type), 7)
		case odd == 51:
			message = protowire.AppendFixed32(tag(protowire.Fixed32Type), 7)
		case odd == 52:
			message = append(tag(protowire.StartGroupType), drawMessage(t, "pair")...)
			message = tag(protowire.EndGroupType)
		case odd == 53:
			message = protowire.AppendString(tag(protowire.BytesType), "\xc3")
		case odd == 54:
			number := rapid.SampledFrom([]uint64{0, 1<<29 - 1, 1 << 29, 1 << 31, 1<<32 + 1}).Draw(t, "odd number")
			message = append(protowire.AppendVarint(message, number<<3), 1)
		case embedded[n] != "" && odd < 90:
			message = protowire.AppendBytes(tag(protowire.BytesType), drawMessage(t, embedded[n]))
		case odd%2 == 0 || embedded[n] != "":
			message = protowire.AppendVarint(tag(protowire.VarintType), rapid.Uint64().Draw(t, "integer"))
		default:
			message = protowire.AppendString(tag(protowire.BytesType), rapid.StringN(0, 50, -1).Draw(t, "text"))
		}
	}
	return message
}

func TestDecodeAgreesWithProtobuf(t *testing.T) {
	var reused Segment
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			agreesWithProtobuf(t, &reused, drawMessage(t, "segment"))
		}
	})
}

func TestDecodeAgreesWithProtobufOnDamage(t *testing.T) {
	var reused Segment
	whole := marshal(t, typical())
	for i := range whole {
		agreesWithProtobuf(t, &reused, whole[:i])
		for _, flip := range []byte{0x01, 0x03, 0x08, 0x80} {
			damaged := bytes.Clone(whole)
			damaged[i] ^= flip
			agreesWithProtobuf(t, &reused, damaged)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(marshal(f, typical()))
	f.Add([]byte("\x22\x01s\x0a\x01t\x1b\x08\x01\x1c\x1a\x04\x62\x02\x0a\x00"))
	f.Fuzz(func(t *testing.T, message []byte) { agreesWithProtobuf(t, &Segment{}, message) })
}

func TestUsualSegmentCostsNoAllocationOrCopy(t *testing.T) {
	var segment Segment
	message := marshal(t, typical())
	require.NoError(t, segment.Decode(message))
	require.Zero(t, testing.AllocsPerRun(10, func() { _ = segment.Decode(message) }))
	body := segment.body()
	require.Same(t, &message[len(message)-len(body)], &body[0])
}

func TestDecodeBoundsItsMemory(t *testing.T) {
	var segment Segment
	emptySpan, emptyTag := []byte{spansField<<3 | 2, 0}, []byte{tagsField<<3 | 2, 0}
	require.NoError(t, segment.Decode(bytes.Repeat(emptySpan, MaxParts)))
	require.ErrorIs(t, segment.Decode(bytes.Repeat(emptySpan, MaxParts+1)), ErrTooLarge)
	require.ErrorIs(t, segment.Decode(protowire.AppendBytes(emptySpan[:1], bytes.Repeat(emptyTag, MaxParts))), ErrTooLarge)
}

func TestEnumerationNames(t *testing.T) {
	require.Equal(t, "Exit UNRECOGNIZED Http GenAI Unknown CROSS_THREAD", fmt.Sprint(Exit, SpanType(-1), LayerHTTP, LayerGenAI, SpanLayer(99), CrossThread))
}

func BenchmarkDecode(b *testing.B) {
	message := marshal(b, typical())
	run := func(name string, decode func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(message)))
			b.ReportAllocs()
			for b.Loop() {
				decode()
			}
		})
	}
	var segment Segment
	run("segment", func() { _ = segment.Decode(message) })
	run("terms", func() { terms(message, func(storage.Term) {}) })
	run("protobuf", func() { _ = proto.Unmarshal(message, &agent.SegmentObject{}) })
}
