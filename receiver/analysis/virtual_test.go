package analysis_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/entity"
)

func query(address, kind, statement string, ms int64) *agent.SpanObject {
	return exit(address, layer(agent.SpanLayer_Database), lasting(ms), tags("db.type", kind, "db.statement", statement))
}

func TestDatabases(t *testing.T) {
	n := start(t, coretest.Options{})
	n.send(segment("web", "1",
		query("db:1", "Mysql", "at the threshold", 200), query("db:1", "Mysql", strings.Repeat("é", 2001), 201),
		query("db:1", "MongoDB", "find", 101), query("db:1", "Mysql", " ", 900),
		exit("db:1", layer(agent.SpanLayer_Database), lasting(900), tags("db.statement", "of no type")),
		query("", "sqlite", "SELECT 1", 1), exit("", layer(agent.SpanLayer_Database))))
	n.expect("databases", values{"~db:1": 5, "~sqlite-local": 1})
	require.Equal(t, []string{"db:1[VIRTUAL_DATABASE]", "sqlite-local[VIRTUAL_DATABASE]"}, n.listedServices())
	want := []string{strings.Repeat("é", 2000), "find"}
	require.Equal(t, want, n.slow(record.DatabaseStatement, entity.LayerVirtualDatabase.Service("db:1")))
	require.Equal(t, want, n.slow(record.ServiceDatabaseStatement, entity.Service{Name: "web"}))
}

func TestThresholdsWithoutADefault(t *testing.T) {
	n := start(t, coretest.Options{Env: text{"SW_SLOW_DB_THRESHOLD": "H2 : 1, "}})
	n.send(segment("web", "1", query("db:1", "h2", "listed", 2), query("db:1", "Mysql", "not listed", 9000)))
	require.Equal(t, []string{"listed"}, n.slow(record.ServiceDatabaseStatement, entity.Service{Name: "web"}))
}

func TestCaches(t *testing.T) {
	n := start(t, coretest.Options{})
	cache := layer(agent.SpanLayer_Cache)
	redis := func(ms int64, pairs ...string) *agent.SpanObject {
		return exit("redis:1", cache, lasting(ms), tags("cache.type", "Redis"), tags(pairs...))
	}
	n.send(segment("web", "1",
		redis(13, "cache.op", "read", "cache.cmd", "get", "cache.key", "first", "cache.key", "last"),
		redis(12, "cache.op", "read", "cache.cmd", "keys"), redis(11, "cache.op", "read"), redis(10, "cache.op", "read"),
		redis(11, "cache.op", "write", "cache.cmd", "set", "cache.key", "k"), redis(99, "cache.cmd", "ping"),
		local("put", cache, tags("cache.type", "Guava")), exit("untyped:1", cache)))
	n.expect("caches", values{"~redis:1": 6, "~Guava-local": 1})
	n.expect("cache_reads", values{"~redis:1": 4})
	service := entity.LayerVirtualCache.Service("redis:1")
	require.Equal(t, []string{"get last", "keys", "call"}, n.slow(record.CacheReadCommand, service))
	require.Equal(t, []string{"set k"}, n.slow(record.CacheWriteCommand, service))
}

func TestBrokers(t *testing.T) {
	n := start(t, coretest.Options{})
	mq := layer(agent.SpanLayer_MQ)
	n.send(
		segment("sink", "1", entry("batch", mq, peer("other:1"), from("web", "/a", "mq:1"), from("web", "/b", "mq:1"),
			tags("mq.topic", "orders", "transmission.latency", "40"))),
		segment("sink", "2", entry("alone", mq, peer("mq:1"), tags("mq.topic", "orders", "mq.queue", "q", "transmission.latency", "soon"))),
		segment("sink", "3", entry("no address", mq, peer("mq:1"), from("web", "/a", " "))),
		segment("web", "4", exit("mq:1", mq, tags("mq.queue", "q")), local("poll", mq, peer("mq:1")), exit("", mq)),
	)
	n.expect("services", values{"sink": 4})
	n.expect("consumed", values{"~mq:1": 3})
	n.expect("transmission", values{"~mq:1": 40})
	n.expect("topics", values{"~mq:1 orders": 1, "~mq:1 orders/q": 1, "~mq:1 q": 1})
	n.expect("server_edges", values{"~mq:1 > sink": 4})
	n.expect("client_edges", values{"web > ~mq:1": 1})
	n.expect("endpoint_edges", values{"web /a > sink batch": 1, "web /b > sink batch": 1, "web /a > sink no address": 1})
	require.Equal(t, []string{"orders", "orders/q", "q"}, n.listedEndpoints(entity.LayerVirtualMQ.Service("mq:1")))
	require.Equal(t, 1, n.Dropped("bad_tag"))
}
