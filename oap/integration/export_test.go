//go:build integration

package integration

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
)

func TestExportFromEmbeddedToOpenSearch(t *testing.T) {
	t.Parallel()
	const credential = "SW_CORE_ADMIN_CREDENTIAL=hunter2-for-admins"
	minute := time.Now().UTC().Add(-time.Minute).Truncate(time.Minute)
	source := startServer(t, []string{credential})
	target := startServer(t, []string{
		credential, "SW_STORAGE=elasticsearch", "SW_NAMESPACE=" + estest.Namespace(t),
		"SW_STORAGE_ES_CLUSTER_NODES=" + estest.NewProxy(t).Address, "SW_STORAGE_ES_FLUSH_INTERVAL=1",
	})
	transfer := func(command, dir string, s *server) {
		p := start(t, []string{credential}, absolute(t, binary), command, dir, "--server", s.http.url())
		<-p.exited
		require.True(t, p.cmd.ProcessState.Success())
	}

	// The target has live data in the same rows, which the source gets only after the export.
	archive := t.TempDir()
	postCallsToExport(t, source, minute, 0, 200)
	postCallsToExport(t, target, minute, 200, 230)
	transfer("export", archive, source)
	postCallsToExport(t, source, minute, 200, 230)
	transfer("import", archive, target)
	transfer("import", archive, target)
	transfer("import", archive, source)

	span := minutes(minute, minute)
	day := object{"start": minute.Format(time.DateOnly), "end": minute.Format(time.DateOnly), "step": "DAY"}
	answers := func(t require.TestingT, s *server) []any {
		require.Equal(t, []int{230}, s.values(t, "service_calls", service("shop"), day))
		traces := s.search(t, "ALL", span)
		require.NotEmpty(t, traces)
		return []any{
			traces, s.search(t, "ERROR", span), s.trace(t, "trace-7"), s.edges(t, span),
			s.values(t, "service_resp_time", service("shop"), day), s.values(t, "service_sla", service("shop"), span),
			s.values(t, "service_percentile{p='90'}", service("shop"), span), s.values(t, "endpoint_cpm", endpoint("shop", "/page/1"), span),
			ask[any](t, s, `query ($id: ID!) { answer: findEndpoint(serviceId: $id, limit: 20) { id name } }`, object{"id": serviceID("shop")}),
		}
	}
	eventually(t, func(t require.TestingT) { require.Equal(t, answers(t, source), answers(t, target)) })
}

// postCallsToExport reports the calls numbered from first up to end, each its own trace.
func postCallsToExport(t *testing.T, s *server, minute time.Time, first, end int) {
	var segments []object
	for i := first; i < end; i++ {
		at := minute.UnixMilli() + int64(i)
		segments = append(segments, object{
			"service": "shop", "serviceInstance": "one", "traceId": fmt.Sprint("trace-", i), "traceSegmentId": fmt.Sprint("segment-", i),
			"spans": []object{{"parentSpanId": -1, "operationName": fmt.Sprint("/page/", i%3), "startTime": at, "endTime": at + int64(i), "isError": i%10 == 0}},
		})
	}
	body, err := json.Marshal(segments)
	require.NoError(t, err)
	response, err := newClient().Post(s.http.url()+"/v3/segments", "application/json", bytes.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
}
