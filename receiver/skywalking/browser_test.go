package skywalking_test

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/browser"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

const browserService = "/skywalking.v3.BrowserPerfService/"

func (n node) browserErrors() []browser.ErrorLog {
	n.Settle()
	logs, err := n.BrowserErrors.Search(n.t.Context(), browser.Condition{Limit: 10000})
	require.NoError(n.t, err)
	return logs
}

func (n node) postAccepted(path, body string) {
	code, reply := n.postJSON(path, body)
	require.Equal(n.t, http.StatusOK, code, reply)
	require.Empty(n.t, reply)
}

func TestViewsAndErrorsOfABlankPageMeet(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.call("/BrowserPerfService/collectPerfData", &agent.BrowserPerfData{Service: "shop", Time: 1, DnsTime: 10}))
	n.postAccepted("/browser/perfData", `{"service":"shop","pagePath":" ","dnsTime":30,"fmpTime":null,"autoTracePerf":true}`)
	code, _ := n.post("/browser/errorLog", "text/plain;charset=UTF-8",
		`{"uniqueId":"a","service":"shop","category":"vue","grade":"Error","message":"<b>","line":3,"col":4,"firstReportedError":true}`)
	require.Equal(t, http.StatusOK, code)
	require.NoError(t, n.stream(browserService+"collectErrorLogs", &agent.BrowserErrorLog{Service: "shop", Category: 77}))

	n.requireOAL("shop", "", map[string]int64{"browser_app_pv": 2, "browser_app_error_sum": 2})
	n.requireOAL("shop", "latest", map[string]int64{"browser_app_single_version_error_rate": 5000})
	n.requireOAL("shop", "/", map[string]int64{
		"browser_app_page_error_rate": 5000, "browser_app_page_dns_avg": 20, "browser_app_page_js_error_sum": 1, "browser_app_page_unknown_error_sum": 1,
	})
	require.ElementsMatch(t, []browser.ErrorLog{
		{Time: now(), Service: "shop", Version: "latest", Page: "/", Category: "UNKNOWN"},
		{Time: now(), Service: "shop", Version: "latest", Page: "/", Category: "VUE", Details: browser.Details{Grade: "Error", Message: "<b>", Line: 3, Column: 4, First: true}},
	}, n.browserErrors())
}

func TestNegativePageTimingsAreLeftOut(t *testing.T) {
	n := start(t, nil)
	n.postAccepted("/browser/perfData", `{"service":"shop","loadPageTime":800,"dnsTime":10}`)
	n.postAccepted("/browser/perfData", `{"service":"shop","loadPageTime":-1700000000,"dnsTime":0}`)
	n.requireOAL("shop", "/", map[string]int64{"browser_app_page_pv": 2, "browser_app_page_load_page_avg": 800, "browser_app_page_dns_avg": 5})
	require.EqualValues(t, 800, n.oalResult("browser_app_page_load_page_percentile", "shop", "/").Series[0].Value)
}

func TestOneBadBrowserErrorLosesNoOther(t *testing.T) {
	n := start(t, nil)
	code, reply := n.postJSON("/browser/errorLogs", `[{"service":"shop"},{"line":"x"},{},{"service":"shop"}]`)
	require.Equal(t, http.StatusOK, code)
	require.Contains(t, reply, `"accepted":2,"refused":2`)
	require.Len(t, n.browserErrors(), 2)
}

func TestRepeatedBeaconCountsOnce(t *testing.T) {
	n := start(t, nil)
	const beacon = `[{"uniqueId":"a","service":"shop"},{"uniqueId":"b","service":"shop"}]`
	n.postAccepted("/browser/errorLogs", beacon)
	n.FakeClock.Advance(61 * time.Second)
	n.postAccepted("/browser/errorLogs", beacon)
	require.Len(t, n.browserErrors(), 2)
	n.requireOAL("shop", "", map[string]int64{"browser_app_error_sum": 2})

	n.FakeClock.Advance(time.Hour)
	n.postAccepted("/browser/errorLogs", beacon)
	require.Len(t, n.browserErrors(), 4)
}

func TestErrorLogsAreSampledAtTheRate(t *testing.T) {
	for rate, want := range map[string]int{"0": 0, "1000": 200} {
		n := start(t, map[string]string{"SW_RECEIVER_BROWSER_SAMPLE_RATE": rate})
		var reports []proto.Message
		for i := range 2000 {
			reports = append(reports, &agent.BrowserErrorLog{UniqueId: fmt.Sprint("error-", i), Service: "shop"})
		}
		require.NoError(t, n.stream(browserService+"collectErrorLogs", reports...))
		require.InDelta(t, want, len(n.browserErrors()), float64(want)/4)
		n.requireOAL("shop", "", map[string]int64{"browser_app_error_sum": 2000})
	}
}

// newerMessage writes a report on the page / of shop by hand, with its own fields from number 5 on.
func newerMessage(values ...any) proto.Message {
	data := protowire.AppendString([]byte{1<<3 | 2}, "shop")
	for i, value := range values {
		switch number := protowire.Number(5 + i); v := value.(type) {
		case int:
			data = protowire.AppendVarint(protowire.AppendTag(data, number, protowire.VarintType), uint64(v))
		case float64:
			data = protowire.AppendFixed64(protowire.AppendTag(data, number, protowire.Fixed64Type), math.Float64bits(v))
		case string:
			data = protowire.AppendString(protowire.AppendTag(data, number, protowire.BytesType), v)
		}
	}
	return raw(data)
}

func TestVitalsResourcesAndInteractions(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.call(browserService+"collectWebVitalsPerfData", newerMessage(100, 0.1236, 300)))
	require.NoError(t, n.call(browserService+"collectWebVitalsPerfData", newerMessage(-1, math.NaN(), -1)))
	n.postAccepted("/browser/perfData/webVitals", `{"service":"shop","fmpTime":200,"cls":-1,"lcpTime":500}`)
	n.requireOAL("shop", "/", map[string]int64{"browser_app_web_vitals_fmp_avg": 150, "browser_app_web_vitals_cls_avg": 124, "browser_app_web_vitals_lcp_avg": 400})

	require.NoError(t, n.call(browserService+"collectResourcePerfData", newerMessage("a.js", 10, 1000, "script", "h2")))
	require.NoError(t, n.call(browserService+"collectResourcePerfData", newerMessage("\xff", 10, 1000)))
	n.postAccepted("/browser/perfData/resources",
		`[{"service":"shop","name":"a.js","duration":1,"size":0},{"service":"shop","name":"a.js","duration":30,"size":3000,"resourceType":"script","protocol":"h2"}]`)
	for name, want := range map[string]string{"duration_avg": "a.js 20", "size_avg": "a.js 2000", "protocol_count": "h2 2", "type_count": "script 2"} {
		series := n.oalResult("browser_app_resource_"+name, "shop", "/").Series
		require.Len(t, series, 1)
		require.Equal(t, want, fmt.Sprint(series[0].Labels[0].Value, " ", series[0].Value))
	}
	require.Equal(t, 1, n.Dropped("malformed"))

	require.NoError(t, n.call(browserService+"collectWebInteractionsPerfData", newerMessage(40)))
	n.postAccepted("/browser/perfData/webInteractions", `[{"service":"shop","inpTime":90}]`)
	ranks := n.oalResult("browser_app_web_interaction_inp_percentile", "shop", "/").Series
	require.Equal(t, agg.Series{Labels: []agg.Label{{Key: "p", Value: "50"}}, Value: 40}, ranks[0])
	require.EqualValues(t, 90, ranks[4].Value)
}

func TestAllowedPagesReachOnlyTheirPaths(t *testing.T) {
	n := start(t, map[string]string{"SW_RECEIVER_BROWSER_ALLOWED_ORIGINS": "https://a.example, https://shop.example"})
	for route := range n.Servers.Routes() {
		_, path, _ := strings.Cut(route, " ")
		request, err := http.NewRequestWithContext(t.Context(), http.MethodOptions, "http://"+n.Servers.AgentHTTPAddr()+path, nil)
		require.NoError(t, err)
		request.Close = true
		request.Header.Set("Origin", "https://shop.example")
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		want := strings.HasPrefix(path, "/browser/") || strings.HasPrefix(path, "/v3/segment")
		require.Equal(t, want, response.Header.Get("Access-Control-Allow-Origin") != "", path)
	}
}

func TestBadBrowserSettingsAreNamed(t *testing.T) {
	n := coretest.New(t, coretest.Options{Env: map[string]string{"SW_RECEIVER_BROWSER_ALLOWED_ORIGINS": "shop.example", "SW_RECEIVER_BROWSER_SAMPLE_RATE": "-1"}})
	_, err := skywalking.NewBrowser(n.Core)
	require.ErrorContains(t, err, "allowedOrigins")
	require.ErrorContains(t, err, "sampleRate")
}

func BenchmarkBrowserView(b *testing.B) {
	n, view := start(b, nil), &agent.BrowserPerfData{Service: "shop", PagePath: "/cart", LoadPageTime: 900}
	n.measureReports(b, func() error { return n.call(browserService+"collectPerfData", view) })
}

func BenchmarkBrowserBeaconOf100Resources(b *testing.B) {
	const resource = `{"service":"shop","serviceVersion":"v1","pagePath":"/cart","name":"https://shop.example/a.js","duration":30,"size":3000,"protocol":"h2","resourceType":"script"}`
	n, beacon := start(b, nil), "["+strings.Repeat(resource+",", 99)+resource+"]"
	n.measureReports(b, func() error { n.postAccepted("/browser/perfData/resources", beacon); return nil })
}
