package trace

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

type stored struct {
	*agent.SegmentObject
	Summary
}

func storeOf(t testing.TB, all ...stored) *Store {
	n := streamtest.New(t)
	s := New(n.Registry, n.Backend)
	n.Start()
	segments := make([]Segment, len(all))
	for i, each := range all {
		require.NoError(t, segments[i].Decode(marshal(t, each.SegmentObject)))
	}
	n.Analyse(func() {
		for i, each := range all {
			s.Add(&segments[i], each.Summary)
		}
	})
	return s
}

func segment(id string, spans ...*agent.SpanObject) stored {
	return stored{&agent.SegmentObject{TraceId: "t", TraceSegmentId: id, Spans: spans}, Summary{Start: spans[0].StartTime}}
}

// span has a ref to span 0 of each of the named segments.
func span(id, parent int32, start int64, callers ...string) *agent.SpanObject {
	s := &agent.SpanObject{SpanId: id, ParentSpanId: parent, StartTime: start}
	for _, caller := range callers {
		s.Refs = append(s.Refs, &agent.SegmentReference{ParentTraceSegmentId: caller})
	}
	return s
}

func TestGetOrdersSpans(t *testing.T) {
	for name, c := range map[string]struct {
		segments []stored
		want     string
	}{
		"subtrees, with siblings as listed": {[]stored{segment("a", span(2, 0, 9), span(3, 1, 3), span(1, 0, 2), span(0, -1, 1))}, "a0 a2 a1 a3"},
		"roots by start":                    {[]stored{segment("a", span(0, -1, 5)), segment("b", span(1, 7, 9), span(0, -1, 2, "lost"))}, "b0 a0 b1"},
		"the last ref":                      {[]stored{segment("a", span(0, -1, 1)), segment("b", span(0, -1, 2)), segment("c", span(0, -1, 3, "b", "a"))}, "a0 c0 b0"},
		"a cycle, from its earliest span":   {[]stored{segment("a", span(1, 0, 1), span(0, -1, 8, "b")), segment("b", span(0, -1, 4, "a"))}, "b0 a0 a1"},
		"its own parent":                    {[]stored{segment("a", span(1, 0, 2), span(0, 0, 1))}, "a0 a1"},
		"a segment sent twice":              {[]stored{segment("a", span(0, -1, 1)), segment("b", span(0, -1, 1, "a")), segment("a", span(0, -1, 1))}, "a0 b0"},
		"a segment sent in parts":           {[]stored{segment("a", span(1, 0, 1)), segment("a", span(0, -1, 1))}, "a0 a1"},
	} {
		t.Run(name, func(t *testing.T) {
			spans, err := storeOf(t, c.segments...).Get(t.Context(), "t")
			require.NoError(t, err)
			var got []string
			for _, s := range spans {
				got = append(got, fmt.Sprint(s.Segment.SegmentID, s.ID))
			}
			require.Equal(t, c.want, strings.Join(got, " "))
		})
	}
}

func TestGetReturnsWhatWasSent(t *testing.T) {
	sent := typical()
	s := storeOf(t, stored{SegmentObject: sent})
	spans, err := s.Get(t.Context(), sent.TraceId)
	require.NoError(t, err)
	require.Len(t, spans, 4)
	require.Equal(t, marshal(t, sent), marshal(t, asProto(spans[0].Segment)))
	for _, id := range []string{"", "other"} {
		spans, err = s.Get(t.Context(), id)
		require.NoError(t, err)
		require.Empty(t, spans)
	}
}

func TestGetReturnsALongChainWhole(t *testing.T) {
	var chain []stored
	const length = 20_000
	for i := range length {
		chain = append(chain, segment(fmt.Sprint(i), span(0, -1, int64(length-i), fmt.Sprint(i-1))))
	}
	spans, err := storeOf(t, chain...).Get(t.Context(), "t")
	require.NoError(t, err)
	require.Len(t, spans, length)
	for i, s := range spans {
		require.Equal(t, fmt.Sprint(i), s.Segment.SegmentID)
	}
}

func TestAnyLinksListEverySpanOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var spans []Linked
		for range rapid.IntRange(0, 12).Draw(t, "spans") {
			id := rapid.Int32Range(0, 8)
			spans = append(spans, Linked{Span: &Span{ID: id.Draw(t, "id"), ParentID: id.Draw(t, "parent"), End: int64(len(spans))}, Segment: &Segment{}})
		}
		require.ElementsMatch(t, spans, inTreeOrder(spans))
	})
}

func TestSearch(t *testing.T) {
	found := func(id string, summary Summary, tags ...string) stored {
		s := &agent.SegmentObject{TraceId: "t" + id, TraceSegmentId: id}
		for _, tag := range pairs(tags...) {
			s.Spans = append(s.Spans, &agent.SpanObject{Tags: pairs(tag.Key, tag.Value)})
		}
		return stored{s, summary}
	}
	first := Summary{Service: "web", Instance: "w1", Endpoint: "/a", Start: 1000, Latency: 30, IsError: true}
	s := storeOf(t,
		found("1", first, "k", "v", "db", "x"),
		found("2", Summary{Service: "web", Instance: "w2", Start: 2000, Latency: 10}, "k", "v"),
		found("3", Summary{Service: "api", Instance: "w1", Endpoint: "/a", Start: 3000, Latency: 20}, "k", "V"),
	)
	web := entity.Service{Name: "web"}
	for _, c := range []struct {
		Condition
		want string
	}{
		{Condition{}, "321"},
		{Condition{SlowestFirst: true}, "132"},
		{Condition{Page: 2, PageSize: 2}, "1"},
		{Condition{Page: 1 << 30, PageSize: 1 << 30}, ""},
		{Condition{Range: calendar.Range{From: 2000, To: 3000}}, "2"},
		{Condition{TraceID: "t1", Range: calendar.Range{From: 2000, To: 3000}}, ""},
		{Condition{ServiceID: web.ID()}, "21"},
		{Condition{ServiceID: entity.Service{Name: "web", Virtual: true}.ID()}, ""},
		{Condition{InstanceID: web.ChildID("w1")}, "1"},
		{Condition{EndpointID: web.ChildID("/a")}, "1"},
		{Condition{EndpointID: web.ChildID("")}, "2"},
		{Condition{ServiceID: entity.Service{Name: "api"}.ID(), EndpointID: web.ChildID("/a")}, ""},
		{Condition{MinLatency: 20}, "31"},
		{Condition{MinLatency: 10, MaxLatency: 20}, "32"},
		{Condition{State: Failed}, "1"},
		{Condition{State: Succeeded}, "32"},
		{Condition{Tags: []source.Tag{{Key: "k", Value: "v"}}}, "21"},
		{Condition{Tags: []source.Tag{{Key: "k", Value: "v"}, {Key: "db", Value: "x"}}}, "1"},
	} {
		c.Range.To, c.PageSize = cmp.Or(c.Range.To, 9000), cmp.Or(c.PageSize, 10)
		matches, err := s.Search(t.Context(), c.Condition)
		require.NoError(t, err)
		got := ""
		for _, m := range matches {
			got += m.SegmentID
		}
		require.Equal(t, c.want, got, "%+v", c.Condition)
	}

	matches, err := s.Search(t.Context(), Condition{TraceID: "t1", PageSize: 1})
	require.NoError(t, err)
	require.Equal(t, []Match{{"t1", "1", first}}, matches)

	for want, c := range map[string]Condition{
		"needs a trace ID or a duration": {PageSize: 1},
		"no page -1":                     {TraceID: "t1", Page: -1},
		"not a valid Service ID":         {TraceID: "t1", ServiceID: "web"},
	} {
		_, err := s.Search(t.Context(), c)
		require.ErrorContains(t, err, want)
	}
}
