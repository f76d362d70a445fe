package skywalking_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"

	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/source"
)

// segmentJSON has the shape of the Python agent's: enums by name and by number, and times as numbers.
func segmentJSON(service, id string) string {
	return fmt.Sprintf(`{"traceId":%[2]q,"traceSegmentId":%[2]q,"service":%[1]q,"serviceInstance":"one","isSizeLimited":false,"spans":[
		{"spanId":0,"parentSpanId":-1,"startTime":%[3]d,"endTime":%[3]d,"operationName":"/cart","spanType":"Entry","spanLayer":"Http",
		 "logs":[{"time":1,"data":[]}],"tags":[{"key":"k","value":"v"}],"refs":[{"refType":0,"parentService":"a"}]}]}`, service, id, now())
}

func TestOneSegment(t *testing.T) {
	n := start(t, nil)
	binary, err := proto.Marshal(segment("web", "binary"))
	require.NoError(t, err)
	for _, c := range [][2]string{
		{"application/json", segmentJSON("web", "json")}, {"text/plain", "\uFEFF" + segmentJSON("web", "json")},
		{"", string(binary)}, {"application/x-protobuf", string(binary)},
	} {
		code, reply := n.post("/v3/segment", c[0], c[1])
		require.Equal(t, 200, code, reply)
		require.Empty(t, reply)
	}
	require.ElementsMatch(t, []string{"json", "json", "binary", "binary"}, n.traces())
}

func TestLooseJSON(t *testing.T) {
	n := start(t, nil)
	code, reply := n.postJSON("/v3/segment", fmt.Sprintf(`{"traceId":7,"service":"old","service":"web","newField":{},"spans":[
		{"startTime":"%[1]d","endTime":%[1]d,"spanLayer":"GenAI","isError":"true","peer":null,"operationName":"\ud83d",
		 "tags":[{"key":"code","value":200},{"key":"hit","value":true},{"key":"layer","value":"GenAI"}]},
		{"spanId":1,"startTime":%[1]d,"endTime":%[1]d,"spanLayer":"Newer"}]}`, now()))
	require.Equal(t, 200, code, reply)
	n.Settle()
	spans, err := n.Traces.Get(t.Context(), "7")
	require.NoError(t, err)
	require.Len(t, spans, 2)
	require.Equal(t, "web", spans[0].Segment.Service)
	require.Equal(t, []trace.SpanLayer{trace.LayerGenAI, trace.LayerUnknown}, []trace.SpanLayer{spans[0].Layer, spans[1].Layer})
	require.True(t, spans[0].IsError)
	require.Equal(t, []source.Tag{{Key: "code", Value: "200"}, {Key: "hit", Value: "true"}, {Key: "layer", Value: "GenAI"}}, spans[0].Tags)
}

func TestRefusalsNameTheirCause(t *testing.T) {
	n := start(t, nil)
	const json = "application/json"
	for _, c := range [][4]string{
		{"/v3/segment", json, segmentJSON("", "1"), "names no service"},
		{"/v3/segment", json, `{"spans":[{"startTime":"soon"}]}`, "soon"},
		{"/v3/segment", json, "{\"service\":\"\xff\"}", "UTF-8"},
		{"/v3/segment", json, `{"spans":[` + strings.Repeat("{},", 500_000) + `{}]}`, "500000 objects at most"},
		{"/v3/segment", "", segmentJSON("web", "1"), "JSON needs Content-Type"},
		{"/v3/segments", json, segmentJSON("web", "1"), "not a JSON array"},
		{"/v3/segments", json, "[" + segmentJSON("web", "1") + ",", "not JSON"},
		{"/v3/segments", json, "[{}]", `"accepted":0,"refused":1`},
		{"/v3/management/keepAlive", json, "{}", "names no service"},
	} {
		code, reply := n.post(c[0], c[1], c[2])
		require.Equal(t, 400, code, c[3])
		require.Contains(t, reply, c[3])
	}
	require.Empty(t, n.traces())
	require.Equal(t, 3, n.Dropped("no_service"))
	require.Equal(t, 6, n.Dropped("malformed"))
}

func TestABadElementLosesNoOther(t *testing.T) {
	n := start(t, nil)
	code, reply := n.postJSON("/v3/segments", "["+segmentJSON("web", "1")+","+segmentJSON("", "bad")+","+segmentJSON("web", "2")+"]")
	require.Equal(t, 200, code)
	require.JSONEq(t, `{"accepted":2,"refused":1,"errors":[{"index":1,"message":"the segment names no service"}]}`, reply)

	code, reply = n.postJSON("/v3/segments", "["+strings.Repeat("7,", 30)+segmentJSON("web", "3")+"]")
	require.Equal(t, 200, code)
	require.Equal(t, 20, strings.Count(reply, "index"))

	for _, body := range []string{"[]", "[" + segmentJSON("web", "4") + "]"} {
		code, reply = n.postJSON("/v3/segments", body)
		require.Equal(t, 200, code)
		require.Empty(t, reply)
	}
	require.ElementsMatch(t, []string{"1", "2", "3", "4"}, n.traces())
	require.Equal(t, 30, n.Dropped("malformed"))
}

// BenchmarkArray includes the client, analysis and the memory backend, with 1000 segments to a request.
func BenchmarkArray(b *testing.B) {
	n := start(b, nil)
	body := "[" + strings.Repeat(segmentJSON("web", "1")+",", 999) + segmentJSON("web", "1") + "]"
	for b.Loop() {
		code, _ := n.postJSON("/v3/segments", body)
		require.Equal(b, 200, code)
	}
}
