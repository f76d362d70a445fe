package skywalking_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/oal/entity"
)

const collectLogs = "/skywalking.v3.LogReportService/collect"

func textLog(service, text string) *logging.LogData {
	return &logging.LogData{Service: service, Body: &logging.LogDataBody{Content: &logging.LogDataBody_Text{Text: &logging.TextLog{Text: text}}}}
}

// logLines lists the logs that are timed now.
func (n node) logLines() (lines []string) {
	n.Settle()
	found, err := n.Logs.Search(n.t.Context(), logs.Condition{Range: calendar.Range{From: now(), To: now() + 1}, PageSize: 100})
	require.NoError(n.t, err)
	for _, l := range found {
		lines = append(lines, l.Service+": "+l.Content)
	}
	return lines
}

func TestLogsInheritTheLastNamedService(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.stream(collectLogs,
		textLog("", "orphan"), textLog("web", "1"), textLog("", "2"), textLog("api", "3"), raw([]byte{0x2a, 0x7f}), textLog(" ", "4"),
		textLog(strings.Repeat("x", 1<<20), "5"), &logging.LogData{},
		raw([]byte{0x12, 1, 0xff}), textLog("", "of an unreadable service")))
	require.NoError(t, n.stream(collectLogs, textLog("", "of another stream")))
	long := strings.Repeat("x", n.Settings.Naming.ServiceNameMaxLength)
	require.ElementsMatch(t, []string{"web: 1", "web: 2", "api: 3", "api: 4", long + ": 5", long + ": "}, n.logLines())
	require.Equal(t, []int{3, 1, 1, 1}, []int{n.Dropped("no_service"), n.Dropped("malformed"), n.Dropped("invalid_utf8"), n.Dropped("name_cut")})
}

func TestLogsOverHTTP(t *testing.T) {
	n := start(t, nil)
	code, reply := n.postJSON("/v3/logs", fmt.Sprintf(`[
		{"timestamp": "%d", "service": "db", "serviceInstance": "one", "endpoint": "/q", "layer": "MYSQL",
		 "body": {"json": {"json": "{}"}}, "tags": {"data": [{"key": "pool", "value": "main"}]}},
		{"body": {"text": {"text": "no service"}}},
		{"service": "db", "timestamp": %d}, {"service": "db", "timestamp": %d}, {"service": "db", "timestamp": -1},
		{"service": "web", "layer": "GENRAL"}]`, now(), now()/1000, now()*1000))
	require.Equal(t, 200, code)
	require.Contains(t, reply, `"accepted":2,"refused":4`)
	require.ElementsMatch(t, []string{"db: {}", "web: "}, n.logLines())
	require.Equal(t, []int{1, 2, 1, 1}, []int{n.Dropped("no_service"), n.Dropped("too_old"), n.Dropped("in_the_future"), n.Dropped("unknown_layer")})

	db, ctx := entity.Service{Name: "db"}, t.Context()
	service, err := n.Inventory.Service(ctx, db)
	require.NoError(t, err)
	require.Equal(t, "MYSQL", service.Layers[0].String())
	instance, err := n.Inventory.Instance(ctx, db, "one")
	require.NoError(t, err)
	require.NotNil(t, instance)
	endpoints, err := n.Inventory.FindEndpoints(ctx, db, "", calendar.Range{}, 9)
	require.NoError(t, err)
	require.Equal(t, []entity.Entity{{Scope: entity.ScopeEndpoint, Service: db, Name: "/q"}}, endpoints)
	values, err := n.Inventory.TagValues(ctx, inventory.LogTags, "pool", calendar.Range{})
	require.NoError(t, err)
	require.Equal(t, []string{"main"}, values)
}

// measureStream times a message from the client to the memory backend, in streams of a thousand.
func (n node) measureStream(b *testing.B, method string, m proto.Message) {
	encoded, err := proto.Marshal(m)
	require.NoError(b, err)
	batch := slices.Repeat([]proto.Message{raw(encoded)}, 1000)
	b.ReportAllocs()
	b.ResetTimer()
	for left := b.N; left > 0; left -= len(batch) {
		require.NoError(b, n.stream(method, batch[:min(left, len(batch))]...))
	}
	n.Settle()
}

func BenchmarkLogs(b *testing.B) {
	l := textLog("web", "[http-nio-8080-exec-3] INFO com.example.shop.OrderService - Order 12345 of user 678 was stored in 90 ms")
	l.ServiceInstance, l.Endpoint, l.TraceContext = "one", "/cart", &logging.TraceContext{TraceId: "trace", TraceSegmentId: "segment"}
	l.Tags = &logging.LogTags{Data: []*common.KeyStringValuePair{{Key: "level", Value: "INFO"}}}
	start(b, nil).measureStream(b, collectLogs, l)
}
