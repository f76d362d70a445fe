package logs_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	"pgregory.net/rapid"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"

	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/source"
)

func bodyOf(kind logs.ContentType, content string) *logging.LogDataBody {
	return []*logging.LogDataBody{
		logs.Text: {Content: &logging.LogDataBody_Text{Text: &logging.TextLog{Text: content}}},
		logs.JSON: {Content: &logging.LogDataBody_Json{Json: &logging.JSONLog{Json: content}}},
		logs.YAML: {Content: &logging.LogDataBody_Yaml{Yaml: &logging.YAMLLog{Yaml: content}}},
	}[kind]
}

func encode(t require.TestingT, m *logging.LogData) []byte {
	message, err := proto.Marshal(m)
	require.NoError(t, err)
	return message
}

func store(t *testing.T, messages ...*logging.LogData) *logs.Store {
	n := streamtest.New(t)
	s := logs.New(n.Registry, n.Backend)
	n.Start()
	var decoded []*logs.Log
	for i, m := range messages {
		l := &logs.Log{}
		require.NoError(t, l.Decode(encode(t, m)))
		l.Time, l.TraceID = int64(i), "t"
		decoded = append(decoded, l)
	}
	n.Analyse(func() {
		for _, l := range decoded {
			s.Add(l)
		}
	})
	return s
}

// find gives the positions of the logs that a search finds.
func find(t *testing.T, s *logs.Store, c logs.Condition) (positions []int64) {
	c.TraceID, c.OldestFirst = "t", true
	found, err := s.Search(t.Context(), c)
	require.NoError(t, err)
	for _, l := range found {
		positions = append(positions, l.Time)
	}
	return positions
}

func TestKeywords(t *testing.T) {
	s := store(t,
		&logging.LogData{Body: bodyOf(logs.Text, "a b c d Connection REFUSED: java.net.ConnectException at 10.0.0.1")},
		&logging.LogData{Body: bodyOf(logs.Text, "refused connection => ÉCHEC")},
		&logging.LogData{Body: bodyOf(logs.Text, "用户42的订单支付失败timeout，请重试")},
		&logging.LogData{Body: bodyOf(logs.JSON, `{"msg": "say \"hi\"\nrefused \u8ba2\u5355", "path": "c:\\"}`)},
		&logging.LogData{Body: bodyOf(logs.YAML, "msg: サーバーerror 결제가 실패 ชำระเงินล้มเหลว 单订")},
		&logging.LogData{Tags: &logging.LogTags{Data: []*common.KeyStringValuePair{{Value: "refused"}, {Key: "level", Value: "WARN "}}}},
	)
	for keyword, want := range map[string][]int64{
		"Refused": {0, 1, 3}, "connection refused": {0}, "refuse": nil, "connectexception": {0}, "10.0.0.1": {0}, "10.0.1": nil,
		"échec": {1}, "=>": {1}, "订单": {2, 3}, "单": {2, 3, 4}, "支付失败": {2}, "支付成功": nil, "42": {2}, "失败timeout": {2},
		"サーバー": {4}, "error": {4}, "결제": {4}, "ล้มเหลว": {4},
	} {
		require.Equal(t, want, find(t, s, logs.Condition{Keywords: []string{keyword, " "}, PageSize: 9}), keyword)
		others := find(t, s, logs.Condition{Excluded: []string{keyword, ""}, PageSize: 9})
		require.ElementsMatch(t, []int64{0, 1, 2, 3, 4, 5}, append(others, want...), keyword)
	}
	require.Equal(t, []int64{3}, find(t, s, logs.Condition{Keywords: []string{"refused", "订单"}, PageSize: 9}))
	require.Equal(t, []int64{5}, find(t, s, logs.Condition{Tags: []source.Tag{{Key: " level", Value: "WARN"}}, PageSize: 9}))
}

func TestPagesAreCutAfterFiltering(t *testing.T) {
	var messages []*logging.LogData
	for i := range 300 {
		messages = append(messages, &logging.LogData{Body: bodyOf(logs.Text, fmt.Sprint("order ", i%100, " is 7"))})
	}
	s := store(t, messages...)
	require.Equal(t, []int64{207}, find(t, s, logs.Condition{Keywords: []string{"order 7"}, Page: 2, PageSize: 2}))
	require.Equal(t, []int64{3, 4}, find(t, s, logs.Condition{Excluded: []string{"1"}, Page: 2, PageSize: 2}))
	require.Equal(t, []int64{2, 3}, find(t, s, logs.Condition{Keywords: []string{"7"}, Page: 2, PageSize: 2}))
}

func TestDecodeAgreesWithTheGeneratedDecoder(t *testing.T) {
	text := rapid.StringN(0, 4, -1)
	var l logs.Log
	rapid.Check(t, func(t *rapid.T) {
		var message []byte
		for range rapid.IntRange(1, 3).Draw(t, "merged messages") {
			message = append(message, encode(t, &logging.LogData{
				Timestamp: rapid.Int64().Draw(t, "time"), Service: text.Draw(t, "service"), ServiceInstance: text.Draw(t, "instance"),
				Endpoint: text.Draw(t, "endpoint"), Layer: text.Draw(t, "layer"),
				Body:         bodyOf(logs.ContentType(rapid.IntRange(0, 2).Draw(t, "kind")), text.Draw(t, "content")),
				TraceContext: &logging.TraceContext{TraceId: text.Draw(t, "trace"), TraceSegmentId: text.Draw(t, "segment"), SpanId: rapid.Int32().Draw(t, "span")},
				Tags:         &logging.LogTags{Data: []*common.KeyStringValuePair{{Key: text.Draw(t, "key"), Value: text.Draw(t, "value")}}},
			})...)
		}
		if rapid.Bool().Draw(t, "cut") {
			message = message[:rapid.IntRange(0, len(message)).Draw(t, "length")]
		}
		var want logging.LogData
		err := proto.Unmarshal(message, &want)
		require.Equal(t, err == nil, l.Decode(message) == nil)
		if err != nil {
			return
		}
		body, context := want.GetBody(), want.GetTraceContext()
		require.Equal(t,
			[]any{want.GetTimestamp(), want.GetService(), want.GetServiceInstance(), want.GetEndpoint(), want.GetLayer(), context.GetTraceId(), context.GetTraceSegmentId(), context.GetSpanId()},
			[]any{l.Time, l.Service, l.Instance, l.Endpoint, l.Layer, l.TraceID, l.SegmentID, l.SpanID})
		require.Equal(t, body.GetText().GetText()+body.GetJson().GetJson()+body.GetYaml().GetYaml(), l.Content)
		require.Equal(t, []bool{body.GetJson() != nil, body.GetYaml() != nil}, []bool{l.ContentType == logs.JSON, l.ContentType == logs.YAML})
		require.Len(t, l.Tags, len(want.GetTags().GetData()))
		for i, tag := range want.GetTags().GetData() {
			require.Equal(t, source.Tag{Key: tag.GetKey(), Value: tag.GetValue()}, l.Tags[i])
		}
	})
}

func TestDecodeIsBounded(t *testing.T) {
	var l logs.Log
	message := encode(t, &logging.LogData{Tags: &logging.LogTags{Data: make([]*common.KeyStringValuePair, logs.MaxTags)}})
	require.Zero(t, testing.AllocsPerRun(3, func() { require.NoError(t, l.Decode(message)) }))
	require.ErrorIs(t, l.Decode(append(message, message...)), logs.ErrTooLarge)
}
