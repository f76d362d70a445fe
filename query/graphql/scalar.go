package graphql

import (
	"fmt"
	"math"

	gql "github.com/graph-gophers/graphql-go"

	"github.com/windhover-apm/windhover/oal/entity"
)

// id is the scalar ID. The library's own type quotes in Go's syntax, which is not JSON
// for control characters, and IDs carry agents' text.
type id string

// ImplementsGraphQLType binds the type to its scalar.
func (id) ImplementsGraphQLType(name string) bool { return name == "ID" }

// UnmarshalGraphQL takes a string or an integer.
func (i *id) UnmarshalGraphQL(input any) error { return (*gql.ID)(i).UnmarshalGraphQL(input) }

// entity decodes the ID for a look-up. A malformed one names nothing, which is no error:
// UIs ask with an empty ID while nothing is selected.
func (i id) entity(scope entity.Scope) (entity.Entity, bool) {
	e, err := entity.Parse(scope, string(i))
	return e, err == nil
}

func (i id) service() (entity.Service, bool) {
	e, ok := i.entity(entity.ScopeService)
	return e.Service, ok
}

// long is the scalar Long.
type long int64

// ImplementsGraphQLType binds the type to its scalar.
func (long) ImplementsGraphQLType(name string) bool { return name == "Long" }

// UnmarshalGraphQL takes an integer: a literal, or a variable that JSON decoding has left exact.
func (l *long) UnmarshalGraphQL(input any) error {
	switch n := input.(type) {
	case int32:
		*l = long(n)
		return nil
	case int64:
		*l = long(n)
		return nil
	case float64:
		if n == math.Trunc(n) && math.Abs(n) < 1<<53 {
			*l = long(n)
			return nil
		}
	}
	return fmt.Errorf("%v is not a Long", input)
}
