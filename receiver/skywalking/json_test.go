package skywalking_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBrowserCategoriesInAnyCase(t *testing.T) {
	n := start(t, nil)
	want := map[string]string{"JS": "JS", "Promise": "PROMISE", "1": "RESOURCE", "newer": "UNKNOWN"}
	for sent := range want {
		n.postAccepted("/browser/errorLog", fmt.Sprintf(`{"service":"shop","message":%[1]q,"category":%[1]q}`, sent))
	}
	got := map[string]string{}
	for _, e := range n.browserErrors() {
		got[e.Message] = e.Category
	}
	require.Equal(t, want, got)
}

func TestFractionalTimingsAreRounded(t *testing.T) {
	n := start(t, nil)
	n.postAccepted("/browser/perfData", `{"service":"shop","loadPageTime":812.4,"dnsTime":"2.5","tcpTime":-0.2}`)
	n.postAccepted("/browser/perfData/webVitals", `{"service":"shop","lcpTime":99.9,"cls":0.25}`)
	n.requireOAL("shop", "/", map[string]int64{
		"browser_app_page_load_page_avg": 812, "browser_app_page_dns_avg": 3, "browser_app_web_vitals_lcp_avg": 100, "browser_app_web_vitals_cls_avg": 250,
	})
}

func TestLogBodyThatWouldBeLostIsRefused(t *testing.T) {
	n := start(t, nil)
	for _, body := range []string{`{"content":"lost"}`, `{"type":"lost"}`, `{"text":{"content":"lost"}}`} {
		code, reply := n.postJSON("/v3/logs", `[{"service":"bad","body":`+body+`}]`)
		require.Equal(t, 400, code, body)
		require.Contains(t, reply, "none of text, json and yaml")
	}
	for _, body := range []string{`{}`, `null`, `{"type":"a","text":{"text":""}}`, `{"new":1,"yaml":{"yaml":"kept"}}`} {
		n.postAccepted("/v3/logs", `[{"service":"web","body":`+body+`}]`)
	}
	require.ElementsMatch(t, []string{"web: ", "web: ", "web: ", "web: kept"}, n.logLines())
}
