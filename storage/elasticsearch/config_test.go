package elasticsearch_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
)

func decodeWith(t *testing.T, variable, value string) (cfg elasticsearch.Config, err error) {
	env := map[string]string{"SW_STORAGE": "elasticsearch", variable: value}
	settings, err := config.Load("", func(name string) (string, bool) {
		value, ok := env[name]
		return value, ok
	})
	require.NoError(t, err)
	err = settings.Decode("storage", &cfg)
	return cfg, err
}

func TestDefaultConfigIsThatOfApplicationYML(t *testing.T) {
	cfg, err := decodeWith(t, "", "")
	require.NoError(t, err)
	require.Equal(t, elasticsearch.DefaultConfig("localhost:9200"), cfg)
}

func TestValidateNamesTheSetting(t *testing.T) {
	for variable, values := range map[string]struct{ good, bad string }{
		"SW_NAMESPACE":                                      {"Prod_eu-1.a", "prod*"},
		"SW_STORAGE_ES_CLUSTER_NODES":                       {"a:9200,[::1]:9200", "a:9200,b"},
		"SW_STORAGE_ES_HTTP_PROTOCOL":                       {"HTTPS", "ftp"},
		"SW_STORAGE_ES_CONNECT_TIMEOUT":                     {"1", "0"},
		"SW_STORAGE_ES_SOCKET_TIMEOUT":                      {"1", "0"},
		"SW_STORAGE_ES_RESPONSE_TIMEOUT":                    {"0", "-1"},
		"SW_STORAGE_ES_INDEX_SHARDS_NUMBER":                 {"1", "0"},
		"SW_STORAGE_ES_INDEX_REPLICAS_NUMBER":               {"0", "-1"},
		"SW_STORAGE_ES_SUPER_DATASET_INDEX_SHARDS_FACTOR":   {"1", "0"},
		"SW_STORAGE_ES_SUPER_DATASET_INDEX_REPLICAS_NUMBER": {"0", "-1"},
		"SW_STORAGE_ES_BULK_ACTIONS":                        {"1", "0"},
		"SW_STORAGE_ES_BATCH_OF_BYTES":                      {"1", "0"},
		"SW_STORAGE_ES_FLUSH_INTERVAL":                      {"1", "0"},
		"SW_STORAGE_ES_CONCURRENT_REQUESTS":                 {"1", "0"},
	} {
		_, err := decodeWith(t, variable, values.good)
		require.NoError(t, err, variable)
		_, err = decodeWith(t, variable, values.bad)
		require.ErrorContains(t, err, variable)
	}
}

func TestValidateWantsNodesAndQuotesNoPassword(t *testing.T) {
	require.ErrorContains(t, elasticsearch.DefaultConfig().Validate(), "clusterNodes")
	err := elasticsearch.DefaultConfig("a:9200", "elastic:hunter2@b").Validate()
	require.ErrorContains(t, err, "entry 2")
	require.NotContains(t, err.Error(), "hunter2")
}
