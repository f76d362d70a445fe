package analysis

import (
	"slices"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// outgoingCall counts an exit span on the client's side of an edge.
func (a *Analyzer) outgoingCall(span *trace.Span) {
	if span.Peer != "" {
		call := callOf(span)
		a.relate(span, &call, a.self(span), a.callee(span), "", source.DetectClient)
	}
}

func (a *Analyzer) callee(span *trace.Span) party {
	peer := a.atAddress(span.Peer, peerLayer(span.Layer))
	if a.gateways[span.Peer] { // whatever alias it had before it was listed
		if span.Layer == trace.LayerHTTP {
			peer.layer = entity.LayerVirtualGateway
		}
		return peer
	}
	alias, found := a.core.Inventory.Alias(inventory.Dial{Caller: a.service, Address: peer.service})
	if !found {
		return peer
	}
	if slices.Contains(a.config.ProxyComponents, span.ComponentID) {
		alias.Instance = ""
	}
	return party{alias.Service, alias.Instance, entity.LayerGeneral}
}

// peerLayer is the layer of a peer that no agent speaks for.
func peerLayer(layer trace.SpanLayer) entity.Layer {
	switch layer {
	case trace.LayerRPCFramework, trace.LayerHTTP:
		return entity.LayerGeneral
	case trace.LayerDatabase:
		return entity.LayerVirtualDatabase
	case trace.LayerMQ:
		return entity.LayerVirtualMQ
	case trace.LayerCache:
		return entity.LayerVirtualCache
	case trace.LayerFaaS:
		return entity.LayerFaaS
	case trace.LayerGenAI:
		return entity.LayerVirtualGenAI
	default:
		return entity.LayerUndefined
	}
}
