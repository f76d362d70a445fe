package inventory

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// SeeEndpoint notes that an endpoint was in use. It does not note the service.
func (s *Store) SeeEndpoint(service entity.Service, name string, time int64) {
	s.endpoints.see(subject{service: service, name: name}, time)
}

// FindEndpoints lists up to limit endpoints that were in use in the range, or at any time if it is zero.
// Names that contain the keyword come first, then those that share a word with it, which is SkyWalking's
// way to match. Letter case is ignored, and within each part the newest endpoint is first.
func (s *Store) FindEndpoints(ctx context.Context, service entity.Service, keyword string, r calendar.Range, limit int) ([]entity.Entity, error) {
	if limit <= 0 {
		return nil, nil
	}
	keyword = strings.ToLower(strings.TrimSpace(keyword))
	wanted := slices.Sorted(words(keyword))
	q := aliveIn(service, r)
	q.Order = &storage.Order{Column: firstSeen, Descending: true}
	if keyword == "" {
		q.Limit = limit
	}
	var containing, related []entity.Entity
	for row, err := range s.backend.Scan(ctx, s.endpoints.table.Model, q) {
		var endpoint entity.Entity
		if err == nil {
			endpoint, err = entity.Parse(entity.ScopeEndpoint, row.Key)
		}
		if err != nil {
			return nil, fmt.Errorf("read the endpoints of %s: %w", service.Name, err)
		}
		if name := strings.ToLower(endpoint.Name); strings.Contains(name, keyword) {
			if containing = append(containing, endpoint); len(containing) == limit {
				break
			}
		} else if len(related) < limit && hasAnyWord(name, wanted) {
			related = append(related, endpoint)
		}
	}
	return append(containing, related[:min(len(related), limit-len(containing))]...), nil
}

func words(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasAnyWord(text string, sorted []string) bool {
	for word := range words(text) {
		if _, found := slices.BinarySearch(sorted, word); found {
			return true
		}
	}
	return false
}

// EachEndpoint visits every endpoint, with the first and the last minute in which it was seen.
func (s *Store) EachEndpoint(ctx context.Context, visit func(endpoint entity.Entity, first, last int64)) error {
	for row, err := range s.backend.Scan(ctx, s.endpoints.table.Model, storage.Query{SkipBody: true}) {
		var endpoint entity.Entity
		if err == nil {
			endpoint, err = entity.Parse(entity.ScopeEndpoint, row.Key)
		}
		if err != nil {
			return fmt.Errorf("read the endpoints: %w", err)
		}
		visit(endpoint, row.Values[0].Int, row.Time)
	}
	return nil
}
