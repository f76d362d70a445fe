package entity

import "slices"

// Layer is the technology that a service belongs to, numbered as in SkyWalking.
type Layer uint8

// The layers that analysis assigns. The others are only ever named by agents and rules.
const (
	LayerUndefined       Layer = 0
	LayerMesh            Layer = 1
	LayerGeneral         Layer = 2
	LayerFaaS            Layer = 5
	LayerBrowser         Layer = 10
	LayerVirtualDatabase Layer = 14
	LayerVirtualMQ       Layer = 15
	LayerVirtualGateway  Layer = 16
	LayerVirtualCache    Layer = 19
	LayerVirtualGenAI    Layer = 45
)

var layerNames = [...]string{
	"UNDEFINED", "MESH", "GENERAL", "OS_LINUX", "K8S", "FAAS", "MESH_CP", "MESH_DP",
	"DATABASE", "CACHE", "BROWSER", "SO11Y_OAP", "SO11Y_SATELLITE", "MQ", "VIRTUAL_DATABASE", "VIRTUAL_MQ",
	"VIRTUAL_GATEWAY", "K8S_SERVICE", "MYSQL", "VIRTUAL_CACHE", "POSTGRESQL", "APISIX", "AWS_EKS", "OS_WINDOWS",
	"AWS_S3", "AWS_DYNAMODB", "AWS_GATEWAY", "REDIS", "ELASTICSEARCH", "RABBITMQ", "MONGODB", "KAFKA",
	"PULSAR", "BOOKKEEPER", "NGINX", "ROCKETMQ", "CLICKHOUSE", "ACTIVEMQ", "CILIUM_SERVICE", "SO11Y_JAVA_AGENT",
	"KONG", "SO11Y_GO_AGENT", "FLINK", "BANYANDB", "GENAI", "VIRTUAL_GENAI", "ENVOY_AI_GATEWAY",
}

// String is the layer's name in protocols, rules and the query API.
func (l Layer) String() string { return layerNames[l] }

// IsVirtual reports whether the layer's services are inferred rather than reported.
func (l Layer) IsVirtual() bool {
	switch l {
	case LayerUndefined, LayerVirtualDatabase, LayerVirtualMQ, LayerVirtualGateway, LayerVirtualCache, LayerVirtualGenAI:
		return true
	default:
		return false
	}
}

// Service is the service of the given name in this layer.
func (l Layer) Service(name string) Service { return Service{Name: name, Virtual: l.IsVirtual()} }

// ParseLayer finds a layer by its exact name. An unknown name gives LayerUndefined and false.
func ParseLayer(name string) (Layer, bool) {
	i := slices.Index(layerNames[:], name)
	return Layer(max(i, 0)), i >= 0
}

// LayerNames lists every layer but the undefined one.
func LayerNames() []string { return slices.Clone(layerNames[1:]) }
