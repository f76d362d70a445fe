package graphql

import (
	"cmp"
	"fmt"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/entity"
)

const (
	// maxPageSize bounds what one page or one limit asks for.
	maxPageSize = 10_000
	// maxPageEnd bounds how deep paging goes, as a page costs all the items before it.
	maxPageEnd = 100_000
)

type duration struct {
	Start, End, Step string
	ColdStage        *bool
}

func (r *resolver) timeRange(d duration) (calendar.Range, error) {
	step, err := calendar.ParseStep(d.Step)
	if err != nil {
		return calendar.Range{}, err
	}
	return r.core.Calendar.ParseRange(step, d.Start, d.End)
}

// optionalTimeRange gives the zero Range for an absent duration.
func (r *resolver) optionalTimeRange(d *duration) (calendar.Range, error) {
	if d == nil {
		return calendar.Range{}, nil
	}
	return r.timeRange(*d)
}

type pagination struct {
	PageNum  *int32
	PageSize int32
}

// page counts from 1.
func (p pagination) page() int32 { return cmp.Or(orZero(p.PageNum), 1) }

func (p pagination) check() error {
	switch {
	case p.page() < 0:
		return fmt.Errorf("pageNum is %d, but pages are counted from 1", p.page())
	case p.page() > 1 && int64(p.page())*int64(p.PageSize) > maxPageEnd:
		return fmt.Errorf("page %d of size %d ends beyond item %d: narrow the search", p.page(), p.PageSize, maxPageEnd)
	default:
		return checkSize("pageSize", p.PageSize, maxPageSize)
	}
}

func checkSize(argument string, size, most int32) error {
	if size < 0 || size > most {
		return fmt.Errorf("%s is %d, but must be from 0 to %d", argument, size, most)
	}
	return nil
}

type serviceCondition struct {
	ServiceName string
	Layer       *string
}

func (c serviceCondition) service() entity.Service {
	if orZero(c.Layer) == "" {
		return entity.Service{Name: c.ServiceName}
	}
	layer, _ := entity.ParseLayer(*c.Layer) // An unknown layer is the undefined one, which is virtual.
	return layer.Service(c.ServiceName)
}

func (c serviceCondition) id() id { return id(c.service().ID()) }

type instanceCondition struct {
	serviceCondition

	InstanceName string
}

func (c instanceCondition) id() id { return id(c.service().ChildID(c.InstanceName)) }

type endpointCondition struct {
	serviceCondition

	EndpointName string
}

func (c endpointCondition) id() id { return id(c.service().ChildID(c.EndpointName)) }
