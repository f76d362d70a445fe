package source

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAllHasEveryKindInOrder(t *testing.T) {
	require.Len(t, All(), Kinds)
	for i, s := range All() {
		require.EqualValues(t, i, s.Kind(), Name(s))
		require.False(t, IsNotFed(Name(s)))
	}
}
