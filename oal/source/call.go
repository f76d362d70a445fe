package source

import "github.com/windhover-apm/windhover/oal/entity"

// RPC is the outcome of a call.
type RPC struct {
	Status                 bool
	Type                   RequestType
	HTTPResponseStatusCode int32 `oal:"httpResponseStatusCode"`
	RPCStatusCode          Text  `oal:"rpcStatusCode"`
}

// SideCar is what a mesh proxy adds to a call. Traces leave it zero, which rules see as `sideCar == null`.
type SideCar struct {
	InternalErrorCode            string
	InternalRequestLatencyNanos  int64
	InternalResponseLatencyNanos int64
}

// Present reports whether a proxy added anything.
func (s SideCar) Present() bool { return s != SideCar{} }

// Call is a call as the service, instance and endpoint that served it see it.
type Call struct {
	RPC
	Latency int32
	// Tags are the span's own, untrimmed.
	Tags    []Tag `oal:"-"`
	SideCar SideCar
}

// TagList is the tags as a list. It is null, which is nil, only for a logic endpoint: that has no span of its own.
func (c *Call) TagList() []Tag {
	if c.Tags == nil && c.Type != RequestLogic {
		return []Tag{}
	}
	return c.Tags
}

// Tag is the value of the last tag with the key, or null.
func (c *Call) Tag(key string) Text { return TagValue(c.Tags, key) }

// Service is a call that a service served.
type Service struct {
	Time                int64
	Name                string
	Layer               entity.Layer
	ServiceInstanceName string
	EndpointName        string
	TLSMode             Text `oal:"tlsMode"`
	Call
}

// Kind implements Source.
func (*Service) Kind() Kind { return KindService }

// Entity implements Source.
func (s *Service) Entity() entity.Entity {
	return serviceEntity(s.Layer.Service(s.Name))
}

// Decoration is the layer that decorators put in a row.
func (s *Service) Decoration() entity.Layer { return s.Layer }

// ServiceInstance is a call that an instance served.
type ServiceInstance struct {
	Time         int64
	Name         string
	ServiceName  string
	ServiceLayer entity.Layer
	EndpointName string
	Call
}

// Kind implements Source.
func (*ServiceInstance) Kind() Kind { return KindServiceInstance }

// Entity implements Source.
func (s *ServiceInstance) Entity() entity.Entity {
	return instanceEntity(s.ServiceLayer.Service(s.ServiceName), s.Name)
}

// Endpoint is a call that an endpoint served.
type Endpoint struct {
	Time                int64
	Name                string
	ServiceName         string
	ServiceLayer        entity.Layer
	ServiceInstanceName string
	Call
}

// Kind implements Source.
func (*Endpoint) Kind() Kind { return KindEndpoint }

// Entity implements Source.
func (s *Endpoint) Entity() entity.Entity {
	return endpointEntity(s.ServiceLayer.Service(s.ServiceName), s.Name)
}

// Decoration is the layer that decorators put in a row.
func (s *Endpoint) Decoration() entity.Layer { return s.ServiceLayer }
