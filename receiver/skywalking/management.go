package skywalking

import (
	"strings"

	management "skywalking.apache.org/repo/goapi/collect/management/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

const (
	// maxPropertiesSize leaves room for the Java agent, which lists every jar on its class path.
	maxPropertiesSize = 4 << 20
	maxPingSize       = 64 << 10
)

// Management is the provider of the module receiver-register, which takes instances' properties and heartbeats.
type Management struct {
	module.Base
	intake
}

// NewManagement returns the provider.
func NewManagement(c *core.Core) *Management { return &Management{intake: intake{c}} }

// Prepare implements module.Provider.
func (m *Management) Prepare() error {
	properties := handleDecoded(m.intake, journal.InstanceProperties, maxPropertiesSize, m.reportProperties)
	ping := handleDecoded(m.intake, journal.InstancePing, maxPingSize, m.keepAlive)
	m.serveWithTwin("skywalking.v3.ManagementService", m.unary("reportInstanceProperties", properties), m.unary("keepAlive", ping))
	m.post("/v3/management/reportProperties", properties)
	m.post("/v3/management/keepAlive", ping)
	return nil
}

func (m *Management) reportProperties(report *management.InstanceProperties, entry *journal.Entry) {
	var properties []source.Tag
	var addresses []string
	for _, property := range report.GetProperties() {
		if property.GetKey() == "ipv4" {
			addresses = append(addresses, property.GetValue())
		} else {
			properties = append(properties, source.Tag{Key: property.GetKey(), Value: property.GetValue()})
		}
	}
	properties = append(properties, source.Tag{Key: "ipv4s", Value: strings.Join(addresses, ",")})
	service := entity.Service{Name: m.core.Names.Service(report.GetService())}
	m.core.Inventory.ReportInstance(service, m.core.Names.Instance(report.GetServiceInstance()), entry.Received, properties)
}

func (m *Management) keepAlive(ping *management.InstancePingPkg, entry *journal.Entry) {
	layer := m.ownLayer(ping.GetService(), ping.GetLayer(), entry)
	service := m.core.Names.Service(ping.GetService())
	m.core.Inventory.SeeService(service, layer, entry.Received)
	m.core.Inventory.SeeInstance(layer.Service(service), m.core.Names.Instance(ping.GetServiceInstance()), entry.Received)
}

// ownLayer is the layer of a service that reports for itself, and so is real. In a virtual one it would have another ID than its traces.
func (in intake) ownLayer(service, name string, entry *journal.Entry) entity.Layer {
	if name == "" {
		return entity.LayerGeneral
	}
	if layer, _ := entity.ParseLayer(strings.ToUpper(name)); !layer.IsVirtual() {
		return layer
	}
	in.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: "unknown_layer"}, entry.Sender, "service", service, "layer", in.core.Names.Service(name))
	return entity.LayerGeneral
}
