package calendar_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
)

func in(t *testing.T, zone string) calendar.Calendar {
	location, err := time.LoadLocation(zone)
	require.NoError(t, err)
	return calendar.Calendar{Zone: location}
}

func TestPoints(t *testing.T) {
	for name, c := range map[string]struct {
		zone       string
		step       calendar.Step
		start, end string
		want       []string
		to         string
	}{
		"both ends are included": {"UTC", calendar.Minute, "2026-01-31 0959", "2026-01-31 1000", []string{"01-31 09:59", "01-31 10:00"}, "01-31 10:01"},
		"half-hour zone":         {"Asia/Kolkata", calendar.Hour, "2026-01-31 09", "2026-01-31 10", []string{"01-31 03:30", "01-31 04:30"}, "01-31 05:30"},
		"repeated hour":          {"Europe/Berlin", calendar.Hour, "2026-10-25 02", "2026-10-25 02", []string{"10-25 00:00", "10-25 01:00"}, "10-25 02:00"},
		"skipped hour":           {"Europe/Berlin", calendar.Hour, "2026-03-29 01", "2026-03-29 03", []string{"03-29 00:00", "03-29 01:00"}, "03-29 02:00"},
		"long day":               {"Europe/Berlin", calendar.Day, "2026-10-25", "2026-10-26", []string{"10-24 22:00", "10-25 23:00"}, "10-26 23:00"},
		"short day":              {"Europe/Berlin", calendar.Day, "2026-03-29", "2026-03-29", []string{"03-28 23:00"}, "03-29 22:00"},
		"day without midnight":   {"America/Santiago", calendar.Day, "2026-09-06", "2026-09-06", []string{"09-06 04:00"}, "09-07 03:00"},
	} {
		t.Run(name, func(t *testing.T) {
			utc := func(instant int64) string { return time.UnixMilli(instant).UTC().Format("01-02 15:04") }
			r, err := in(t, c.zone).ParseRange(c.step, c.start, c.end)
			require.NoError(t, err)
			points, err := r.Points()
			require.NoError(t, err)
			var got []string
			for _, point := range points {
				got = append(got, utc(point))
			}
			require.Equal(t, c.want, got)
			require.Equal(t, c.to, utc(r.To))
		})
	}
}

func TestBucketsTileTheYear(t *testing.T) {
	for _, zone := range []string{"Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "America/Havana", "Asia/Kathmandu"} {
		cal := in(t, zone)
		for _, step := range []calendar.Step{calendar.Hour, calendar.Day} {
			from := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
			start, days := cal.Floor(step, from.UnixMilli()), map[string]int{}
			for start < from.AddDate(1, 0, 0).UnixMilli() {
				next := cal.Next(step, start)
				for at := start; at < next; at += (15 * time.Minute).Milliseconds() {
					if cal.Floor(step, at) != start {
						t.Fatalf("%s: %s is not in the %s that starts at %s", zone, cal.Time(at), step, cal.Time(start))
					}
				}
				day := cal.Time(start).Format(time.DateOnly)
				if days[day]++; step == calendar.Day && days[day] > 1 {
					t.Fatalf("%s: %s has two day buckets", zone, day)
				}
				start = next
			}
		}
	}
}

func TestBadDurations(t *testing.T) {
	cal := in(t, "UTC")
	_, err := cal.ParseRange(calendar.Minute, "2026-01-31 09", "2026-01-31 1000")
	require.ErrorContains(t, err, `"2026-01-31 09" is not a time at step MINUTE`)
	_, err = cal.ParseRange(calendar.Day, "2026-02-01", "2026-01-31")
	require.ErrorContains(t, err, "after its end")

	r, err := cal.ParseRange(calendar.Minute, "2026-01-31 0000", "2026-01-31 0820")
	require.NoError(t, err)
	points, err := r.Points()
	require.NoError(t, err)
	require.Len(t, points, calendar.MaxPoints)
	_, err = r.Earlier(1).Points()
	require.ErrorContains(t, err, "more than 501 points")
}
