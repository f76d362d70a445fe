package graphql

import (
	"context"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/oal/entity"
)

type serviceSearchArgs struct {
	Duration duration
	Group    *string
	Keyword  string
}

func (a serviceSearchArgs) matches(s inventory.Service) bool {
	group, _ := s.Group()
	return (orZero(a.Group) == "" || *a.Group == group) && strings.Contains(s.Name, a.Keyword)
}

func (r *resolver) GetAllServices(ctx context.Context, args serviceSearchArgs) ([]service, error) {
	return r.services(ctx, args.matches)
}

func (r *resolver) SearchServices(ctx context.Context, args serviceSearchArgs) ([]service, error) {
	return r.services(ctx, args.matches)
}

func (r *resolver) SearchService(ctx context.Context, args struct{ ServiceCode string }) (*service, error) {
	return r.service(ctx, entity.Service{Name: args.ServiceCode})
}

func (r *resolver) GetAllBrowserServices(ctx context.Context, args serviceSearchArgs) ([]service, error) {
	return r.SearchBrowserServices(ctx, args)
}

func (r *resolver) SearchBrowserServices(ctx context.Context, args serviceSearchArgs) ([]service, error) {
	return r.services(ctx, func(s inventory.Service) bool {
		return slices.Contains(s.Layers, entity.LayerBrowser) && args.matches(s)
	})
}

func (r *resolver) SearchBrowserService(ctx context.Context, args struct{ ServiceCode string }) (*service, error) {
	return r.SearchService(ctx, args)
}

func (r *resolver) GetServiceInstances(ctx context.Context, args instancesArgs) ([]instance, error) {
	return r.ListInstances(ctx, args)
}

type endpointSearchArgs struct {
	Keyword   string
	ServiceID id
	Limit     int32
}

func (r *resolver) SearchEndpoint(ctx context.Context, args endpointSearchArgs) ([]endpoint, error) {
	return r.FindEndpoint(ctx, endpointsArgs{Keyword: &args.Keyword, ServiceID: args.ServiceID, Limit: args.Limit})
}

type database struct {
	ID         id
	Name, Type string
}

func (r *resolver) GetAllDatabases(ctx context.Context, _ struct{ Duration duration }) ([]database, error) {
	found, err := r.services(ctx, func(s inventory.Service) bool { return slices.Contains(s.Layers, entity.LayerVirtualDatabase) })
	return each(found, func(s service) database { return database{ID: s.ID, Name: s.Name} }), err
}
