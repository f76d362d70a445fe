package shop

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	event "skywalking.apache.org/repo/goapi/collect/event/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

// Traffic swells and ebbs around its mean rate.
const (
	wavePeriod    = 20 * time.Minute
	waveAmplitude = 0.25
)

// Options fix a Generator's traffic.
type Options struct {
	Seed  uint64    // decides everything random, IDs included
	Start time.Time // when the first customer arrives
	Rate  float64   // the mean number of traces a second; must be positive
}

// A Generator simulates the shop. It is not safe for concurrent use.
type Generator struct {
	rand     *rand.Rand
	start    time.Time
	rate     float64
	services []*service
	pages    []page

	arrival    time.Time      // of the next customer
	running    []ending       // simulated but not yet handed out, earliest end first
	nextSample time.Time      // of the runtimes
	events     []*event.Event // not yet handed out, earliest end first
}

type ending struct {
	at      time.Time
	segment *agent.SegmentObject
}

// New returns a Generator whose traffic begins at o.Start.
func New(o Options) *Generator {
	g := &Generator{rand: rand.New(rand.NewPCG(o.Seed, 0)), start: o.Start, rate: o.Rate, arrival: o.Start, nextSample: o.Start}
	g.services, g.pages = build()
	g.events = g.schedule()
	return g
}

// Instances lists the processes that report segments.
func (g *Generator) Instances() []Instance {
	var all []Instance
	for _, s := range g.services {
		all = append(all, s.instances...)
	}
	return all
}

// Until yields the segments that have ended by t and were not yielded before,
// in the order in which they ended. A callee therefore precedes its caller, and
// a server knows whose address a peer is before it meets the exit span.
func (g *Generator) Until(t time.Time) iter.Seq[*agent.SegmentObject] {
	return func(yield func(*agent.SegmentObject) bool) {
		for {
			if len(g.running) == 0 || g.running[0].at.After(g.arrival) {
				if g.arrival.After(t) {
					return
				}
				g.visit()
				continue
			}
			first := g.running[0]
			if first.at.After(t) {
				return
			}
			g.running = g.running[1:]
			if !yield(first.segment) {
				return
			}
		}
	}
}

// visit simulates the whole trace of the next customer.
func (g *Generator) visit() {
	g.newRequest(g.id(), g.pickPage(), g.arrival).serveHTTP(publicHost, g.key(), nil)

	rate := g.rate * swell(g.arrival)
	g.arrival = g.arrival.Add(time.Duration(g.rand.ExpFloat64() / rate * float64(time.Second)))
}

// swell is the traffic at a time, relative to its mean.
func swell(at time.Time) float64 {
	phase := float64(at.UnixNano()%int64(wavePeriod)) / float64(wavePeriod)
	return 1 + waveAmplitude*math.Sin(2*math.Pi*phase)
}

// queue holds a segment back until its end.
func (g *Generator) queue(segment *agent.SegmentObject, end time.Time) {
	i := sort.Search(len(g.running), func(i int) bool { return g.running[i].at.After(end) })
	g.running = slices.Insert(g.running, i, ending{end, segment})
}

func (g *Generator) pickPage() *endpoint {
	rest := g.rand.Float64()
	for _, p := range g.pages[1:] {
		if rest -= p.share; rest < 0 {
			return p.endpoint
		}
	}
	return g.pages[0].endpoint
}

func (g *Generator) service(name string) *service {
	return g.services[slices.IndexFunc(g.services, func(s *service) bool { return s.name == name })]
}

func (g *Generator) chance(probability float64) bool { return g.rand.Float64() < probability }

// id returns the ID of a trace, segment, event or error.
func (g *Generator) id() string {
	return fmt.Sprintf("%016x%016x", g.rand.Uint64(), g.rand.Uint64())
}

// key returns the number of a plant, cart or customer.
func (g *Generator) key() string {
	return fmt.Sprint(1000 + g.rand.IntN(9000))
}

// around draws from a log-normal distribution, which has the long tail of real latencies.
func (g *Generator) around(median time.Duration) time.Duration {
	return time.Duration(float64(median) * math.Exp(0.4*g.rand.NormFloat64()))
}
