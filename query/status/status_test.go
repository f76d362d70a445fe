package status_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/query/status"
)

const (
	reader = "hunter2-for-readers"
	asJSON = "application/json"
)

func start(t *testing.T) *coretest.Node {
	n := coretest.New(t, coretest.Options{Env: map[string]string{
		"SW_CORE_READ_CREDENTIAL": reader, "SW_CORE_ADMIN_CREDENTIAL": "hunter2-for-admins", "SW_AUTHENTICATION": "hunter2-for-agents",
		"SW_CORE_METRICS_DATA_TTL": "9", "SW_CORE_RECORD_DATA_TTL": "4",
	}})
	provider, err := status.New(n.Core)
	require.NoError(t, err)
	n.Run(provider)
	return n
}

func get(t *testing.T, n *coretest.Node, path, accept, credential string, wantStatus int) string {
	req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+n.Servers.HTTPAddr()+path, http.NoBody)
	require.NoError(t, err)
	req.Close = true
	req.Header.Set("Accept", accept)
	req.Header.Set("Authorization", "Bearer "+credential)
	response, err := http.DefaultClient.Do(req)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, wantStatus, response.StatusCode, string(body))
	return string(body)
}

func TestTTL(t *testing.T) {
	n := start(t)
	require.JSONEq(t, `{
		"metrics": {"minute": 9, "hour": 9, "day": 9, "coldMinute": -1, "coldHour": -1, "coldDay": -1},
		"records": {"normal": 4, "trace": 4, "zipkinTrace": 4, "log": 4, "browserErrorLog": 4,
			"coldNormal": -1, "coldTrace": -1, "coldZipkinTrace": -1, "coldLog": -1, "coldBrowserErrorLog": -1}}`,
		get(t, n, "/status/config/ttl", asJSON, reader, http.StatusOK))
	require.Contains(t, get(t, n, "/status/config/ttl", "*/*", reader, http.StatusOK), "\nrecords.trace=4\nrecords.trace.cold=-1\n")
}

func TestNodes(t *testing.T) {
	n := start(t)
	host, port, _ := strings.Cut(n.Servers.GRPCAddr(), ":")
	require.JSONEq(t, fmt.Sprintf(`{"nodes": [{"host": %q, "port": %s, "self": true}]}`, host, port),
		get(t, n, "/status/cluster/nodes", "*/*", reader, http.StatusOK))
}

func TestDumpRedactsSecrets(t *testing.T) {
	n := start(t)
	text, document := get(t, n, "/debugging/config/dump", "*/*", reader, http.StatusOK), get(t, n, "/debugging/config/dump", asJSON, reader, http.StatusOK)
	require.NotContains(t, text+document, "hunter2")
	require.Contains(t, text, "\ncore.default.metricsDataTTL=9\n")
	var settings map[string]string
	require.NoError(t, json.Unmarshal([]byte(document), &settings))
	for _, key := range []string{"core.default.readCredential", "core.default.adminCredential", "receiver-sharing-server.default.authentication"} {
		require.NotEmpty(t, settings[key], key)
	}
}

func TestEveryPathNeedsTheReadCredential(t *testing.T) {
	n := start(t)
	for _, path := range []string{"/status/config/ttl", "/status/cluster/nodes", "/debugging/config/dump"} {
		get(t, n, path, asJSON, "", http.StatusUnauthorized)
		get(t, n, path, asJSON, "hunter2-for-agents", http.StatusUnauthorized)
	}
}
