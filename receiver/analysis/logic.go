package analysis

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

const (
	logicTag = "x-le"
	// wholeSpanTag is the value that agents send for every scheduled job, and is known without parsing.
	wholeSpanTag = `{"logic-span":true}`
)

// logicEndpoint is the value of the tag. Members that it lacks stay nil or empty.
type logicEndpoint struct {
	WholeSpan truth       `json:"logic-span"`
	Name      *string     `json:"name"`
	Latency   json.Number `json:"latency"`
	Status    *truth      `json:"status"`
}

// truth is a boolean that may be quoted.
type truth bool

func (t *truth) UnmarshalJSON(text []byte) error {
	*t = truth(strings.EqualFold(strings.Trim(string(text), `"`), "true"))
	return nil
}

// logicEndpoints counts the endpoints that a span declares in its tags, such as a GraphQL operation or a job.
func (a *Analyzer) logicEndpoints(span *trace.Span) {
	for _, tag := range span.Tags {
		switch {
		case tag.Key != logicTag:
		case tag.Value == wholeSpanTag:
			a.logicEndpoint(span, logicEndpoint{WholeSpan: true})
		default:
			var declared logicEndpoint
			if json.Unmarshal([]byte(tag.Value), &declared) != nil || strings.HasPrefix(string(declared.Latency), "-") {
				a.lose("bad_tag", logicTag, tag.Value)
			} else {
				a.logicEndpoint(span, declared)
			}
		}
	}
}

func (a *Analyzer) logicEndpoint(span *trace.Span, declared logicEndpoint) {
	call := source.Call{RPC: source.RPC{Type: source.RequestLogic}}
	switch {
	case bool(declared.WholeSpan) && span.Type == trace.Local:
		call.Status, call.Latency = !span.IsError, latencyOf(span)
		a.countEndpoint(span, &call, entity.LayerGeneral, a.ownEndpoint(span))
	case declared.Name != nil && declared.Latency != "" && declared.Status != nil:
		milliseconds, _ := declared.Latency.Float64() // one out of range is infinite, and capped like any other
		call.Status, call.Latency = bool(*declared.Status), int32(min(milliseconds, math.MaxInt32))
		a.countEndpoint(span, &call, entity.LayerGeneral, a.endpointName(a.service, *declared.Name))
	}
}
