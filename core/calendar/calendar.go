// Package calendar cuts time into the buckets of metric rows and reads the durations of queries.
//
// Stored time is always an instant, in Unix milliseconds. The zone decides only
// where hours and days begin, and what a query's text means.
package calendar

import (
	"fmt"
	"time"
)

// Step is the length of a time bucket.
type Step uint8

// The steps. No metric has rows by the second.
const (
	Second Step = iota + 1
	Minute
	Hour
	Day
)

var steps = [...]struct {
	name, layout string
	length       time.Duration
}{
	Second: {"SECOND", "2006-01-02 150405", time.Second},
	Minute: {"MINUTE", "2006-01-02 1504", time.Minute},
	Hour:   {"HOUR", "2006-01-02 15", time.Hour},
	Day:    {"DAY", "2006-01-02", 24 * time.Hour},
}

// String is the step's name in the query API.
func (s Step) String() string { return steps[s].name }

// Length is the step's usual length; a day on which the clocks change has another.
func (s Step) Length() time.Duration { return steps[s].length }

// ParseStep finds a step by its name in the query API.
func ParseStep(name string) (Step, error) {
	for s := Second; s <= Day; s++ {
		if s.String() == name {
			return s, nil
		}
	}
	return 0, fmt.Errorf("unknown step %q", name)
}

// MinuteOf returns the start of an instant's minute, which is the same in every zone.
func MinuteOf(instant int64) int64 { return instant - instant%time.Minute.Milliseconds() }

// Calendar is the time zone that every node of an installation shares.
type Calendar struct{ Zone *time.Location }

// Time is the instant on the calendar's clock.
func (c Calendar) Time(instant int64) time.Time { return time.UnixMilli(instant).In(c.Zone) }

// Floor returns the start of the bucket that holds the instant.
// An hour that the clock shows twice is two buckets.
func (c Calendar) Floor(step Step, instant int64) int64 {
	t := c.Time(instant)
	_, offset := t.Zone()
	start := instant - (instant+int64(offset)*1000)%step.Length().Milliseconds()
	changed, _ := t.ZoneBounds()
	switch change := changed.UnixMilli(); {
	case changed.IsZero() || change < start:
		return start
	case step == Day && c.Time(change-1).YearDay() == t.YearDay():
		return c.Floor(Day, change-1) // the day began before the clocks changed
	default:
		return change
	}
}

// Next returns the start of the bucket after the one that starts at the given instant.
func (c Calendar) Next(step Step, start int64) int64 {
	// Clocks change by half hours, so probing at quarters of an hour skips no short bucket.
	stride := min(step.Length(), 15*time.Minute).Milliseconds()
	probe := start + stride
	if step == Day {
		probe = start + (20 * time.Hour).Milliseconds()
	}
	for c.Floor(step, probe) <= start {
		probe += stride
	}
	return c.Floor(step, probe)
}
