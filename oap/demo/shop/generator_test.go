package shop_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/oap/demo/shop"
)

func opening() time.Time { return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC) }

func newShop(seed uint64) *shop.Generator {
	return shop.New(shop.Options{Seed: seed, Start: opening(), Rate: 5})
}

func traffic(seed uint64, d time.Duration) []*agent.SegmentObject {
	return slices.Collect(newShop(seed).Until(opening().Add(d)))
}

func entry(s *agent.SegmentObject) *agent.SpanObject { return s.Spans[len(s.Spans)-1] }

func tag(span *agent.SpanObject, key string) string {
	for _, kv := range span.Tags {
		if kv.Key == key {
			return kv.Value
		}
	}
	return ""
}

func equal(a, b []*agent.SegmentObject) bool {
	return slices.EqualFunc(a, b, func(a, b *agent.SegmentObject) bool { return proto.Equal(a, b) })
}

func TestTheSeedDecidesTheTraffic(t *testing.T) {
	require.True(t, equal(traffic(1, time.Minute), traffic(1, time.Minute)))
	require.False(t, equal(traffic(1, time.Minute), traffic(2, time.Minute)))
}

func TestUntilYieldsEachSegmentOnceItHasEnded(t *testing.T) {
	g := newShop(1)
	var pieces []*agent.SegmentObject
	const stride = 50 * time.Millisecond
	for d := stride; d <= time.Minute; d += stride {
		now := opening().Add(d)
		for s := range g.Until(now) {
			require.LessOrEqual(t, entry(s).EndTime, now.UnixMilli())
			require.GreaterOrEqual(t, entry(s).EndTime, now.Add(-stride).UnixMilli())
			pieces = append(pieces, s)
		}
	}
	require.True(t, equal(traffic(1, time.Minute), pieces))
}

func TestUntilResumesAfterABreak(t *testing.T) {
	g, end := newShop(1), opening().Add(time.Minute)
	var all []*agent.SegmentObject
	for s := range g.Until(end) {
		if all = append(all, s); len(all) == 10 {
			break
		}
	}
	require.True(t, equal(traffic(1, time.Minute), slices.AppendSeq(all, g.Until(end))))
}

func TestSpansNestAndRefsMatchTheirExitSpans(t *testing.T) {
	// The extra minute lets the callers of the last callees end.
	const checked = 5 * time.Minute
	segments := traffic(1, checked+time.Minute)
	byID := map[string]*agent.SegmentObject{}
	for _, s := range segments {
		byID[s.TraceSegmentId] = s
	}
	require.Len(t, byID, len(segments))

	for _, s := range segments[:len(traffic(1, checked))] {
		root := entry(s)
		require.Equal(t, agent.SpanType_Entry, root.SpanType)
		require.Equal(t, []int32{0, -1}, []int32{root.SpanId, root.ParentSpanId})
		times := []int64{root.StartTime}
		for i, child := range s.Spans[:len(s.Spans)-1] {
			require.Equal(t, []int32{int32(i + 1), 0}, []int32{child.SpanId, child.ParentSpanId})
			require.Equal(t, child.SpanType == agent.SpanType_Exit, child.ComponentId != 0, "component of %v", child)
			times = append(times, child.StartTime, child.EndTime)
		}
		require.True(t, slices.IsSorted(append(times, root.EndTime)), "times of %v", s)

		require.Equal(t, s.Service == "storefront", len(root.Refs) == 0)
		for _, ref := range root.Refs {
			caller := byID[ref.ParentTraceSegmentId]
			exit := caller.Spans[ref.ParentSpanId-1]
			require.Equal(t,
				[]string{caller.TraceId, caller.Service, caller.ServiceInstance, entry(caller).OperationName, exit.Peer},
				[]string{s.TraceId, ref.ParentService, ref.ParentServiceInstance, ref.ParentEndpoint, ref.NetworkAddressUsedAtPeer})
			require.LessOrEqual(t, exit.StartTime, root.StartTime)
			if root.SpanLayer == agent.SpanLayer_Http {
				require.LessOrEqual(t, root.EndTime, exit.EndTime)
				require.Equal(t, root.IsError, exit.IsError)
			}
		}
	}
}

func TestAnAddressIsKnownBeforeItIsCalled(t *testing.T) {
	owners := map[string]string{}
	unknown := map[string]bool{}
	for _, s := range traffic(1, 5*time.Minute) {
		for _, span := range s.Spans {
			if span.SpanLayer != agent.SpanLayer_Http {
				continue
			}
			if span.SpanType == agent.SpanType_Exit && owners[span.Peer] == "" {
				unknown[span.Peer] = true
			}
			for _, ref := range span.Refs {
				require.Contains(t, []string{"", s.ServiceInstance}, owners[ref.NetworkAddressUsedAtPeer])
				owners[ref.NetworkAddressUsedAtPeer] = s.ServiceInstance
			}
		}
	}
	require.Equal(t, map[string]bool{"api.payments.example:443": true}, unknown)
}

func TestThereIsSomethingToLookAt(t *testing.T) {
	instances, layers := map[string]bool{}, map[agent.SpanLayer]bool{}
	var perHalfWave [2]float64
	var failed, slowStatements float64
	for _, s := range traffic(1, 20*time.Minute) {
		instances[s.ServiceInstance] = true
		for _, span := range s.Spans {
			layers[span.SpanLayer] = true
			require.Equal(t, span.IsError, len(span.Logs) > 0)
			if strings.HasPrefix(tag(span, "db.statement"), "SELECT") && span.EndTime-span.StartTime > 200 {
				slowStatements++
			}
		}
		if root := entry(s); len(root.Refs) == 0 {
			perHalfWave[time.UnixMilli(root.StartTime).Sub(opening())/(10*time.Minute)]++
			if root.IsError {
				failed++
			}
		}
	}
	traces := perHalfWave[0] + perHalfWave[1]

	require.InEpsilon(t, 5*20*60, traces, 0.05)
	require.InDelta(t, 1.4, perHalfWave[0]/perHalfWave[1], 0.15)
	require.InDelta(t, 0.008, failed/traces, 0.005)
	require.InDelta(t, 0.009, slowStatements/traces, 0.005)
	require.Len(t, instances, len(newShop(1).Instances()))
	require.Equal(t, map[agent.SpanLayer]bool{
		agent.SpanLayer_Unknown: true, agent.SpanLayer_Http: true,
		agent.SpanLayer_Database: true, agent.SpanLayer_Cache: true, agent.SpanLayer_MQ: true,
	}, layers)
}

func BenchmarkSegment(b *testing.B) {
	b.ReportAllocs()
	for range newShop(1).Until(opening().AddDate(1, 0, 0)) {
		if !b.Loop() {
			break
		}
	}
}
