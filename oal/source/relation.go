package source

import "github.com/windhover-apm/windhover/oal/entity"

// Relation is a call from one service's instance to another's, as one of the two saw it.
type Relation struct {
	Time                      int64
	SourceServiceName         string
	SourceServiceInstanceName string
	SourceLayer               entity.Layer `oal:"sourceLayer,sourceServiceLayer"`
	DestServiceName           string
	DestServiceInstanceName   string
	DestLayer                 entity.Layer `oal:"destLayer,destServiceLayer"`
	// Endpoint is the callee's. Rules read it through CalledEndpoint.
	Endpoint    string `oal:"-"`
	TLSMode     Text   `oal:"tlsMode"`
	ComponentID int32  `oal:"componentId"`
	Latency     int32
	DetectPoint DetectPoint
	RPC
	SideCar SideCar
}

// CalledEndpoint is the callee's endpoint, or null on the client's side, which does not know it.
func (r *Relation) CalledEndpoint() Text {
	if r.DetectPoint == DetectClient {
		return Text{}
	}
	return Some(r.Endpoint)
}

// ServiceRelation is a call between two services.
type ServiceRelation struct{ Relation }

// Kind implements Source.
func (*ServiceRelation) Kind() Kind { return KindServiceRelation }

// Entity implements Source.
func (s *ServiceRelation) Entity() entity.Entity {
	return entity.Entity{
		Scope:       entity.ScopeServiceRelation,
		Service:     s.SourceLayer.Service(s.SourceServiceName),
		DestService: s.DestLayer.Service(s.DestServiceName),
	}
}

// ServiceInstanceRelation is a call between two instances.
type ServiceInstanceRelation struct {
	Relation
	// ResponseCode is obsolete, and 0 from traces.
	ResponseCode int32
}

// Kind implements Source.
func (*ServiceInstanceRelation) Kind() Kind { return KindServiceInstanceRelation }

// Entity implements Source.
func (s *ServiceInstanceRelation) Entity() entity.Entity {
	return entity.Entity{
		Scope:       entity.ScopeInstanceRelation,
		Service:     s.SourceLayer.Service(s.SourceServiceName),
		Name:        s.SourceServiceInstanceName,
		DestService: s.DestLayer.Service(s.DestServiceName),
		DestName:    s.DestServiceInstanceName,
	}
}

// EndpointRelation is a call from an endpoint to another, its child.
type EndpointRelation struct {
	Time                     int64
	Endpoint                 string
	ServiceName              string
	ServiceInstanceName      string
	ServiceLayer             entity.Layer
	ChildEndpoint            string
	ChildServiceName         string
	ChildServiceInstanceName string
	ChildServiceLayer        entity.Layer
	ComponentID              int32 `oal:"componentId"`
	RPCLatency               int32 `oal:"rpcLatency"`
	DetectPoint              DetectPoint
	RPC
}

// Kind implements Source.
func (*EndpointRelation) Kind() Kind { return KindEndpointRelation }

// Entity implements Source.
func (s *EndpointRelation) Entity() entity.Entity {
	return entity.Entity{
		Scope:       entity.ScopeEndpointRelation,
		Service:     s.ServiceLayer.Service(s.ServiceName),
		Name:        s.Endpoint,
		DestService: s.ChildServiceLayer.Service(s.ChildServiceName),
		DestName:    s.ChildEndpoint,
	}
}
