package main

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheServerStartsOnAnOAPFolderAndLogsItsReportOnce(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"application.yml": "storage:\n  selector: banyandb\nalarm:\n  selector: default\ncore:\n  default:\n    prepareThreads: 3\n",
		"own.oal":         "pods = from(K8SService.*).cpm();\nservice_cpm = from(Service.latency).max();",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	env := map[string]string{"SW_STORAGE": "memory", "SW_CORE_GRPC_PORT": "0", "SW_CORE_REST_PORT": "0", "SW_CORE_READ_CREDENTIAL": "hush"}
	lookupEnv := func(name string) (string, bool) {
		value, ok := env[name]
		return value, ok
	}

	var log bytes.Buffer
	require.NoError(t, serve(t.Context(), slog.New(slog.NewTextHandler(&log, nil)), folder, lookupEnv, func(n *node) error {
		require.EqualValues(t, "hush", n.core.Settings.Server.ReadCredential)
		require.Equal(t, 1, n.core.Rules.Overrides()[0].Used)
		return nil
	}))
	for _, line := range []string{
		`level=WARN msg="configuration: unsupported" what=alarm `,
		`level=WARN msg="configuration: unsupported" what="own.oal (pods)"`,
		`level=INFO msg="configuration: no effect here" what="core: prepareThreads"`,
	} {
		require.Equal(t, 1, strings.Count(log.String(), line), "%s in\n%s", line, &log)
	}
	require.NotContains(t, log.String(), "hush")
}
