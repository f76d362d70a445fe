package metric

import (
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/windhover-apm/windhover/oal/entity"
)

// bundleOf says which of a scope's rows are stored together where a backend pays by the document.
// Bundles are few enough for a map or a ranking to read quickly, and small enough for one entity's series.
// They are part of the stored format.
func bundleOf(scope entity.Scope) func(key string) string {
	share := func(text string, shares uint64) string {
		return strconv.FormatUint(xxhash.Sum64String(text)%shares, 10)
	}
	return func(key string) string {
		service, _, _ := strings.Cut(key, ".")
		switch scope {
		case entity.ScopeService, entity.ScopeServiceRelation:
			return share(service, 32)
		case entity.ScopeInstance:
			return service + "." + share(key, 4)
		case entity.ScopeInstanceRelation:
			caller, _, _ := strings.Cut(key, "-")
			return caller
		default:
			return service + "." + share(key, 8)
		}
	}
}
