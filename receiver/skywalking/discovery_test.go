package skywalking_test

import (
	"crypto/sha512"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/metadata"
	configuration "skywalking.apache.org/repo/goapi/collect/agent/configuration/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

const (
	settingsPoll    = "/skywalking.v3.ConfigurationDiscoveryService/fetchConfigurations"
	settingsCommand = "ConfigurationDiscoveryCommand"
)

func withAgentSettings(text string, env map[string]string) coretest.Options {
	return coretest.Options{Env: env, Files: map[string]string{"agent-configurations.yml": text}}
}

func digestOf(text string) string { return fmt.Sprintf("%x", sha512.Sum512([]byte(text))) }

func (n node) settings(service, digest string) []string {
	return n.poll(n.t.Context(), settingsPoll, &configuration.ConfigurationSyncRequest{Service: service, Uuid: digest})
}

func TestAgentSettings(t *testing.T) {
	long := strings.Repeat("x", 512)
	text := "# Agents\nconfigurations:\n  web: &web\n    z.rate: 010\n    a.path: \"\"\n  idle:\n  " + long + ":\n    <<: *web\n    a.path: /a,/b\n"
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")} {
		n, _ := startPolled(t, withAgentSettings(saved, nil))
		digest := digestOf("z.rate:010a.path:")
		require.Equal(t, []string{settingsCommand, "UUID=" + digest, "z.rate=010", "a.path="}, n.settings("web", ""))
		require.Empty(t, n.settings("web", digest))
		require.Equal(t, []string{"z.rate=010", "a.path=/a,/b"}, n.settings(long+"-uncut", "")[2:])
		for _, service := range []string{"idle", "unknown"} {
			require.Equal(t, []string{settingsCommand, "UUID=" + digestOf("EMPTY")}, n.settings(service, digest))
			require.Empty(t, n.settings(service, digestOf("EMPTY")))
		}
	}
}

func TestAgentSettingsWithoutDigest(t *testing.T) {
	n, _ := startPolled(t, withAgentSettings("configurations: {web: {a: 1}}", map[string]string{"SW_DISABLE_MESSAGE_DIGEST": "true"}))
	require.Contains(t, n.settings("web", digestOf("a:1")), "a=1")
}

func TestAgentSettingsGoOnlyToHoldersOfTheToken(t *testing.T) {
	n, _ := startPolled(t, withAgentSettings("configurations: {web: {a: 1}}", map[string]string{"SW_AUTHENTICATION": "secret"}))
	require.Empty(t, n.settings("web", ""))
	withToken := metadata.AppendToOutgoingContext(t.Context(), "authentication", "secret")
	require.Contains(t, n.poll(withToken, settingsPoll, &configuration.ConfigurationSyncRequest{Service: "web"}), "a=1")
}

func TestReplacingAgentSettings(t *testing.T) {
	n, discovery := startPolled(t, coretest.Options{})
	require.NoError(t, discovery.Replace("key", []byte("configurations: {web: {a: 1}}")))
	require.ErrorContains(t, discovery.Replace("key", []byte("configurations: {web: {a: 2}, db: 3}")), "key:1: configurations.db")
	require.Contains(t, n.settings("web", ""), "a=1")
	require.NoError(t, discovery.Replace("key", nil))
	require.Equal(t, []string{settingsCommand, "UUID=" + digestOf("EMPTY")}, n.settings("web", digestOf("a:1")))
}

func TestMistakesInAgentSettings(t *testing.T) {
	for text, want := range map[string]string{
		"configuration:\n  web: {a: 1}":                `agent-configurations.yml:1: unknown key "configuration"`,
		"configurations:\n  web:\n    a:1":             "with a space after the colon",
		"configurations:\n  web:\n    a: 1\n    a: 2":  "already defined",
		"configurations:\n  web:\n    a: 1\n    b:":    "configurations.web: b on line 4 has no value",
		"configurations:\n  web:\n    a: [1, 2]":       "a on line 3 must be one value",
		"configurations:\n  web:\n    a:\n      b: 1":  "must be one value",
		"configurations:\n  web:\n    SerialNumber: 1": "cannot name a setting",
	} {
		_, err := skywalking.NewDiscovery(coretest.New(t, withAgentSettings(text, nil)).Core)
		require.ErrorContains(t, err, want)
	}
}

func BenchmarkSettingsPoll(b *testing.B) {
	n, _ := startPolled(b, withAgentSettings("configurations: {web: {a: 1}}", nil))
	for digest := digestOf("a:1"); b.Loop(); {
		require.Empty(b, n.settings("web", digest))
	}
}
