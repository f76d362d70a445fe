package graphql_test

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/browser"
)

func TestBrowserErrorLogs(t *testing.T) {
	n := start(t, nil)
	n.analyse(func() {
		for i, e := range []browser.ErrorLog{
			{Service: "shop", Version: "v1", Page: "/cart", Category: "JS"},
			{Service: "shop", Version: "v2", Page: "/cart", Category: "AJAX"},
			{Service: "blog", Version: "v1", Page: "/cart", Category: "JS"},
			{Service: "shop", Version: "v1", Page: "/pay", Category: "JS"},
		} {
			e.Time, e.Details = now-int64(i)*minute, browser.Details{Grade: "Error", Message: strconv.Itoa(i), Stack: "at f", URL: "a.js", Line: 3, Column: 4, First: true}
			n.BrowserErrors.Add(e)
		}
	})
	shop := named("shop")
	const all = ", paging: {pageSize: 9}"
	for condition, want := range map[string]string{
		`serviceId: "", category: ALL` + all:                          "0123",
		`queryDuration: $NOW` + all:                                   "012",
		`category: AJAX` + all:                                        "1",
		fmt.Sprintf("serviceId: %q", shop.ID()) + all:                 "013",
		fmt.Sprintf("serviceVersionId: %q", shop.ChildID("v1")) + all: "03",
		fmt.Sprintf("pagePathId: %q", shop.ChildID("/cart")) + all:    "01",
		`paging: {pageNum: 2, pageSize: 3}`:                           "3",
		`paging: {pageSize: 0}`:                                       "",
	} {
		var answer struct{ Logs []struct{ Message string } }
		require.NoError(t, json.Unmarshal([]byte(n.ask(`queryBrowserErrorLogs(condition: {%s}) {logs {message}}`, condition)), &answer))
		got := ""
		for _, log := range answer.Logs {
			got += log.Message
		}
		require.Equal(t, want, got, condition)
	}
	require.JSONEq(t, `{"logs": [{"service": "shop", "serviceVersion": "v1", "time": 1768453200000, "pagePath": "/cart", "category": "JS",
		"grade": "Error", "line": 3, "col": 4, "stack": "at f", "errorUrl": "a.js", "firstReportedError": true}]}`,
		n.ask(`queryBrowserErrorLogs(condition: {paging: {pageSize: 1}}) {logs {service serviceVersion time pagePath category grade line col stack errorUrl firstReportedError}}`))
	require.Contains(t, n.refusal(`queryBrowserErrorLogs {logs {time}}`), "needs a condition")
}

func BenchmarkBrowserErrorLogs(b *testing.B) {
	n := start(b, nil)
	n.analyse(func() {
		for i := range 20_000 {
			n.BrowserErrors.Add(browser.ErrorLog{Time: now - int64(i), Service: "shop", Version: "v1", Page: "/" + strconv.Itoa(i%10), Category: "JS"})
		}
	})
	n.measure(b, `queryBrowserErrorLogs(condition: {pagePathId: %q, queryDuration: $NOW, paging: {pageSize: 20}}) {logs {time message stack}}`, named("shop").ChildID("/3"))
}
