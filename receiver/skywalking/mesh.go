package skywalking

import (
	"errors"
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	mesh "skywalking.apache.org/repo/goapi/collect/servicemesh/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

const (
	// The fields of ServiceMeshMetrics. Each is a message whose only field lists calls.
	meshHTTPField, meshTCPField, meshCallsField = 1, 2, 1
	maxMeshCallSize                             = 256 << 10
)

// Mesh is the provider of the module service-mesh, which takes the calls that proxies saw.
type Mesh struct {
	module.Base
	intake
	edges meshEdges
}

// NewMesh returns the provider.
func NewMesh(c *core.Core) (*Mesh, error) {
	return &Mesh{intake: intake{c}, edges: newMeshEdges(c.Metrics)}, nil
}

// Prepare implements module.Provider.
func (m *Mesh) Prepare() error {
	m.core.Streams.Handle(journal.MeshMetrics, m.analyse)
	m.serve("skywalking.v3.ServiceMeshMetricService", m.stream("collect", message{format: journal.MeshMetrics}))
	return nil
}

// analyse decodes a call at a time, so that a batch may have any size and a bad call loses no other.
func (m *Mesh) analyse(entry *journal.Entry) {
	var request mesh.HTTPServiceMeshMetric
	var connection mesh.TCPServiceMeshMetric
	m.eachField(entry.Payload, entry, func(list protowire.Number, calls []byte) {
		if list != meshHTTPField && list != meshTCPField {
			return
		}
		m.eachField(calls, entry, func(field protowire.Number, call []byte) {
			switch {
			case field != meshCallsField:
			case list == meshHTTPField && m.decode(call, &request, entry):
				m.analyseHTTP(&request, entry)
			case list == meshTCPField && m.decode(call, &connection, entry):
				m.analyseTCP(&connection)
			}
		})
	})
}

func (m *Mesh) eachField(data []byte, entry *journal.Entry, visit func(protowire.Number, []byte)) {
	for len(data) > 0 {
		number, value, rest, err := nextField(data)
		if err != nil {
			m.loseSample("malformed", "", entry, err)
			return
		}
		visit(number, value)
		data = rest
	}
}

// meshCall is what HTTP requests and TCP connections have in common.
type meshCall interface {
	proto.Message
	GetStartTime() int64
	GetSourceServiceName() string
	GetSourceServiceInstance() string
	GetDestServiceName() string
	GetDestServiceInstance() string
	GetDestInstanceProperties() []*common.KeyStringValuePair
	GetDetectPoint() common.DetectPoint
	GetTlsMode() string
}

// decode reports whether the call can be analysed, and counts it as dropped if not.
func (m *Mesh) decode(data []byte, call meshCall, entry *journal.Entry) bool {
	if len(data) > maxMeshCallSize {
		m.loseSample("too_large", "", entry, fmt.Errorf("a call is over %d bytes", maxMeshCallSize))
	} else if err := proto.Unmarshal(data, call); err != nil {
		m.loseSample("malformed", "", entry, err)
	} else if entity.IsBlank(call.GetDestServiceName()) {
		m.loseSample("no_service", "", entry, errors.New("a call names no destination service"))
	} else {
		return m.admitsSample(m.core.Names.Service(call.GetDestServiceName()), call.GetStartTime(), entry)
	}
	return false
}

// see returns the two ends of a call. If the callee's proxy reported it, the callee joins the inventory.
func (m *Mesh) see(call meshCall) source.Relation {
	names, inventory := m.core.Names, m.core.Inventory
	r := source.Relation{
		Time: call.GetStartTime(), TLSMode: source.Some(call.GetTlsMode()), DetectPoint: source.DetectServer,
		SourceLayer: entity.LayerMesh, DestLayer: entity.LayerMesh,
		SourceServiceName: names.Service(call.GetSourceServiceName()), SourceServiceInstanceName: names.Instance(call.GetSourceServiceInstance()),
		DestServiceName: names.Service(call.GetDestServiceName()), DestServiceInstanceName: names.Instance(call.GetDestServiceInstance()),
	}
	if point := call.GetDetectPoint(); point != common.DetectPoint_server {
		if r.DetectPoint = source.DetectProxy; point == common.DetectPoint_client {
			r.DetectPoint = source.DetectClient
		}
		return r
	}
	inventory.SeeService(r.DestServiceName, entity.LayerMesh, r.Time)
	var properties []source.Tag
	for _, p := range call.GetDestInstanceProperties() {
		properties = append(properties, source.Tag{Key: p.GetKey(), Value: p.GetValue()})
	}
	switch service := entity.LayerMesh.Service(r.DestServiceName); {
	case r.DestServiceInstanceName == "":
	case properties == nil:
		inventory.SeeInstance(service, r.DestServiceInstanceName, r.Time)
	default:
		inventory.ReportInstance(service, r.DestServiceInstanceName, r.Time, properties)
	}
	return r
}

// analyseTCP only draws the connection. It has no latency or status, so as a request it would spoil the metrics.
func (m *Mesh) analyseTCP(call *mesh.TCPServiceMeshMetric) {
	if r := m.see(call); r.SourceServiceName != "" {
		m.edges.label(r, tcpComponent)
		m.edges.labelTLS(r)
		if r.SourceServiceInstanceName != "" {
			m.edges.joinInstances(r)
		}
	}
}

func (m *Mesh) analyseHTTP(call *mesh.HTTPServiceMeshMetric, entry *journal.Entry) {
	r := m.see(call)
	r.Latency, r.ComponentID = call.GetLatency(), httpComponent
	r.RPC = source.RPC{Status: call.GetStatus(), Type: source.RequestHTTP, HTTPResponseStatusCode: call.GetResponseCode()}
	if call.GetProtocol() == mesh.Protocol_gRPC {
		r.Type, r.ComponentID = source.RequestGRPC, grpcComponent
	}
	r.SideCar = source.SideCar{
		InternalErrorCode:           call.GetInternalErrorCode(),
		InternalRequestLatencyNanos: call.GetInternalRequestLatencyNanos(), InternalResponseLatencyNanos: call.GetInternalResponseLatencyNanos(),
	}
	if r.DetectPoint != source.DetectClient {
		r.Endpoint = m.core.Names.Endpoint(r.DestServiceName, call.GetEndpoint(), entry.Received)
	}
	if r.DetectPoint == source.DetectServer {
		m.served(&r)
	}
	if r.SourceServiceName != "" {
		m.core.Dispatcher.Dispatch(&source.ServiceRelation{Relation: r})
		m.edges.labelTLS(r)
		if r.SourceServiceInstanceName != "" {
			m.core.Dispatcher.Dispatch(&source.ServiceInstanceRelation{Relation: r, ResponseCode: call.GetResponseCode()})
		}
	}
}

// served counts a request for its callee.
func (m *Mesh) served(r *source.Relation) {
	const layer = entity.LayerMesh
	dispatch, call := m.core.Dispatcher.Dispatch, source.Call{RPC: r.RPC, Latency: r.Latency, SideCar: r.SideCar}
	service, instance, endpoint := r.DestServiceName, r.DestServiceInstanceName, r.Endpoint
	dispatch(&source.Service{Time: r.Time, Name: service, Layer: layer, ServiceInstanceName: instance, EndpointName: endpoint, TLSMode: r.TLSMode, Call: call})
	if instance != "" {
		dispatch(&source.ServiceInstance{Time: r.Time, Name: instance, ServiceName: service, ServiceLayer: layer, EndpointName: endpoint, Call: call})
	}
	if endpoint != "" {
		m.core.Inventory.SeeEndpoint(layer.Service(service), endpoint, r.Time)
		dispatch(&source.Endpoint{Time: r.Time, Name: endpoint, ServiceName: service, ServiceLayer: layer, ServiceInstanceName: instance, Call: call})
	}
}
