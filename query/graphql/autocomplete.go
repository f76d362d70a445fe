package graphql

import (
	"context"

	"github.com/windhover-apm/windhover/core/inventory"
)

// tagArgs are the arguments of tag autocomplete, which is the same for every kind of record.
type tagArgs struct {
	TagKey   string
	Duration duration
}

func (r *resolver) tagKeys(ctx context.Context, kind inventory.TagKind, args tagArgs) (*[]string, error) {
	during, err := r.timeRange(args.Duration)
	if err != nil {
		return nil, err
	}
	keys, err := r.core.Inventory.TagKeys(ctx, kind, during)
	return &keys, err
}

func (r *resolver) tagValues(ctx context.Context, kind inventory.TagKind, args tagArgs) (*[]string, error) {
	during, err := r.timeRange(args.Duration)
	if err != nil {
		return nil, err
	}
	values, err := r.core.Inventory.TagValues(ctx, kind, args.TagKey, during)
	return &values, err
}
