package mqe

import (
	"strings"

	"github.com/windhover-apm/windhover/oal/entity"
)

// Entity is what a query says about its subject. A metric's scope decides which fields it needs; the rest are ignored.
// An empty name is one that was not given.
type Entity struct {
	ServiceName         string
	Normal              *bool
	ServiceInstanceName string
	EndpointName        string

	DestServiceName         string
	DestNormal              *bool
	DestServiceInstanceName string
	DestEndpointName        string
}

// Resolve returns the entity of the given scope, or an error that names the fields it lacks.
func (e Entity) Resolve(scope entity.Scope) (entity.Entity, error) {
	var missing []string
	name := func(field, value string) string {
		if value == "" {
			missing = append(missing, field)
		}
		return value
	}
	virtual := func(field string, normal *bool) bool {
		if normal == nil {
			missing = append(missing, field)
		}
		return normal != nil && !*normal
	}
	resolved := entity.Entity{Scope: scope}
	resolved.Service = entity.Service{Name: name("serviceName", e.ServiceName), Virtual: virtual("normal", e.Normal)}
	if scope == entity.ScopeInstance || scope == entity.ScopeInstanceRelation {
		resolved.Name = name("serviceInstanceName", e.ServiceInstanceName)
	}
	if scope == entity.ScopeEndpoint || scope == entity.ScopeEndpointRelation {
		resolved.Name = name("endpointName", e.EndpointName)
	}
	if scope.IsRelation() {
		resolved.DestService = entity.Service{Name: name("destServiceName", e.DestServiceName), Virtual: virtual("destNormal", e.DestNormal)}
	}
	if scope == entity.ScopeInstanceRelation {
		resolved.DestName = name("destServiceInstanceName", e.DestServiceInstanceName)
	}
	if scope == entity.ScopeEndpointRelation {
		resolved.DestName = name("destEndpointName", e.DestEndpointName)
	}
	if len(missing) > 0 {
		return entity.Entity{}, misfit("the entity lacks %s", strings.Join(missing, ", "))
	}
	return resolved, nil
}
