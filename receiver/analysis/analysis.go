// Package analysis turns trace segments into sources, inventory and records, whatever protocol they came in.
//
// Each span is judged alone: no tree is built and no other segment is consulted. docs/analysis.md has the rules.
package analysis

import (
	"errors"
	"math"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// Analyzer runs for every segment on the analysis goroutine, and allocates nothing for a usual one.
type Analyzer struct {
	core     *core.Core
	config   Config
	sampler  sampler
	gateways map[string]bool
	// A rule file may disable any of the streams that analysis feeds.
	storesSegments, storesTags bool
	storesSlow                 map[record.Kind]bool

	current
	sources sources
	joined  joinedNames
}

// current is the segment that is being analysed.
type current struct {
	segment *trace.Segment
	entry   *journal.Entry
	// service and instance are cut.
	service, instance string
	// title is the span that names the segment's record, and titleEndpoint its endpoint if it has counted as one.
	title         *trace.Span
	titleEndpoint string
}

// sources are reused, since one that is dispatched escapes to the heap.
type sources struct {
	service          source.Service
	instance         source.ServiceInstance
	endpoint         source.Endpoint
	serviceRelation  source.ServiceRelation
	instanceRelation source.ServiceInstanceRelation
	endpointRelation source.EndpointRelation
	database         source.DatabaseAccess
	cache            source.CacheAccess
	broker           source.MQAccess
	topic            source.MQEndpointAccess
}

// New reads the settings of the module agent-analyzer, and its files.
func New(c *core.Core) (*Analyzer, error) {
	a := &Analyzer{
		core: c, storesSegments: !c.Rules.Disabled("segment"), storesTags: !c.Rules.Disabled("tag_autocomplete"),
		storesSlow: map[record.Kind]bool{}, joined: joinedNames{known: map[string]string{}},
	}
	for _, kind := range record.Kinds() {
		a.storesSlow[kind] = !c.Rules.Disabled(string(kind))
	}
	if err := c.Config.Decode("agent-analyzer", &a.config); err != nil {
		return nil, err
	}
	var samplingErr, gatewaysErr error
	a.sampler, samplingErr = loadSampler(c.Config, a.config.SamplingFile)
	a.gateways, gatewaysErr = loadGateways(c.Config)
	if err := errors.Join(samplingErr, gatewaysErr); err != nil {
		return nil, err
	}
	return a, nil
}

// Analyse feeds the core's streams with a segment that was decoded from the entry. One with a fault is only counted.
func (a *Analyzer) Analyse(segment *trace.Segment, entry *journal.Entry) {
	if fault := a.Check(segment, entry.Received); fault != nil {
		a.Drop(fault, segment, entry)
		return
	}
	a.current = current{segment: segment, entry: entry, title: titleSpan(segment)}
	a.service, a.instance = a.serviceName(segment.Service), a.instanceName(segment.Instance)
	for i := range segment.Spans {
		a.analyseSpan(&segment.Spans[i])
	}
	a.storeSegment()
}

func (a *Analyzer) analyseSpan(span *trace.Span) {
	switch span.Type {
	case trace.Entry:
		if !span.SkipAnalysis {
			a.incomingCalls(span)
			a.logicEndpoints(span)
		}
	case trace.Exit:
		if !span.SkipAnalysis {
			a.outgoingCall(span)
			a.continuedCalls(span)
		}
	case trace.Local:
		if !span.SkipAnalysis {
			a.continuedCalls(span)
		}
		a.logicEndpoints(span)
	default:
		return
	}
	a.virtualService(span)
}

// ownLayer is the layer of the service that reported the span.
func ownLayer(span *trace.Span) entity.Layer {
	if span.Layer == trace.LayerFaaS {
		return entity.LayerFaaS
	}
	return entity.LayerGeneral
}

func latencyOf(span *trace.Span) int32 { return latency(span.End - span.Start) }

func latency(milliseconds int64) int32 { return int32(min(milliseconds, math.MaxInt32)) } //nolint:gosec // never negative
