package inventory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/storage"
)

// TagKeys lists, sorted, the keys seen on the days that the range touches.
// If there are too many it prefers common keys, and then those with few values.
func (s *Store) TagKeys(ctx context.Context, kind TagKind, r calendar.Range) ([]string, error) {
	type rank struct{ common, values int64 }
	ranks := map[string]rank{}
	q := s.tags.onDays(r)
	q.KeyPrefix, q.SkipBody = kind.prefix(), true
	for row, err := range s.backend.Scan(ctx, s.tags.table.Model, q) {
		if err != nil {
			return nil, fmt.Errorf("read %s tag keys: %w", kind, err)
		}
		key := strings.TrimPrefix(row.Key, q.KeyPrefix)
		ranks[key] = rank{max(ranks[key].common, row.Values[commonColumn].Int), max(ranks[key].values, row.Values[valuesColumn].Int)}
	}
	keys := slices.SortedFunc(maps.Keys(ranks), func(a, b string) int {
		return cmp.Or(cmp.Compare(ranks[b].common, ranks[a].common), cmp.Compare(ranks[a].values, ranks[b].values), cmp.Compare(a, b))
	})
	keys = keys[:min(len(keys), s.tags.MaxTagKeys)]
	slices.Sort(keys)
	return keys, nil
}

// TagValues lists, sorted, the key's values on the days that the range touches. If there are too many it prefers short ones.
func (s *Store) TagValues(ctx context.Context, kind TagKind, key string, r calendar.Range) ([]string, error) {
	var values []string
	q := s.tags.onDays(r)
	q.Key = kind.prefix() + key
	for row, err := range s.backend.Scan(ctx, s.tags.table.Model, q) {
		var ofDay []string
		if err == nil {
			ofDay, err = body.Decode[[]string](&row)
		}
		if err != nil {
			return nil, fmt.Errorf("read the values of %s tag %s: %w", kind, key, err)
		}
		values = append(values, ofDay...)
	}
	values = s.tags.shortest(values)
	slices.Sort(values)
	return values, nil
}

func (t *tags) onDays(r calendar.Range) storage.Query {
	if r.To == 0 {
		return storage.Query{}
	}
	return storage.Query{From: r.From, To: t.calendar.Next(calendar.Day, t.calendar.Floor(calendar.Day, r.To-1))}
}
