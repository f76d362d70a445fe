package analysis_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// traffic is a fleet's segments of four spans each, decoded, and a function that analyses the next one.
// No pipeline runs, so stored records stay in memory.
func traffic(t testing.TB, services int) (count int, next func()) {
	n := coretest.New(t, coretest.Options{})
	analyzer, err := analysis.New(n.Core)
	require.NoError(t, err)
	name := func(i int) string { return fmt.Sprint("shop::service-", i%services) }
	segments := make([]trace.Segment, services*8)
	for i := range segments {
		endpoint := fmt.Sprint("GET:/api/v1/things-", i/services)
		require.NoError(t, segments[i].Decode(encode(t, segment(name(i+1), fmt.Sprintf("%032x", i),
			entry(endpoint, lasting(int64(20+i%80)), from(name(i), endpoint, name(i+1)+":80"), tags("http.method", "GET", "http.status_code", "200")),
			exit(name(i+2)+":80", tags("http.method", "GET", "http.status_code", "200")),
			query("db:3306", "Mysql", "SELECT * FROM things WHERE id = ?", 3),
			local("get", layer(agent.SpanLayer_Cache), tags("cache.type", "Guava", "cache.op", "read"))))))
	}
	received, i := &journal.Entry{Received: now()}, 0
	return len(segments), func() {
		analyzer.Analyse(&segments[i%len(segments)], received)
		i++
	}
}

func TestAUsualSegmentAllocatesNothing(t *testing.T) {
	count, next := traffic(t, 5)
	for range 2 * count {
		next()
	}
	require.Zero(t, testing.AllocsPerRun(1000, next)) // the mean is rounded down, which forgives the growth of the record batch
}

// BenchmarkAnalyse includes dispatch and L1, and starts afresh as often as a busy node closes an epoch.
func BenchmarkAnalyse(b *testing.B) {
	for _, services := range []int{20, 200} {
		b.Run(fmt.Sprint(services, " services"), func(b *testing.B) {
			const epoch = 20_000
			var next func()
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if i%epoch == 0 {
					b.StopTimer()
					_, next = traffic(b, services)
					b.StartTimer()
				}
				next()
			}
		})
	}
}
