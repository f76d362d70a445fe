package shop

import (
	"math"
	"time"

	event "skywalking.apache.org/repo/goapi/collect/event/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"
)

// samplePeriod is how often agents read their runtime's meters.
const samplePeriod = 20 * time.Second

// A Report is all that the shop's agents have to send for a stretch of time.
type Report struct {
	Segments      []*agent.SegmentObject
	Logs          []*logging.LogData
	JVM           []*agent.JVMMetricCollection // one for each instance
	Meters        []*agent.MeterDataCollection // one for each instance and sample
	Events        []*event.Event
	PageViews     []*agent.BrowserPerfData
	BrowserErrors []*agent.BrowserErrorLog
}

// Report returns what has happened by t and was not reported before.
// It takes its segments from Until.
func (g *Generator) Report(t time.Time) Report {
	var r Report
	for segment := range g.Until(t) {
		r.Segments = append(r.Segments, segment)
		g.log(&r, segment)
		g.browse(&r, segment)
	}
	g.sample(&r, t)
	for len(g.events) > 0 && g.events[0].EndTime <= t.UnixMilli() {
		r.Events, g.events = append(r.Events, g.events[0]), g.events[1:]
	}
	return r
}

// sample reads the runtime of every instance, at each sampling time up to t.
func (g *Generator) sample(r *Report, t time.Time) {
	var times []time.Time
	for ; !g.nextSample.After(t); g.nextSample = g.nextSample.Add(samplePeriod) {
		times = append(times, g.nextSample)
	}
	if len(times) == 0 {
		return
	}
	for _, s := range g.services {
		for _, i := range s.instances {
			readings := make([]reading, len(times))
			for n, at := range times {
				readings[n] = reading{gen: g, instance: i, at: at}
			}
			s.runtime(r, readings)
		}
	}
}

// A reading is one look at an instance's runtime.
type reading struct {
	gen      *Generator
	instance Instance
	at       time.Time
}

// uptime is in seconds. Every instance starts when the shop opens.
func (r reading) uptime() float64 { return r.at.Sub(r.gen.start).Seconds() }

// steady wavers a little around a value.
func (r reading) steady(usual float64) float64 { return usual * (1 + 0.1*(r.gen.rand.Float64()-0.5)) }

// busy follows the traffic.
func (r reading) busy(usual float64) float64 { return r.steady(usual) * swell(r.at) }

// counter wavers by less than it grows between two samples, and so never falls.
func (r reading) counter(perSecond float64) float64 {
	return math.Floor(perSecond * (r.uptime() + r.gen.rand.Float64()*samplePeriod.Seconds()/2))
}

// sawtooth climbs from low to high and drops back, as a heap does between collections.
func (r reading) sawtooth(low, high float64, period time.Duration) float64 {
	_, climbed := math.Modf(r.uptime() / period.Seconds())
	return r.steady(low + (high-low)*climbed)
}
