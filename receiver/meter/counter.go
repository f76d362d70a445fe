package meter

import (
	"slices"
	"time"
)

// pointsPerWindow bounds a counter's memory: samples that come more densely are thinned out.
const pointsPerWindow = 64

// counter is the recent samples of one series, oldest first.
type counter struct {
	points []point
	// expires is the receipt time at which it is forgotten.
	expires int64
}

type point struct {
	time  int64
	value float64
	// lost is the sum of the values from which the counter has restarted.
	lost float64
}

// advance adds a sample, and returns the growth since the one nearest to a window ago and the time between them.
func (c *counter) advance(at int64, value float64, window time.Duration) (growth float64, elapsed time.Duration) {
	// A counter holds all its past, so nothing is lost by forgetting what a late sample or a clock set back precedes.
	c.points = slices.DeleteFunc(c.points, func(p point) bool { return p.time > at })
	next := point{time: at, value: value}
	if len(c.points) == 0 {
		c.points = append(c.points, next)
		return 0, 0
	}
	last := c.points[len(c.points)-1]
	if next.lost = last.lost; value < last.value {
		next.lost += last.value
	}

	target := at - window.Milliseconds()
	for len(c.points) > 1 && c.points[1].time <= target {
		c.points = c.points[1:]
	}
	base := c.points[0]
	if len(c.points) > 1 && c.points[1].time-target < target-base.time {
		base = c.points[1]
	}

	if n := len(c.points); n > 1 && last.time-c.points[n-2].time <= window.Milliseconds()/pointsPerWindow {
		c.points = c.points[:n-1]
	}
	c.points = append(c.points, next)
	return next.value - base.value + (next.lost - base.lost), time.Duration(at-base.time) * time.Millisecond
}
