package skywalking

import (
	"errors"
	"fmt"
	"strings"
	"time"

	protocol "skywalking.apache.org/repo/goapi/collect/event/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/event"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

const (
	// maxEventSize leaves room for the Java agent's options, and for the bodies that probes capture.
	maxEventSize = 1 << 20
	// maxUUIDSize is what Elasticsearch takes as an ID.
	maxUUIDSize = 512
	// maxPlannedEnd is how far ahead an event may end, such as a maintenance window. Its row is kept until after that.
	maxPlannedEnd = 366 * 24 * time.Hour
)

// Events is the provider of the module receiver-event, which takes events, also those attached to spans.
type Events struct {
	module.Base
	intake
}

// NewEvents returns the provider.
func NewEvents(c *core.Core) (*Events, error) { return &Events{intake: intake{c}}, nil }

// Prepare implements module.Provider.
func (r *Events) Prepare() error {
	plain := handleChecked(r.intake, journal.Event, maxEventSize, r.checkEvent, r.addEvent)
	r.serve("skywalking.v3.EventService", r.stream("collect", plain))
	r.postArray("/v3/events", plain)
	attached := handleChecked(r.intake, journal.SpanEvent, maxEventSize, r.checkSpanEvent, r.addSpanEvent)
	r.serve("skywalking.v3.SpanAttachedEventReportService", r.stream("collect", attached))
	return nil
}

// eventTimes gives zero for a time that is not told. An event that tells neither, as from swctl, happens on receipt.
func eventTimes(e *protocol.Event, received int64) (start, end int64) {
	if start, end = max(e.GetStartTime(), 0), max(e.GetEndTime(), 0); start == 0 && end == 0 {
		return received, received
	}
	return start, end
}

func (r *Events) checkEvent(e *protocol.Event, received int64) *analysis.Fault {
	start, end := eventTimes(e, received)
	switch {
	case entity.IsBlank(e.GetLayer()):
		return &analysis.Fault{Reason: "no_layer", Err: errors.New("the event names no layer, such as GENERAL")}
	case len(e.GetUuid()) > maxUUIDSize:
		return &analysis.Fault{Reason: "too_large", Err: fmt.Errorf("the event's uuid is over %d bytes", maxUUIDSize)}
	case e.GetType() != protocol.Type_Normal && e.GetType() != protocol.Type_Error:
		return &analysis.Fault{Reason: "unknown_type", Err: errors.New("the event's type is neither Normal nor Error")}
	case end != 0 && end < start:
		return &analysis.Fault{Reason: "end_before_start", Err: fmt.Errorf("the event ends at %d, before its start at %d", end, start)}
	case end > received+maxPlannedEnd.Milliseconds():
		return &analysis.Fault{Reason: "in_the_future", Err: fmt.Errorf("the event's end, %d in Unix milliseconds, is over a year ahead of the server's clock", end)}
	default:
		// Of all the event's moments, the one nearest to the receipt decides.
		return r.checkRecordTime("the event's time", max(start, min(end, received)), received)
	}
}

func (r *Events) addEvent(e *protocol.Event, entry *journal.Entry) {
	if r.core.Rules.Disabled("event") {
		return
	}
	names, from := r.core.Names, e.GetSource()
	layer, _ := entity.ParseLayer(strings.ToUpper(e.GetLayer()))
	report := event.Event{
		UUID: e.GetUuid(), Name: e.GetName(), Type: event.Normal, Message: e.GetMessage(), Parameters: e.GetParameters(), Layer: layer.String(),
		Source: event.Source{Service: names.Service(from.GetService()), Instance: names.Instance(from.GetServiceInstance())},
	}
	report.Source.Endpoint, _ = names.Group(report.Source.Service, from.GetEndpoint())
	report.Start, report.End = eventTimes(e, entry.Received)
	if e.GetType() == protocol.Type_Error {
		report.Type = event.Error
	}
	if entity.IsBlank(report.UUID) { // They would otherwise all be one event.
		report.UUID = fmt.Sprintf("%d-%x", entry.Received, entry.Seq)
	}
	r.core.Events.Add(report)
}
