package skywalking

import (
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// Trace is the provider of the module receiver-trace, which takes segments.
type Trace struct {
	module.Base
	intake
	analyzer *analysis.Analyzer
	// segment is reused on the analysis goroutine.
	segment trace.Segment
}

// NewTrace returns the provider.
func NewTrace(c *core.Core, analyzer *analysis.Analyzer) *Trace {
	return &Trace{intake: intake{c}, analyzer: analyzer}
}

// Prepare implements module.Provider.
func (t *Trace) Prepare() error {
	segment := message{format: journal.Segment, prototype: &agent.SegmentObject{}, check: t.check}
	t.core.Streams.Handle(segment.format, t.analyse)
	t.serveWithTwin("skywalking.v3.TraceSegmentReportService", t.stream("collect", segment), t.collection("collectInSync", segment))
	t.post("/v3/segment", segment)
	t.postArray("/v3/segments", segment)
	return nil
}

func (t *Trace) analyse(entry *journal.Entry) {
	if err := t.segment.Decode(entry.Payload); err != nil {
		t.analyzer.Drop(analysis.DecodeFault(err), &t.segment, entry)
		return
	}
	t.analyzer.Analyse(&t.segment, entry)
}

func (t *Trace) check(payload []byte) *analysis.Fault {
	var segment trace.Segment
	if err := segment.Decode(payload); err != nil {
		return analysis.DecodeFault(err)
	}
	return t.analyzer.Check(&segment, t.core.Clock.Now().UnixMilli())
}
