// Package entity names the things that metrics are about, and gives them SkyWalking's IDs.
package entity

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// Scope is a kind of entity.
type Scope uint8

// The scopes, numbered as in SkyWalking's alarm payloads.
const (
	ScopeService Scope = iota + 1
	ScopeInstance
	ScopeEndpoint
	ScopeServiceRelation
	ScopeInstanceRelation
	ScopeEndpointRelation
)

// Scopes lists every scope.
func Scopes() []Scope {
	return []Scope{ScopeService, ScopeInstance, ScopeEndpoint, ScopeServiceRelation, ScopeInstanceRelation, ScopeEndpointRelation}
}

// String is the scope's name in the query API.
func (s Scope) String() string {
	return [...]string{"All", "Service", "ServiceInstance", "Endpoint", "ServiceRelation", "ServiceInstanceRelation", "EndpointRelation"}[s]
}

// IsRelation reports whether entities of the scope have two ends.
func (s Scope) IsRelation() bool { return s >= ScopeServiceRelation }

// HasChild reports whether the ends are instances or endpoints rather than services.
func (s Scope) HasChild() bool { return s != ScopeService && s != ScopeServiceRelation }

// User names the virtual service, instance and endpoint from which untraced calls come.
const User = "User"

// Service identifies a service. A virtual one is inferred from its callers rather than reported by an agent.
type Service struct {
	Name    string
	Virtual bool
}

// ID is the service's ID in the query API.
func (s Service) ID() string { return string(s.appendID(nil)) }

// ChildID is the ID of the service's instance or endpoint of the given name.
func (s Service) ChildID(name string) string {
	return Entity{Scope: ScopeInstance, Service: s, Name: name}.ID()
}

func (s Service) appendID(id []byte) []byte {
	if s.Virtual {
		return append(appendName(id, s.Name), ".0"...)
	}
	return append(appendName(id, s.Name), ".1"...)
}

// Entity is a service, an instance or an endpoint, or a relation between two of a kind.
// Fields that its scope has no use for are zero.
type Entity struct {
	Scope   Scope
	Service Service
	// Name is the instance's or the endpoint's.
	Name string
	// DestService and DestName are the called end of a relation.
	DestService Service
	DestName    string
}

// ID is the entity's ID in the query API and in storage.
func (e Entity) ID() string {
	id := e.Scope.appendEnd(make([]byte, 0, 256), e.Service, e.Name)
	if e.Scope.IsRelation() {
		id = e.Scope.appendEnd(append(id, '-'), e.DestService, e.DestName)
	}
	return string(id)
}

func (s Scope) appendEnd(id []byte, service Service, name string) []byte {
	id = service.appendID(id)
	if s.HasChild() {
		id = appendName(append(id, s.childSeparator()...), name)
	}
	return id
}

func (s Scope) childSeparator() string {
	if s == ScopeEndpointRelation {
		return "-"
	}
	return "_"
}

func appendName(id []byte, name string) []byte {
	if IsBlank(name) {
		name = "_blank"
	}
	return base64.StdEncoding.AppendEncode(id, []byte(name))
}

// IsBlank reports whether a name is empty or has only spaces and control characters. All such names share an ID.
func IsBlank(name string) bool {
	for i := range len(name) {
		if name[i] > ' ' {
			return false
		}
	}
	return true
}

// Parse decodes an ID of the given scope.
func Parse(scope Scope, id string) (Entity, error) {
	e := Entity{Scope: scope}
	parts := strings.FieldsFunc(id, func(r rune) bool { return r == '-' || r == '_' })
	parts, ok := scope.parseEnd(parts, &e.Service, &e.Name)
	if ok && scope.IsRelation() {
		parts, ok = scope.parseEnd(parts, &e.DestService, &e.DestName)
	}
	if !ok || len(parts) > 0 || e.ID() != id {
		return Entity{}, fmt.Errorf("%q is not a valid %s ID", id, scope)
	}
	return e, nil
}

// ParseService decodes a service ID.
func ParseService(id string) (Service, error) {
	e, err := Parse(ScopeService, id)
	return e.Service, err
}

func (s Scope) parseEnd(parts []string, service *Service, name *string) (rest []string, ok bool) {
	if len(parts) == 0 {
		return nil, false
	}
	encoded, flag, _ := strings.Cut(parts[0], ".")
	service.Virtual = flag == "0"
	if !decodeName(encoded, &service.Name) || flag != "0" && flag != "1" {
		return nil, false
	}
	if !s.HasChild() {
		return parts[1:], true
	}
	if len(parts) < 2 {
		return nil, false
	}
	return parts[2:], decodeName(parts[1], name)
}

func decodeName(encoded string, name *string) bool {
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	*name = string(decoded)
	return err == nil
}
