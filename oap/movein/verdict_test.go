package movein

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

func readYAML[T any](t *testing.T, name string) (value T) {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(text, &value))
	return value
}

// A provider that becomes supported fails here until its keys that are still not read have a verdict.
func TestEveryUnreadNameHasAVerdict(t *testing.T) {
	all, err := loadVerdicts()
	require.NoError(t, err)
	ours := readYAML[map[string]map[string]any](t, "../../config/application.yml")
	exists := map[string]bool{}
	check := func(path string) {
		exists[path] = true
		require.NotEmpty(t, all.covering(path).Of, path)
	}
	for module, providers := range readYAML[map[string]map[string][]string](t, "../../config/skywalking.yml") {
		exists[module] = true
		for provider, keys := range providers {
			path := module + "." + provider
			settings, supported := ours[module][provider]
			if !supported {
				if ours[module] == nil { // Otherwise selecting it stops start-up.
					check(path)
				}
				continue
			}
			exists[path] = true
			read, _ := settings.(map[string]any)
			for _, key := range keys {
				if _, ok := read[key]; !ok {
					check(path + "." + key)
				}
			}
		}
	}

	for _, v := range all {
		require.NotEqual(t, v.Unsupported == "", v.NoEffect == "", v.Of)
		for name := range strings.FieldsSeq(v.Of) {
			if !exists[name] {
				require.Regexp(t, `(/|\.ya?ml|\.xml|\.properties)$`, name, "is neither an unread name nor a file")
			}
		}
	}
}
