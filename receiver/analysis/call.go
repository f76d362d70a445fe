package analysis

import (
	"strconv"

	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// party is one end of a call between services.
type party struct {
	service, instance string
	layer             entity.Layer
}

func (a *Analyzer) self(span *trace.Span) party { return party{a.service, a.instance, ownLayer(span)} }

// atAddress is a party of which only the address is known.
func (a *Analyzer) atAddress(address string, layer entity.Layer) party {
	return party{a.serviceName(address), a.core.Names.Instance(address), layer}
}

// callOf is the outcome of an entry or exit span.
func callOf(span *trace.Span) source.Call {
	call := source.Call{RPC: source.RPC{Status: !span.IsError, Type: requestType(span.Layer)}, Latency: latencyOf(span), Tags: span.Tags}
	for _, tag := range span.Tags {
		switch tag.Key {
		case "http.status_code", "status_code":
			if code, err := strconv.ParseInt(tag.Value, 10, 32); err == nil {
				call.HTTPResponseStatusCode = int32(code)
			}
		case "rpc.status_code":
			call.RPCStatusCode = source.Some(tag.Value)
		}
	}
	return call
}

func requestType(layer trace.SpanLayer) source.RequestType {
	switch layer {
	case trace.LayerDatabase:
		return source.RequestDatabase
	case trace.LayerHTTP:
		return source.RequestHTTP
	case trace.LayerMQ:
		return source.RequestMQ
	case trace.LayerGenAI:
		return source.RequestGenAI
	default:
		return source.RequestRPC
	}
}

// relate counts a call on the edge between two services, and on that between their instances.
func (a *Analyzer) relate(span *trace.Span, call *source.Call, from, to party, endpoint string, seenBy source.DetectPoint) {
	services, instances := &a.sources.serviceRelation, &a.sources.instanceRelation
	services.Relation = source.Relation{
		Time: span.Start, Endpoint: endpoint, ComponentID: span.ComponentID, Latency: call.Latency, DetectPoint: seenBy, RPC: call.RPC,
		SourceServiceName: from.service, SourceServiceInstanceName: from.instance, SourceLayer: from.layer,
		DestServiceName: to.service, DestServiceInstanceName: to.instance, DestLayer: to.layer,
	}
	a.core.Dispatcher.Dispatch(services)
	if from.instance != "" && to.instance != "" {
		instances.Relation = services.Relation
		a.core.Dispatcher.Dispatch(instances)
	}
}

// countEndpoint counts a call that one of the segment's own endpoints served.
func (a *Analyzer) countEndpoint(span *trace.Span, call *source.Call, layer entity.Layer, endpoint string) {
	a.sources.endpoint = source.Endpoint{
		Time: span.Start, Name: endpoint, ServiceName: a.service, ServiceLayer: layer, ServiceInstanceName: a.instance, Call: *call,
	}
	a.core.Dispatcher.Dispatch(&a.sources.endpoint)
	a.core.Inventory.SeeEndpoint(layer.Service(a.service), endpoint, span.Start)
}

// relateEndpoints counts a call on the edge between the caller's endpoint and one of the segment's own.
func (a *Analyzer) relateEndpoints(span *trace.Span, call *source.Call, from *caller, endpoint string) {
	if from.endpoint == "" || endpoint == "" {
		return
	}
	a.sources.endpointRelation = source.EndpointRelation{
		Time: span.Start, ComponentID: span.ComponentID, RPCLatency: call.Latency, DetectPoint: source.DetectServer, RPC: call.RPC,
		Endpoint: from.endpoint, ServiceName: from.owner, ServiceInstanceName: from.instance, ServiceLayer: from.ownerLayer,
		ChildEndpoint: endpoint, ChildServiceName: a.service, ChildServiceInstanceName: a.instance, ChildServiceLayer: ownLayer(span),
	}
	a.core.Dispatcher.Dispatch(&a.sources.endpointRelation)
}
