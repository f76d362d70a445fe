package meter

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

func TestCounterGrowth(t *testing.T) {
	type sample struct{ second, value, growth, elapsed float64 }
	for name, c := range map[string]struct {
		window  time.Duration
		samples []sample
	}{
		"steady":       {time.Minute, []sample{{0, 5, 0, 0}, {20, 7, 2, 20}, {40, 10, 5, 40}, {60, 11, 6, 60}, {80, 20, 13, 60}}},
		"nearest":      {time.Minute, []sample{{0, 0, 0, 0}, {20, 1, 1, 20}, {70, 2, 2, 70}, {71, 3, 2, 51}}},
		"restart":      {time.Minute, []sample{{0, 100, 0, 0}, {20, 110, 10, 20}, {40, 3, 13, 40}, {80, 8, 8, 60}, {100, 9, 6, 60}}},
		"late":         {time.Minute, []sample{{0, 1, 0, 0}, {40, 9, 8, 40}, {20, 4, 3, 20}, {60, 10, 9, 60}}},
		"the previous": {0, []sample{{0, 1, 0, 0}, {20, 4, 3, 20}, {25, 5, 1, 5}}},
	} {
		var history counter
		for _, s := range c.samples {
			growth, elapsed := history.advance(int64(s.second)*1000, s.value, c.window)
			require.Equal(t, s, sample{s.second, s.value, growth, elapsed.Seconds()}, name)
		}
	}
}

func TestDenseSamplesAreThinned(t *testing.T) {
	var c counter
	for ms := range int64(200_000) {
		growth, _ := c.advance(ms, float64(ms), time.Minute)
		if math.Abs(growth-float64(min(ms, 60_000))) > 500 || len(c.points) > pointsPerWindow+3 {
			t.Fatalf("at %d ms: growth %g from %d points", ms, growth, len(c.points))
		}
	}
}

func startHistory(n *streamtest.Node) func(id byte, after time.Duration, value float64) float64 {
	h := newHistory(n.Registry, n.Backend, n.Drops, "counters")
	h.room = 2
	n.Start()
	return func(id byte, after time.Duration, value float64) (growth float64) {
		at := streamtest.Now().Add(after).UnixMilli()
		n.Analyse(func() {
			h.begin(at, "")
			growth, _ = h.Advance(mal.Counter{id}, mal.Sample{Value: value, Time: at}, time.Minute)
		})
		return growth
	}
}

func TestHistorySurvivesARestart(t *testing.T) {
	first, second := streamtest.New(t), streamtest.New(t)
	advance := startHistory(first)
	advance(1, 0, 100)
	advance(1, 20*time.Second, 4)
	second.Backend = first.Backend
	require.EqualValues(t, 9, startHistory(second)(1, 40*time.Second, 9))
}

func TestHistoryIsBoundedAndEvicted(t *testing.T) {
	n := streamtest.New(t)
	advance := startHistory(n)
	advance(1, 0, 1)
	advance(2, 0, 1)
	require.True(t, math.IsNaN(advance(3, 0, 1)))
	require.Equal(t, 1, n.Dropped("too_many_counters"))
	require.EqualValues(t, 4, advance(1, time.Hour, 5))
	require.Zero(t, advance(3, 90*time.Minute, 1), "the idle one has made room")
	require.EqualValues(t, 2, advance(1, 90*time.Minute, 7))
}
