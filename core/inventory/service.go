package inventory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Service is a service with the layers in which it was seen, by number.
type Service struct {
	entity.Service
	Layers []entity.Layer
}

// Group splits a name such as "shop::orders". Without a group, the short name is the whole.
func (s Service) Group() (group, shortName string) {
	if group, shortName, found := strings.Cut(s.Name, "::"); found && group != "" {
		return group, shortName
	}
	return "", s.Name
}

// SeeService notes that a service of the layer was alive.
func (s *Store) SeeService(name string, layer entity.Layer, time int64) {
	s.services.see(subject{service: layer.Service(name), layer: layer}, time)
}

// serviceKey gives each layer a row, so that one which the service has left expires.
func serviceKey(s subject) string { return s.service.ID() + ":" + s.layer.String() }

// Services lists every service within retention, by name.
func (s *Store) Services(ctx context.Context) ([]Service, error) { return s.findServices(ctx, "") }

// Service returns the service, or nil if it is unknown.
func (s *Store) Service(ctx context.Context, service entity.Service) (*Service, error) {
	found, err := s.findServices(ctx, service.ID())
	if len(found) == 0 {
		return nil, err
	}
	return &found[0], nil
}

func (s *Store) findServices(ctx context.Context, keyPrefix string) ([]Service, error) {
	layers := map[string][]entity.Layer{}
	for row, err := range s.backend.Scan(ctx, s.services.table.Model, storage.Query{KeyPrefix: keyPrefix}) {
		if err != nil {
			return nil, fmt.Errorf("read services: %w", err)
		}
		id, name, _ := strings.Cut(row.Key, ":")
		layer, _ := entity.ParseLayer(name)
		layers[id] = append(layers[id], layer)
	}
	services := make([]Service, 0, len(layers))
	for id, seenIn := range layers {
		service, err := entity.ParseService(id)
		if err != nil {
			return nil, fmt.Errorf("read services: %w", err)
		}
		slices.Sort(seenIn)
		services = append(services, Service{service, seenIn})
	}
	slices.SortFunc(services, func(a, b Service) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), slices.Compare(a.Layers, b.Layers))
	})
	return services, nil
}
