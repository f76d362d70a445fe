package graphql

import (
	"cmp"
	"context"
	"strconv"

	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/oal/entity"
)

type slowRecord struct {
	Name  string
	ID    id
	Value *string
	RefID *id
}

type recordArgs struct {
	Condition struct {
		Name, Order  string
		ParentEntity entityInput
		TopN         int32
	}
	Duration duration
}

// ReadRecords finds nothing for an unknown name or an incomplete entity, as an error would blank a whole dashboard.
func (r *resolver) ReadRecords(ctx context.Context, args recordArgs) ([]slowRecord, error) {
	c := args.Condition
	during, rangeErr := r.timeRange(args.Duration)
	if err := cmp.Or(rangeErr, checkSize("topN", c.TopN, maxPageSize)); err != nil {
		return nil, err
	}
	kind, known := record.Lookup(c.Name)
	parent, err := c.ParentEntity.subject().Resolve(entity.ScopeService)
	if complete := err == nil; !known || !complete {
		return nil, nil
	}
	order := record.FastestFirst
	if c.Order == "DES" {
		order = record.SlowestFirst
	}
	found, err := r.core.Slow.Top(ctx, kind, parent.Service, during, order, int(c.TopN))
	return each(found, func(s record.Statement) slowRecord {
		return slowRecord{Name: s.Text, ID: id(s.TraceID), RefID: new(id(s.TraceID)), Value: new(strconv.Itoa(int(s.Latency)))}
	}), err
}
