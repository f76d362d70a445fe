package analysis

import (
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// caller is where an incoming call came from.
type caller struct {
	party
	// endpoint belongs to owner, which is not the party if a broker or a gateway stands between.
	endpoint, owner string
	ownerLayer      entity.Layer
}

// incomingCalls counts an entry span once for each ref: a consumer of a batch has served that many requests.
func (a *Analyzer) incomingCalls(span *trace.Span) {
	call, endpoint := callOf(span), a.ownEndpoint(span)
	a.core.Inventory.SeeService(a.service, ownLayer(span), span.Start)
	a.core.Inventory.SeeInstance(ownLayer(span).Service(a.service), a.instance, span.Start)

	if len(span.Refs) == 0 {
		from := caller{party: party{entity.User, entity.User, entity.LayerUndefined}, endpoint: entity.User, owner: entity.User}
		if span.Layer == trace.LayerMQ && !entity.IsBlank(span.Peer) {
			from = caller{party: a.atAddress(span.Peer, entity.LayerVirtualMQ)}
		}
		a.incomingCall(span, &call, &from, endpoint)
	}
	for i := range span.Refs {
		ref := &span.Refs[i]
		from := a.callerOf(span, ref)
		a.incomingCall(span, &call, &from, endpoint)
		if ref.Type == trace.CrossProcess && span.Layer != trace.LayerMQ && from.layer == entity.LayerGeneral {
			dial := inventory.Dial{Caller: from.service, Address: a.core.Names.Service(ref.Address)}
			a.core.Inventory.SeeAlias(dial, inventory.Alias{Service: a.service, Instance: a.instance}, span.Start)
		}
	}
}

func (a *Analyzer) incomingCall(span *trace.Span, call *source.Call, from *caller, endpoint string) {
	layer := ownLayer(span)
	a.sources.service = source.Service{
		Time: span.Start, Name: a.service, Layer: layer, ServiceInstanceName: a.instance, EndpointName: endpoint, Call: *call,
	}
	a.core.Dispatcher.Dispatch(&a.sources.service)
	a.sources.instance = source.ServiceInstance{
		Time: span.Start, Name: a.instance, ServiceName: a.service, ServiceLayer: layer, EndpointName: endpoint, Call: *call,
	}
	a.core.Dispatcher.Dispatch(&a.sources.instance)
	a.relate(span, call, from.party, a.self(span), endpoint, source.DetectServer)
	if layer != entity.LayerFaaS {
		a.countEndpoint(span, call, layer, endpoint)
		a.relateEndpoints(span, call, from, endpoint)
	}
}

// continuedCalls makes an endpoint of an exit or local span that carries on the work of another thread.
func (a *Analyzer) continuedCalls(span *trace.Span) {
	if len(span.Refs) == 0 {
		return
	}
	call := source.Call{RPC: source.RPC{Status: !span.IsError}, Latency: latencyOf(span), Tags: span.Tags}
	endpoint := a.ownEndpoint(span)
	for i := range span.Refs {
		from := a.callerOf(span, &span.Refs[i])
		a.core.Inventory.SeeEndpoint(from.ownerLayer.Service(from.owner), from.endpoint, span.Start)
		a.countEndpoint(span, &call, ownLayer(span), endpoint)
		a.relateEndpoints(span, &call, &from, endpoint)
	}
}

func (a *Analyzer) callerOf(span *trace.Span, ref *trace.Ref) caller {
	from := caller{endpoint: entity.User, owner: a.serviceName(ref.ParentService), ownerLayer: entity.LayerGeneral}
	if ref.ParentEndpoint != "" {
		from.endpoint = a.endpointName(from.owner, ref.ParentEndpoint)
	}
	switch broker := brokerOf(span, ref); {
	case broker != "":
		from.party = a.atAddress(broker, entity.LayerVirtualMQ)
	case a.gateways[ref.Address]:
		from.party = a.atAddress(ref.Address, entity.LayerVirtualGateway)
	default:
		from.party = party{from.owner, a.instanceName(ref.ParentInstance), entity.LayerGeneral}
	}
	return from
}

// brokerOf is the address through which a message came or went, or "" if the span names none. The ref may be nil.
func brokerOf(span *trace.Span, ref *trace.Ref) string {
	switch {
	case span.Layer != trace.LayerMQ:
		return ""
	case ref != nil && !entity.IsBlank(ref.Address):
		return ref.Address
	case !entity.IsBlank(span.Peer):
		return span.Peer
	default:
		return ""
	}
}
