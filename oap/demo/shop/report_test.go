package shop_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/oap/demo/shop"
)

func halfAnHour() shop.Report { return newShop(1).Report(opening().Add(30 * time.Minute)) }

func TestEachInstanceReportsTheRuntimeOfItsLanguage(t *testing.T) {
	g := newShop(1)
	got := map[string][]string{}
	for d := time.Second; d < time.Minute; d += time.Second {
		r := g.Report(opening().Add(d))
		note := func(instance, runtime string, at int64) {
			got[instance] = append(got[instance], fmt.Sprint(runtime, " ", time.UnixMilli(at).Sub(opening())))
		}
		for _, c := range r.JVM {
			for _, m := range c.Metrics {
				note(c.ServiceInstance, "jvm", m.Time)
			}
		}
		for _, batch := range r.Meters {
			first := batch.MeterData[0]
			note(first.ServiceInstance, strings.Split(first.GetSingleValue().Name, "_")[1], first.Timestamp)
		}
	}
	for _, i := range g.Instances() {
		runtime := map[string]string{"java": "jvm", "python": "pvm", "go": "golang", "nodejs": "nodejs"}[i.Language]
		require.Equal(t, []string{runtime + " 0s", runtime + " 20s", runtime + " 40s"}, got[i.Name])
	}
}

func TestCountersNeverFall(t *testing.T) {
	var values []float64
	for _, batch := range halfAnHour().Meters {
		for _, m := range batch.MeterData {
			if batch.MeterData[0].ServiceInstance == "recommendations-1" && m.GetSingleValue().GetName() == "instance_pvm_gc_time" {
				values = append(values, m.GetSingleValue().Value)
			}
		}
	}
	require.Len(t, values, 91)
	require.True(t, slices.IsSorted(values), values)
}

func TestLogsPointAtTheirSegments(t *testing.T) {
	r := halfAnHour()
	byID := map[string]*agent.SegmentObject{}
	for _, s := range r.Segments {
		byID[s.TraceSegmentId] = s
	}
	kinds := map[string]bool{}
	for _, line := range r.Logs {
		level := line.Tags.Data[0].Value
		if line.TraceContext == nil {
			kinds[level+" alone"] = true
			continue
		}
		kinds[level] = true
		s := byID[line.TraceContext.TraceSegmentId]
		require.Equal(t, []string{s.TraceId, s.ServiceInstance}, []string{line.TraceContext.TraceId, line.ServiceInstance})
		require.True(t, level != "ERROR" || entry(s).IsError)
	}
	require.Equal(t, map[string]bool{"INFO": true, "INFO alone": true, "WARN": true, "ERROR": true}, kinds)
}

func TestEventsComeOnceTheyHaveEnded(t *testing.T) {
	g, names := newShop(1), map[string]int{}
	for d := time.Minute; d <= 30*time.Minute; d += time.Minute {
		now := opening().Add(d)
		for _, e := range g.Report(now).Events {
			require.WithinRange(t, time.UnixMilli(e.EndTime), now.Add(-time.Minute), now)
			names[e.Name]++
		}
	}
	require.Equal(t, map[string]int{"Start": len(g.Instances()), "Upgrade": 6}, names)
}

func TestBrowsersViewPagesAndSometimesFail(t *testing.T) {
	r, pages := halfAnHour(), map[string]bool{}
	for _, v := range r.PageViews {
		pages[v.PagePath] = true
		require.True(t, slices.IsSorted([]int32{1, v.FirstPackTime, v.FptTime, v.DomReadyTime, v.LoadPageTime}), v)
	}
	require.Equal(t, map[string]bool{"/": true, "/plants/{id}": true, "/search": true, "/cart": true, "/account/orders": true}, pages)
	require.InDelta(t, 0.04, float64(len(r.BrowserErrors))/float64(len(r.PageViews)), 0.01)
}
