package drop

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/jonboulle/clockwork"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"
)

func TestCountsEveryDropAndLogsFew(t *testing.T) {
	var logged strings.Builder
	clock := clockwork.NewFakeClock()
	c := NewCounter(slog.New(slog.NewTextHandler(&logged, nil)), clock, prometheus.NewRegistry())
	for i := range maxSenders + 5 {
		c.Count(Cause{"analysis", "no_service"}, fmt.Sprint("host-", i))
	}
	c.Count(Cause{"analysis", "too_old"}, "host-0")
	require.Equal(t, 2, strings.Count(logged.String(), "\n"))

	clock.Advance(logInterval)
	c.Count(Cause{"analysis", "no_service"}, "host-0")
	require.Equal(t, 3, strings.Count(logged.String(), "\n"))
	require.EqualValues(t, 2, testutil.ToFloat64(c.total.WithLabelValues("analysis", "no_service", "host-0")))
	require.EqualValues(t, 5, testutil.ToFloat64(c.total.WithLabelValues("analysis", "no_service", otherSender)))
}
