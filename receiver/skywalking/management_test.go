package skywalking_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	management "skywalking.apache.org/repo/goapi/collect/management/v3"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

func (n node) properties(service string) []source.Tag {
	n.Settle()
	instance, err := n.Inventory.Instance(n.t.Context(), entity.Service{Name: service}, "one")
	require.NoError(n.t, err)
	require.NotNil(n.t, instance, service)
	return instance.Properties
}

func TestProperties(t *testing.T) {
	n := start(t, nil)
	require.NoError(t, n.call("/skywalking.v3.ManagementService/reportInstanceProperties", &management.InstanceProperties{
		Service: "web", ServiceInstance: "one", Properties: []*common.KeyStringValuePair{
			{Key: "ipv4", Value: "10.0.0.1"}, {Key: "language", Value: "c"}, {Key: "language", Value: "go"}, {Key: "ipv4", Value: "10.0.0.2"},
		},
	}))
	require.Equal(t, []source.Tag{{Key: "ipv4s", Value: "10.0.0.1,10.0.0.2"}, {Key: "language", Value: "go"}}, n.properties("web"))

	code, _ := n.postJSON("/v3/management/reportProperties", `{"service":"api","serviceInstance":"one","properties":[{"key":"Process No.","value":7}]}`)
	require.Equal(t, 200, code)
	require.Equal(t, []source.Tag{{Key: "Process No.", Value: "7"}, {Key: "ipv4s"}}, n.properties("api"))
}

func TestHeartbeats(t *testing.T) {
	n := start(t, nil)
	code, _ := n.postJSON("/v3/management/keepAlive", `{"service":"http","serviceInstance":"one"}`)
	require.Equal(t, 200, code)
	for service, layer := range map[string]string{"plain": "", "function": "faas", "misspelt": "GENRAL", "virtual": "VIRTUAL_MQ"} {
		require.NoError(t, n.call("/ManagementService/keepAlive", &management.InstancePingPkg{Service: service, ServiceInstance: "one", Layer: layer}))
	}
	for _, bad := range []*management.InstancePingPkg{{}, {Service: strings.Repeat("x", 1<<20)}} {
		require.NoError(t, n.call("/skywalking.v3.ManagementService/keepAlive", bad))
	}
	n.Settle()
	services, err := n.Inventory.Services(t.Context())
	require.NoError(t, err)
	layers := map[string]entity.Layer{}
	for _, s := range services {
		layers[s.Name] = s.Layers[0]
		require.Empty(t, n.properties(s.Name))
	}
	const general = entity.LayerGeneral
	require.Equal(t, map[string]entity.Layer{"http": general, "plain": general, "function": entity.LayerFaaS, "misspelt": general, "virtual": general}, layers)
	require.Equal(t, []int{2, 1, 1}, []int{n.Dropped("unknown_layer"), n.Dropped("no_service"), n.Dropped("too_large")})
}
