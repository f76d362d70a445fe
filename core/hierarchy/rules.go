package hierarchy

import (
	"strings"

	"github.com/windhover-apm/windhover/core/inventory"
)

// rule joins a service of an upper layer to those of a lower one that give the same key. An empty key joins nothing.
type rule struct {
	upperLayers, lowerLayers []string
	upperKey, lowerKey       func(inventory.Service) string
}

// rules are SkyWalking's defaults.
func rules() []rule {
	return []rule{
		{strings.Fields("MESH"), strings.Fields("MESH_DP"), fullName, fullName},
		{strings.Fields("GENERAL"), strings.Fields("APISIX K8S_SERVICE KONG"), shortName, withoutNamespace},
		{strings.Fields("VIRTUAL_DATABASE"), strings.Fields("MYSQL POSTGRESQL CLICKHOUSE"), withoutPort, clusterHost},
		{strings.Fields("VIRTUAL_MQ"), strings.Fields("ROCKETMQ RABBITMQ KAFKA PULSAR"), withoutPort, clusterHost},
		{strings.Fields(middleware + " MESH MESH_DP SO11Y_OAP CILIUM_SERVICE"), strings.Fields("K8S_SERVICE"), shortName, shortName},
	}
}

const middleware = "MYSQL POSTGRESQL CLICKHOUSE APISIX NGINX KONG ROCKETMQ RABBITMQ KAFKA PULSAR ACTIVEMQ"

// Level is the height at which UIs draw a layer. A rule always leads to a lower one.
type Level struct {
	Layer string
	Level int32
}

// Levels lists the layers that have a place in the hierarchy, lowest first.
func Levels() (levels []Level) {
	for level, layers := range []string{
		"K8S_SERVICE", "MESH_DP CILIUM_SERVICE", middleware, "MESH GENERAL SO11Y_OAP VIRTUAL_DATABASE VIRTUAL_MQ",
	} {
		for layer := range strings.FieldsSeq(layers) {
			levels = append(levels, Level{layer, int32(level)})
		}
	}
	return levels
}

func fullName(s inventory.Service) string { return s.Name }

func shortName(s inventory.Service) string {
	_, name := s.Group()
	return name
}

func withoutNamespace(s inventory.Service) string { return beforeLast(shortName(s), ".") }

func withoutPort(s inventory.Service) string { return beforeLast(shortName(s), ":") }

func clusterHost(s inventory.Service) string { return shortName(s) + ".svc.cluster.local" }

func beforeLast(name, separator string) string {
	return name[:max(strings.LastIndex(name, separator), 0)]
}
