package inventory

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
)

func TestTagsAreOfferedByKindAndDay(t *testing.T) {
	n := start(t, DefaultConfig(), func(n *streamtest.Node) { n.Calendar.Zone = time.FixedZone("east", 13*3600) })
	midnight := now + 30*minute
	n.Analyse(func() {
		n.SeeTags(TraceTags, midnight-1, tagsOf("status", "500", "status", "200", "statement", strings.Repeat("x", maxTagLength+1)))
		n.SeeTags(TraceTags, midnight, tagsOf("status", "404", "status", "200", "", "nameless"))
		n.SeeTags(LogTags, midnight, tagsOf("level", "INFO"))
	})
	for r, want := range map[calendar.Range]string{
		{From: now - 2*hour, To: now - hour}:           "[statement status] [200 500] []",
		{From: now, To: midnight}:                      "[statement status] [200 500] []",
		{From: now, To: midnight + minute}:             "[statement status] [200 404 500] []",
		{From: midnight + hour, To: midnight + 2*hour}: "[status] [200 404] []",
		{From: now + 48*hour, To: now + 49*hour}:       "[] [] []",
	} {
		keys, err := n.TagKeys(t.Context(), TraceTags, r)
		require.NoError(t, err)
		statuses, err := n.TagValues(t.Context(), TraceTags, "status", r)
		require.NoError(t, err)
		statements, err := n.TagValues(t.Context(), TraceTags, "statement", r)
		require.NoError(t, err)
		require.Equal(t, want, fmt.Sprint(keys, statuses, statements))
	}
}

func TestUsefulKeysOutlastAFlood(t *testing.T) {
	n := start(t, Config{MaxTagKeys: 2, MaxTagValues: 3})
	n.Analyse(func() {
		for i := range 5000 {
			n.SeeTags(TraceTags, now, tagsOf(fmt.Sprint("a-", i), "1"))
			if i > 100 {
				n.SeeTags(TraceTags, now, tagsOf("id", fmt.Sprint(i), "method", "GET", "status", fmt.Sprint(200+i%2)))
			}
		}
	})
	keys, err := n.TagKeys(t.Context(), TraceTags, calendar.Range{})
	require.NoError(t, err)
	require.Equal(t, []string{"method", "status"}, keys)
	values, err := n.TagValues(t.Context(), TraceTags, "id", calendar.Range{})
	require.NoError(t, err)
	require.Len(t, values, 3)
}
