package graphql

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLongTakesOnlyExactIntegers(t *testing.T) {
	for input, want := range map[any]long{int32(-7): -7, int64(1<<62 + 1): 1<<62 + 1, float64(1768453200000): 1768453200000} {
		var got long
		require.NoError(t, got.UnmarshalGraphQL(input))
		require.Equal(t, want, got)
	}
	for _, input := range []any{1.5, float64(1 << 53), "12", true} {
		require.ErrorContains(t, new(long).UnmarshalGraphQL(input), "is not a Long")
	}
}
