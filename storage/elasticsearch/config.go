package elasticsearch

import (
	"errors"
	"net"
	"regexp"
	"strings"

	"github.com/windhover-apm/windhover/config"
)

// Config is storage.elasticsearch, whose keys application.yml explains.
type Config struct {
	Namespace    string   `yaml:"namespace"`
	ClusterNodes []string `yaml:"clusterNodes"`
	Protocol     string   `yaml:"protocol"`
	Security     `yaml:",inline"`

	ConnectTimeout  int `yaml:"connectTimeout"`
	SocketTimeout   int `yaml:"socketTimeout"`
	ResponseTimeout int `yaml:"responseTimeout"`

	Shards             int `yaml:"indexShardsNumber"`
	Replicas           int `yaml:"indexReplicasNumber"`
	RecordShardsFactor int `yaml:"superDatasetIndexShardsFactor"`
	RecordReplicas     int `yaml:"superDatasetIndexReplicasNumber"`

	BulkActions        int `yaml:"bulkActions"`
	BatchOfBytes       int `yaml:"batchOfBytes"`
	FlushInterval      int `yaml:"flushInterval"`
	ConcurrentRequests int `yaml:"concurrentRequests"`
}

// DefaultConfig is application.yml's defaults, for the given servers.
func DefaultConfig(nodes ...string) Config {
	return Config{
		ClusterNodes: nodes, Protocol: "http", ConnectTimeout: 3000, SocketTimeout: 30000, ResponseTimeout: 15000,
		Shards: 1, Replicas: 1, RecordShardsFactor: 1, RecordReplicas: 1,
		BulkActions: 5000, BatchOfBytes: 10 << 20, FlushInterval: 5, ConcurrentRequests: 2,
	}
}

var validNamespace = regexp.MustCompile(`^([a-zA-Z0-9][\w.-]{0,99})?$`)

// Validate names every key that has a bad value.
func (c Config) Validate() error {
	var errs []error
	check := func(ok bool, key, format string, args ...any) {
		if !ok {
			errs = append(errs, config.Invalid(key, format, args...))
		}
	}
	check(validNamespace.MatchString(c.Namespace), "namespace", "want up to 100 letters, digits, _, . and -, beginning with a letter or digit")
	check(strings.EqualFold(c.Protocol, "http") || strings.EqualFold(c.Protocol, "https"), "protocol", "want http or https, not %q", c.Protocol)
	check(strings.EqualFold(c.Protocol, "https") || c.TrustStorePath+c.KeyStorePath == "", "protocol", "a trust store or a key store is of use only with https")
	check(len(c.ClusterNodes) > 0, "clusterNodes", "want at least one host:port")
	for i, node := range c.ClusterNodes {
		_, _, err := net.SplitHostPort(node)
		// The node is not quoted, since a URL may hold a password.
		check(err == nil && !strings.ContainsAny(node, "/@"), "clusterNodes", "entry %d is not host:port; the protocol and the credentials have their own keys", i+1)
	}
	for key, value := range map[string]int{
		"connectTimeout": c.ConnectTimeout, "socketTimeout": c.SocketTimeout, "indexShardsNumber": c.Shards,
		"superDatasetIndexShardsFactor": c.RecordShardsFactor, "bulkActions": c.BulkActions, "batchOfBytes": c.BatchOfBytes,
		"flushInterval": c.FlushInterval, "concurrentRequests": c.ConcurrentRequests,
	} {
		check(value > 0, key, "want at least 1, not %d", value)
	}
	for key, value := range map[string]int{
		"responseTimeout": c.ResponseTimeout, "indexReplicasNumber": c.Replicas, "superDatasetIndexReplicasNumber": c.RecordReplicas,
	} {
		check(value >= 0, key, "want 0 or more, not %d", value)
	}
	return errors.Join(append(errs, c.Security.Validate())...)
}
