package source

import "github.com/windhover-apm/windhover/oal/entity"

// DatabaseAccess is a call to a database, as its client saw it.
type DatabaseAccess struct {
	Time           int64
	Name           string
	DatabaseTypeID int32 `oal:"databaseTypeId"`
	Latency        int32
	Status         bool
}

// Kind implements Source.
func (*DatabaseAccess) Kind() Kind { return KindDatabaseAccess }

// Entity implements Source.
func (s *DatabaseAccess) Entity() entity.Entity {
	return serviceEntity(entity.LayerVirtualDatabase.Service(s.Name))
}

// CacheAccess is a call to a cache, as its client saw it.
type CacheAccess struct {
	Time        int64
	Name        string
	CacheTypeID int32 `oal:"cacheTypeId"`
	Latency     int32
	Status      bool
	Operation   CacheOperation
}

// Kind implements Source.
func (*CacheAccess) Kind() Kind { return KindCacheAccess }

// Entity implements Source.
func (s *CacheAccess) Entity() entity.Entity {
	return serviceEntity(entity.LayerVirtualCache.Service(s.Name))
}

// Message is a message that was produced or consumed.
type Message struct {
	TypeID int32 `oal:"typeId"`
	// TransmissionLatency is how long the message was under way, if the span says so.
	TransmissionLatency int64
	// NoTransmissionLatency says that it does not: rules then see a null, which is not averaged in as 0.
	NoTransmissionLatency bool `oal:"-"`
	Status                bool
	Operation             MQOperation
}

// HasTransmissionLatency reports whether TransmissionLatency is known.
func (m *Message) HasTransmissionLatency() bool { return !m.NoTransmissionLatency }

// MQAccess is a message to or from a broker.
type MQAccess struct {
	Time int64
	Name string
	Message
}

// Kind implements Source.
func (*MQAccess) Kind() Kind { return KindMQAccess }

// Entity implements Source.
func (s *MQAccess) Entity() entity.Entity {
	return serviceEntity(entity.LayerVirtualMQ.Service(s.Name))
}

// MQEndpointAccess is a message to or from a topic or queue of a broker.
type MQEndpointAccess struct {
	Time        int64
	ServiceName string
	Endpoint    string
	Message
}

// Kind implements Source.
func (*MQEndpointAccess) Kind() Kind { return KindMQEndpointAccess }

// Entity implements Source.
func (s *MQEndpointAccess) Entity() entity.Entity {
	return endpointEntity(entity.LayerVirtualMQ.Service(s.ServiceName), s.Endpoint)
}
