package inventory

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// Instance is one process of a service.
type Instance struct {
	entity.Entity
	// Properties are sorted by key.
	Properties []source.Tag
}

// SeeInstance notes that an instance was alive. It does not note the service.
func (s *Store) SeeInstance(service entity.Service, name string, time int64) {
	s.instances.see(subject{service: service, name: name}, time)
}

// ReportInstance is SeeInstance with properties. Each replaces what was reported for its key before, in this list or earlier.
func (s *Store) ReportInstance(service entity.Service, name string, time int64, properties []source.Tag) {
	instance := s.instances.see(subject{service: service, name: name}, time)
	report := make(map[string]string, len(properties))
	for _, p := range properties {
		report[p.Key] = p.Value
	}
	// Of two reports in one millisecond the later wins, which the merge could not tell.
	instance.properties = slices.DeleteFunc(instance.properties, func(p property) bool {
		_, replaced := report[p.Name]
		return replaced && p.Time <= time
	})
	for key, value := range report {
		instance.properties = append(instance.properties, property{strings.Clone(key), strings.Clone(value), time})
		s.instances.reportedBytes += len(key) + len(value)
	}
	s.instances.write(instance)
}

// Instances lists, by name, the instances that were alive in the range, or all if the range is zero.
func (s *Store) Instances(ctx context.Context, service entity.Service, r calendar.Range) ([]Instance, error) {
	var instances []Instance
	for row, err := range s.backend.Scan(ctx, s.instances.table.Model, aliveIn(service, r)) {
		var instance Instance
		if err == nil {
			instance, err = instanceOf(&row)
		}
		if err != nil {
			return nil, fmt.Errorf("read the instances of %s: %w", service.Name, err)
		}
		instances = append(instances, instance)
	}
	slices.SortFunc(instances, func(a, b Instance) int { return cmp.Compare(a.Name, b.Name) })
	return instances, nil
}

// Instance returns the instance, or nil if it is unknown.
func (s *Store) Instance(ctx context.Context, service entity.Service, name string) (*Instance, error) {
	rows, err := s.backend.Get(ctx, s.instances.table.Model, []storage.ID{{Key: service.ChildID(name)}})
	var instance Instance
	if err == nil {
		if rows[0] == nil {
			return nil, nil
		}
		instance, err = instanceOf(rows[0])
	}
	if err != nil {
		return nil, fmt.Errorf("read instance %s of %s: %w", name, service.Name, err)
	}
	return &instance, nil
}

func instanceOf(row *storage.Row) (instance Instance, err error) {
	if instance.Entity, err = entity.Parse(entity.ScopeInstance, row.Key); err != nil {
		return Instance{}, err
	}
	properties, err := body.Decode[[]property](row)
	for _, p := range properties {
		instance.Properties = append(instance.Properties, source.Tag{Key: p.Name, Value: p.Value})
	}
	return instance, err
}
