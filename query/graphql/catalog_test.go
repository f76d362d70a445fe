package graphql_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCatalog(t *testing.T) {
	n := start(t, nil)
	for name, want := range map[string]string{
		"service_cpm": `"REGULAR_VALUE"`, "service_percentile": `"LABELED_VALUE"`, "top_n_cache_read_command": `"SAMPLED_RECORD"`, "other": `"UNKNOWN"`,
	} {
		require.Equal(t, want, n.ask(`typeOfMetrics(name: %q)`, name))
	}
	require.JSONEq(t, `[
		{"name": "endpoint_relation_cpm", "type": "REGULAR_VALUE", "catalog": "ENDPOINT_RELATION"},
		{"name": "service_instance_cpm", "type": "REGULAR_VALUE", "catalog": "SERVICE_INSTANCE"}
	]`, n.ask(`listMetrics(regex: "service|service_instance_cpm|endpoint_rel.*n_cpm") {name type catalog}`))
	require.Contains(t, n.ask(`listMetrics {name}`), `"top_n_database_statement"`)
	require.Contains(t, n.refusal(`listMetrics(regex: "(") {name}`), "missing closing )")
}
