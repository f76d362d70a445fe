package logs_test

import (
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/logs"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage/embedded"
)

var logCount = flag.Int("logs", 50_000, "how many logs BenchmarkSearch stores")

func traceID(i int) string {
	random := rand.New(rand.NewPCG(1, uint64(i/4)))
	return fmt.Sprintf("%016x%016x", random.Uint64(), random.Uint64())
}

// sample is the i-th log of twenty services: one in ten is Chinese, and one in a hundred an error.
func sample(i int, random *rand.Rand) *logging.LogData {
	level, text := "INFO", fmt.Sprintf("Order %d of user %d was stored in %d ms", i, random.IntN(50_000), random.IntN(300))
	switch n := random.IntN(100); {
	case n == 0:
		level, text = "ERROR", fmt.Sprintf("Order %d failed: java.net.ConnectException: Connection refused", i)
	case n <= 10:
		text = fmt.Sprintf("用户%d的订单支付成功，正在通知仓库发货", random.IntN(50_000))
	}
	thread := fmt.Sprint("http-nio-8080-exec-", random.IntN(20))
	return &logging.LogData{
		Timestamp: streamtest.Now().UnixMilli() + int64(i), Service: fmt.Sprint("service-", random.IntN(20)), ServiceInstance: fmt.Sprint("node-", i%3),
		Body:         bodyOf(logs.Text, fmt.Sprintf("[%s] %s com.example.shop.OrderService - %s", thread, level, text)),
		TraceContext: &logging.TraceContext{TraceId: traceID(i), TraceSegmentId: traceID(-4 * i)},
		Tags:         &logging.LogTags{Data: []*common.KeyStringValuePair{{Key: "level", Value: level}, {Key: "thread", Value: thread}}},
	}
}

func BenchmarkSearch(b *testing.B) {
	backend, err := embedded.Open(embedded.Config{Path: b.TempDir()}, slog.New(slog.DiscardHandler))
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, backend.Close()) })
	n := streamtest.New(b)
	n.Backend = backend
	s := logs.New(n.Registry, backend)
	n.Start()
	const epoch = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	for from := 0; from < *logCount; from += epoch {
		decoded := make([]logs.Log, min(epoch, *logCount-from))
		for i := range decoded {
			require.NoError(b, decoded[i].Decode(encode(b, sample(from+i, random))))
		}
		n.Analyse(func() {
			for i := range decoded {
				s.Add(&decoded[i])
			}
		})
	}
	for name, c := range map[string]logs.Condition{
		"newest":          {},
		"trace":           {TraceID: traceID(12_345)},
		"service and tag": {ServiceID: entity.Service{Name: "service-3"}.ID(), Tags: []source.Tag{{Key: "level", Value: "ERROR"}}},
		"rare word":       {Keywords: []string{"12345"}},
		"phrase":          {Keywords: []string{"connection refused"}},
		"chinese":         {Keywords: []string{"支付成功"}},
		"excluding most":  {Excluded: []string{"info"}},
		"absent phrase":   {Keywords: []string{"stored was"}},
	} {
		c.Range, c.PageSize = calendar.Range{From: 1, To: 1 << 50}, 20
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				found, err := s.Search(b.Context(), c)
				require.NoError(b, err)
				require.Equal(b, name == "absent phrase", len(found) == 0)
			}
		})
	}
}
