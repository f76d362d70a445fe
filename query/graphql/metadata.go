package graphql

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/oal/entity"
)

func (*resolver) ListLayers() []string { return entity.LayerNames() }

type service struct {
	ID                     id
	Name, Group, ShortName string
	Layers                 []string
	Normal                 *bool
}

func newService(s inventory.Service) service {
	group, shortName := s.Group()
	return service{
		ID: id(s.ID()), Name: s.Name, Group: group, ShortName: shortName,
		Layers: each(s.Layers, entity.Layer.String), Normal: new(!s.Virtual),
	}
}

func (r *resolver) ListServices(ctx context.Context, args struct{ Layer *string }) ([]service, error) {
	return r.services(ctx, func(s inventory.Service) bool { return inLayer(s.Layers, orZero(args.Layer)) })
}

func (r *resolver) services(ctx context.Context, keep func(inventory.Service) bool) ([]service, error) {
	all, err := r.core.Inventory.Services(ctx)
	var kept []service
	for _, s := range all {
		if keep(s) {
			kept = append(kept, newService(s))
		}
	}
	return kept, err
}

// inLayer applies a filter by layer, which an empty name turns off.
func inLayer(layers []entity.Layer, name string) bool {
	return name == "" || slices.ContainsFunc(layers, func(l entity.Layer) bool { return l.String() == name })
}

func (r *resolver) GetService(ctx context.Context, args struct{ ServiceID string }) (*service, error) {
	wanted, isService := id(args.ServiceID).service()
	if !isService {
		return nil, nil
	}
	return r.service(ctx, wanted)
}

func (r *resolver) FindService(ctx context.Context, args struct{ ServiceName string }) (*service, error) {
	return r.service(ctx, entity.Service{Name: args.ServiceName})
}

func (r *resolver) service(ctx context.Context, wanted entity.Service) (*service, error) {
	found, err := r.core.Inventory.Service(ctx, wanted)
	if found == nil {
		return nil, err
	}
	return new(newService(*found)), nil
}

type instance struct {
	ID                           id
	Name, InstanceUUID, Language string
	Attributes                   []attribute
}

type attribute struct{ Name, Value string }

func newInstance(i inventory.Instance) instance {
	out := instance{ID: id(i.ID()), Name: i.Name, InstanceUUID: i.ID(), Language: language("")}
	for _, property := range i.Properties {
		if property.Key == "language" {
			out.Language = language(property.Value)
		} else {
			out.Attributes = append(out.Attributes, attribute{property.Key, property.Value})
		}
	}
	return out
}

// language is the value of the enum Language for what an agent reported.
func language(reported string) string {
	switch name := strings.ToUpper(reported); name {
	case "JAVA", "DOTNET", "NODEJS", "PYTHON", "RUBY", "GO", "LUA", "PHP":
		return name
	case ".NET":
		return "DOTNET"
	default:
		return "UNKNOWN"
	}
}

type instancesArgs struct {
	Duration  duration
	ServiceID id
	Service   serviceCondition
}

func (r *resolver) ListInstances(ctx context.Context, args instancesArgs) ([]instance, error) {
	during, err := r.timeRange(args.Duration)
	owner, isService := args.ServiceID.service()
	if err != nil || !isService {
		return nil, err
	}
	found, err := r.core.Inventory.Instances(ctx, owner, during)
	return each(found, newInstance), err
}

func (r *resolver) ListInstancesByName(ctx context.Context, args instancesArgs) ([]instance, error) {
	args.ServiceID = args.Service.id()
	return r.ListInstances(ctx, args)
}

func (r *resolver) GetInstance(ctx context.Context, args struct{ InstanceID string }) (*instance, error) {
	wanted, isInstance := id(args.InstanceID).entity(entity.ScopeInstance)
	if !isInstance {
		return nil, nil
	}
	found, err := r.core.Inventory.Instance(ctx, wanted.Service, wanted.Name)
	if found == nil {
		return nil, err
	}
	return new(newInstance(*found)), nil
}

// endpoint is both Endpoint and EndpointInfo.
type endpoint struct {
	ID, ServiceID     id
	Name, ServiceName string
}

func newEndpoint(e entity.Entity) endpoint {
	return endpoint{ID: id(e.ID()), Name: e.Name, ServiceID: id(e.Service.ID()), ServiceName: e.Service.Name}
}

type endpointsArgs struct {
	Keyword   *string
	ServiceID id
	Service   serviceCondition
	Limit     int32
	Duration  *duration
}

func (r *resolver) FindEndpoint(ctx context.Context, args endpointsArgs) ([]endpoint, error) {
	during, rangeErr := r.optionalTimeRange(args.Duration)
	owner, isService := args.ServiceID.service()
	if err := cmp.Or(rangeErr, checkSize("limit", args.Limit, maxPageSize)); err != nil || !isService {
		return nil, err
	}
	found, err := r.core.Inventory.FindEndpoints(ctx, owner, orZero(args.Keyword), during, int(args.Limit))
	return each(found, newEndpoint), err
}

func (r *resolver) FindEndpointByName(ctx context.Context, args endpointsArgs) ([]endpoint, error) {
	args.ServiceID = args.Service.id()
	return r.FindEndpoint(ctx, args)
}

func (*resolver) GetEndpointInfo(args struct{ EndpointID id }) (*endpoint, error) {
	e, err := entity.Parse(entity.ScopeEndpoint, string(args.EndpointID))
	return new(newEndpoint(e)), err
}
