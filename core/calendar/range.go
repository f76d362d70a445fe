package calendar

import (
	"fmt"
	"time"
)

// MaxPoints is the longest series that a query may ask for.
const MaxPoints = 501

// Range is a run of whole buckets.
type Range struct {
	Calendar Calendar
	Step     Step
	// From is the start of the first bucket and To the end of the last, which the range does not include.
	From, To int64
}

// ParseRange reads a duration of the query API: the first and the last bucket, as the calendar's clock shows them.
func (c Calendar) ParseRange(step Step, start, end string) (Range, error) {
	first, _, err := c.parse(step, start)
	if err != nil {
		return Range{}, err
	}
	_, last, err := c.parse(step, end)
	if err != nil {
		return Range{}, err
	}
	if first > last {
		return Range{}, fmt.Errorf("the duration starts at %q, after its end %q", start, end)
	}
	return Range{Calendar: c, Step: step, From: max(first, 0), To: max(c.Next(step, last), 1)}, nil
}

// parse returns the first and the last bucket that the text names. They differ when the clocks go back.
func (c Calendar) parse(step Step, text string) (first, last int64, err error) {
	layout := steps[step].layout
	t, err := time.ParseInLocation(layout, text, c.Zone)
	if err != nil {
		return 0, 0, fmt.Errorf("%q is not a time at step %s, such as %q", text, step, layout)
	}
	if step == Day {
		t = t.Add(12 * time.Hour) // some zones skip midnight
	}
	first, last = max(t.UnixMilli(), 0), max(t.UnixMilli(), 0)
	for _, shift := range []time.Duration{-time.Hour, -time.Hour / 2, time.Hour / 2, time.Hour} {
		if twin := t.Add(shift); twin.Format(layout) == text && twin.Unix() >= 0 {
			first, last = min(first, twin.UnixMilli()), max(last, twin.UnixMilli())
		}
	}
	return c.Floor(step, first), c.Floor(step, last), nil
}

// Points lists the starts of the range's buckets, or refuses if there are more than MaxPoints.
func (r Range) Points() ([]int64, error) {
	var points []int64
	for at := r.From; at < r.To; at = r.Calendar.Next(r.Step, at) {
		if len(points) == MaxPoints {
			return nil, fmt.Errorf("the duration has more than %d points at step %s: shorten it or use a longer step", MaxPoints, r.Step)
		}
		points = append(points, at)
	}
	return points, nil
}

// Earlier returns the range with n more buckets at its start, or as many as make it longer than MaxPoints.
func (r Range) Earlier(n int) Range {
	for range min(n, MaxPoints) {
		r.From = r.Calendar.Floor(r.Step, r.From-1)
	}
	return r
}
