package event_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/event"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/storage"
)

func TestReportsMergeInAnyOrderAndEpoch(t *testing.T) {
	n := streamtest.New(t)
	s := event.New(n.Registry, n.Backend)
	n.Start()
	from, version := event.Source{Service: "web"}, map[string]string{"version": "2"}
	reports := []event.Event{
		{Source: from, Name: "Upgrade", Type: event.Normal, Message: "begun", Parameters: version, Start: 100},
		{Source: from, Name: "Upgrade", Type: event.Normal, Message: "again", Start: 150},
		{Type: event.Normal, Message: "half done", Start: 100, End: 200},
		{Type: event.Error, Message: "failed", End: 300},
	}
	reports = append(reports, reports...)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 30 {
		uuid := fmt.Sprint(i)
		random.Shuffle(len(reports), func(a, b int) { reports[a], reports[b] = reports[b], reports[a] })
		for j := range reports {
			reports[j].UUID = uuid
		}
		cut := 1 + random.IntN(len(reports)-1)
		require.NoError(t, s.Put(t.Context(), reports[0]))
		for _, epoch := range [][]event.Event{reports[1:cut], reports[cut:]} {
			n.Analyse(func() {
				for _, report := range epoch {
					s.Add(report)
				}
			})
		}
		found, err := s.Search(t.Context(), event.Condition{UUID: uuid, PageSize: 9})
		require.NoError(t, err)
		require.Equal(t, []event.Event{
			{UUID: uuid, Source: from, Name: "Upgrade", Type: event.Error, Message: "failed", Parameters: version, Start: 100, End: 300},
		}, found)
	}
	for during, want := range map[calendar.Range]int{{From: 100, To: 101}: 10, {From: 1, To: 100}: 0, {From: 101, To: 400}: 0} {
		found, err := s.Search(t.Context(), event.Condition{Range: during, Page: 2, PageSize: 20})
		require.NoError(t, err)
		require.Len(t, found, want)
	}
}

func TestALargeEventCountsByItsSizeAndIsHeldOnce(t *testing.T) {
	n := streamtest.New(t)
	s := event.New(n.Registry, n.Backend)
	report := event.Event{UUID: "u", Start: 1, Message: strings.Repeat("m", 128_000), Parameters: map[string]string{"k": strings.Repeat("v", 128_000)}}
	s.Add(report)
	s.Add(report)
	require.Equal(t, 1001, s.Len())
	size := 0
	s.Drain(func(_ *stream.Table, row storage.Row) { size += len(row.Body) })
	require.InDelta(t, 256_000, size, 500)
	require.Zero(t, s.Len())
}

func TestAMergedEventDoesNotEndBeforeItStarts(t *testing.T) {
	n := streamtest.New(t)
	s := event.New(n.Registry, n.Backend)
	n.Start()
	for _, c := range []struct{ start, end, wantEnd int64 }{{start: 200}, {end: 100, wantEnd: 200}} {
		require.NoError(t, s.Put(t.Context(), event.Event{UUID: "u", Start: c.start, End: c.end}))
		found, err := s.Search(t.Context(), event.Condition{UUID: "u", PageSize: 1})
		require.NoError(t, err)
		require.Equal(t, []event.Event{{UUID: "u", Start: 200, End: c.wantEnd}}, found)
	}
}
