package mqe

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCacheIsBounded(t *testing.T) {
	var c cache
	const length = 4096
	for i := range 3 * cacheBytes / length {
		text := fmt.Sprintf("%*d", length, i)
		first, err := c.parse(text)
		require.NoError(t, err)
		again, err := c.parse(text)
		require.NoError(t, err)
		require.Same(t, first, again)
		require.LessOrEqual(t, len(c.byText), cacheBytes/length)
	}
}
