package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
)

func loadApplication(t *testing.T, e env, application string) *config.Config {
	t.Helper()
	c, err := load(t, e, map[string]string{"application.yml": application})
	require.NoError(t, err)
	return c
}

func TestOnlySkyWalkingsNamesMakeAnOAPFolder(t *testing.T) {
	for application, want := range map[string]bool{
		"":                                false,
		keys("restPort: 1"):               false,
		"cluster:\n  standalone:\n":       false,
		keys("GRPCThreadPoolSize: 4"):     true,
		"alarm:\n":                        true,
		"storage:\n  h2:\n    user: sa\n": true,
	} {
		require.Equal(t, want, loadApplication(t, nil, application).IsOAPFolder(), application)
	}
}

func TestSkyWalkingsKeysAreNotRead(t *testing.T) {
	s, err := decodeSharing(t, nil, keys("restPort: 3", "gRPCThreadPoolSize: ${UNSET}"))
	require.NoError(t, err)
	require.Equal(t, 3, s.RESTPort)
}

func TestMisspeltSkyWalkingNamesAreErrors(t *testing.T) {
	for application, want := range map[string]string{
		keys("gRPCThreadPolSize: 4"):           `the nearest is "gRPCThreadPoolSize"`,
		"alarms:\n":                            `the nearest is "alarm"`,
		"cluster:\n  etcd:\n    endpoint: a\n": `the nearest is "endpoints"`,
	} {
		_, err := load(t, nil, map[string]string{"application.yml": application})
		require.ErrorContains(t, err, want)
	}
	_, err := loadApplication(t, nil, "alarm:\n  selector: usual\n").Entries()
	require.EqualError(t, err, `application.yml:2: alarm.selector: unknown provider "usual"; the providers are default`)
}

func TestALackingProviderIsReplacedOnlyByItsVariable(t *testing.T) {
	for _, selector := range []string{"MySQL", "${SW_STORAGE:mysql}", "${OWN_NAME:mysql}", ""} {
		application := "storage:\n  selector: " + selector + "\n  mysql:\n"
		for _, e := range []env{nil, {"SW_STORAGE": "h2"}} {
			_, err := loadApplication(t, e, application).Select("storage")
			require.ErrorAs(t, err, new(*config.LackingError))
			require.ErrorContains(t, err, "set SW_STORAGE=embedded")
		}
		provider, err := loadApplication(t, env{"SW_STORAGE": "memory"}, application).Select("storage")
		require.NoError(t, err)
		require.Equal(t, "memory", provider)
	}
}

func TestEntriesAreWhatIsSelected(t *testing.T) {
	entries, err := loadApplication(t, env{"ROLE": "Receiver"}, `
core: {default: {role: "${ROLE:Mixed}", restPort: 1}}
storage: {embedded: , mysql: {metadataQueryMaxSize: 1}}
receiver-zabbix: {selector: "-", default: {port: 1}}
configuration: {selector: etcd, none: , etcd: {password: x}}
alarm: {default: }
`).Entries()
	require.NoError(t, err)
	require.Equal(t, []config.Entry{
		{Path: "alarm.default", Lacking: true},
		{Path: "configuration.etcd", Lacking: true},
		{Path: "core.default"},
		{Path: "core.default.restPort"},
		{Path: "core.default.role", Lacking: true, Value: "Receiver"},
		{Path: "storage.embedded"},
	}, entries)
}
