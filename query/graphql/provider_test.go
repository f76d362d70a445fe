package graphql_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/query/graphql"
)

func TestCommonQueries(t *testing.T) {
	n := start(t, map[string]string{"SW_CORE_RECORD_DATA_TTL": "5", "SW_CORE_METRICS_DATA_TTL": "30"})
	require.Regexp(t, `^"10\.4\.`, n.ask(`version`))
	require.JSONEq(t, `{"timezone": "+0530", "currentTimestamp": 1768453200000}`, n.ask(`getTimeInfo {timezone currentTimestamp}`))
	require.JSONEq(t, `{"score": 0, "details": ""}`, n.ask(`checkHealth {score details}`))
	require.JSONEq(t, `{"trace": 5, "log": 5, "coldTrace": -1}`, n.ask(`getRecordsTTL {trace log coldTrace}`))
	require.JSONEq(t, `{"minute": 30, "day": 30, "coldDay": -1}`, n.ask(`getMetricsTTL {minute day coldDay}`))
	require.Contains(t, n.ask(`__type(name: "Query") {fields {name}}`), `"execExpression"`)
}

func TestVariablesAndOperationName(t *testing.T) {
	status, body := start(t, nil).post(`{
		"query": "query a {version} query b($d: Duration!, $debug: Boolean) {t: getGlobalTopology(duration: $d, debug: $debug) {calls {id} debuggingTrace {traceId}}}",
		"operationName": "b",
		"variables": {"d": {"start": "2026-01-15", "end": "2026-01-15", "step": "DAY", "coldStage": false}, "debug": true, "unused": 1}
	}`, "")
	require.Equal(t, http.StatusOK, status)
	require.JSONEq(t, `{"data": {"t": {"calls": [], "debuggingTrace": null}}}`, string(body))
}

func TestQueriesNeedTheReadCredential(t *testing.T) {
	n := start(t, map[string]string{"SW_CORE_READ_CREDENTIAL": "only-for-this-test"})
	for credential, want := range map[string]int{"": http.StatusUnauthorized, "wrong": http.StatusUnauthorized, "only-for-this-test": http.StatusOK} {
		status, _ := n.post(n.body("{version}"), credential)
		require.Equal(t, want, status, credential)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	n := start(t, map[string]string{"SW_QUERY_MAX_QUERY_COMPLEXITY": "50"})
	fields := func(count int) (query string) {
		for i := range count {
			query += fmt.Sprintf("v%d: version ", i)
		}
		return "{" + query + "}"
	}
	require.Len(t, n.send(fields(50)).Data, 50)

	for _, c := range []struct{ query, message, class string }{
		{`{version`, "syntax error", "InvalidSyntax"},
		{`{noSuchField}`, `"noSuchField"`, "ValidationError"},
		{``, "no operations", "ValidationError"},
		{fields(51), "maxQueryComplexity", "ExecutionAborted"},
		{`{__type(name: "Query") {` + strings.Repeat("ofType {", 30) + "name" + strings.Repeat("}", 32), "depth", "ValidationError"},
		{"{version}" + strings.Repeat(" ", 1<<20), "query length", "ValidationError"},
		{`{getGlobalTopology(duration: {start: "2026-01-15", end: "2026-01-15", step: HOUR}) {calls {id}}}`, `"2026-01-15" is not a time at step HOUR`, "DataFetchingException"},
	} {
		r := n.send(c.query)
		require.Len(t, r.Errors, 1, c.message)
		require.Contains(t, r.Errors[0].Message, c.message)
		require.Equal(t, c.class, r.Errors[0].Extensions.Classification, c.message)
	}

	for _, body := range []string{"", "{version}", `{"query": "{version}", "variables": []}`} {
		status, reply := n.post(body, "")
		require.Equal(t, http.StatusBadRequest, status)
		require.Contains(t, string(reply), "the body must be JSON")
	}
}

func TestAFailedFieldLeavesTheOthers(t *testing.T) {
	r := start(t, nil).send(`{version bad: getEndpointInfo(endpointId: "?") {name}}`)
	require.Equal(t, []any{"bad"}, r.Errors[0].Path)
	require.Equal(t, "null", string(r.Data["bad"]))
	require.Contains(t, string(r.Data["version"]), "10.4")
}

func TestComplexityMustBePositive(t *testing.T) {
	_, err := graphql.New(newCore(t, map[string]string{"SW_QUERY_MAX_QUERY_COMPLEXITY": "0"}))
	require.ErrorContains(t, err, "maxQueryComplexity")
}

func BenchmarkPrepare(b *testing.B) {
	provider, err := graphql.New(newCore(b, nil))
	require.NoError(b, err)
	b.ReportAllocs()
	for b.Loop() {
		require.NoError(b, provider.Prepare())
	}
}
