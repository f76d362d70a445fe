package body_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/storage"
)

func TestFormat(t *testing.T) {
	row := &storage.Row{Key: "k", Body: body.Encode([]string{"a"})}
	require.Equal(t, "\x01[\"a\"]", string(row.Body))
	joined, err := body.Join[string](row, row)
	require.NoError(t, err)
	require.Equal(t, []string{"a", "a"}, joined)

	for content, want := range map[string]string{"\x02[]": `row "k" is of format version 2`, "\x01[": `row "k" is malformed`} {
		_, err = body.Join[string](&storage.Row{Key: "k", Body: []byte(content)}, row)
		require.ErrorContains(t, err, want)
	}
}
