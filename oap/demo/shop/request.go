package shop

import (
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

// A request is one instance at work on one endpoint, which makes one segment.
type request struct {
	gen      *Generator
	endpoint *endpoint
	instance Instance
	segment  *agent.SegmentObject
	spans    int32     // how many were opened
	now      time.Time // moves on as the steps run
}

func (g *Generator) newRequest(traceID string, e *endpoint, start time.Time) *request {
	instance := e.service.instances[g.rand.IntN(len(e.service.instances))]
	return &request{gen: g, endpoint: e, instance: instance, now: start, segment: &agent.SegmentObject{
		TraceId:         traceID,
		TraceSegmentId:  g.id(),
		Service:         instance.Service,
		ServiceInstance: instance.Name,
	}}
}

// serveHTTP runs a route, called by a customer if ref is nil.
func (r *request) serveHTTP(host, key string, ref *agent.SegmentReference) (url string, status int) {
	url = "http://" + host + strings.Replace(r.endpoint.path, "{id}", key, 1)
	entry := r.open(agent.SpanType_Entry, agent.SpanLayer_Http, r.endpoint.service.httpServer, r.endpoint.name, "")
	status = r.serve(entry, ref)
	tagHTTP(entry, r.endpoint.method, url, status)
	return url, status
}

// consume runs a consumer on a message that has waited for delay.
func (r *request) consume(delay time.Duration, ref *agent.SegmentReference) {
	entry := r.open(agent.SpanType_Entry, agent.SpanLayer_MQ, r.endpoint.service.kafkaConsumer, r.endpoint.name, kafka)
	entry.Tags = pairs("mq.broker", kafka, "mq.topic", r.endpoint.topic,
		"transmission.latency", strconv.FormatInt(delay.Milliseconds(), 10))
	r.serve(entry, ref)
}

// serve runs the endpoint's steps inside its entry span, and returns an HTTP status.
func (r *request) serve(entry *agent.SpanObject, ref *agent.SegmentReference) int {
	if ref != nil {
		entry.Refs = []*agent.SegmentReference{ref}
	}
	r.spend(r.endpoint.overhead / 2)
	f := r.run(r.endpoint.steps)
	r.spend(r.endpoint.overhead / 2)
	r.close(entry, f)
	r.gen.queue(r.segment, r.now)
	return f.httpStatus()
}

// run stops at the first step that fails.
func (r *request) run(steps []step) *fault {
	for _, s := range steps {
		if f := s(r); f != nil {
			return f
		}
	}
	return nil
}

func (r *request) spend(median time.Duration) {
	r.now = r.now.Add(r.gen.around(median))
}

// open starts the entry span, and after that its children.
func (r *request) open(kind agent.SpanType, layer agent.SpanLayer, component int32, name, peer string) *agent.SpanObject {
	span := &agent.SpanObject{
		SpanId:        r.spans,
		StartTime:     r.now.UnixMilli(),
		OperationName: name,
		Peer:          peer,
		SpanType:      kind,
		SpanLayer:     layer,
		ComponentId:   component,
	}
	if r.spans == 0 {
		span.ParentSpanId = -1
	}
	r.spans++
	return span
}

// close ends a span, as failed if f is not nil. Agents list spans as they end.
func (r *request) close(span *agent.SpanObject, f *fault) {
	span.EndTime = r.now.UnixMilli()
	if f != nil {
		span.IsError = true
		span.Logs = []*agent.Log{{Time: span.EndTime, Data: pairs("event", "error", "error.kind", f.kind, "message", f.message)}}
	}
	r.segment.Spans = append(r.segment.Spans, span)
}

// ref is what the other side of an exit span learns of its caller.
func (r *request) ref(exit *agent.SpanObject) *agent.SegmentReference {
	return &agent.SegmentReference{
		RefType:                  agent.RefType_CrossProcess,
		TraceId:                  r.segment.TraceId,
		ParentTraceSegmentId:     r.segment.TraceSegmentId,
		ParentSpanId:             exit.SpanId,
		ParentService:            r.instance.Service,
		ParentServiceInstance:    r.instance.Name,
		ParentEndpoint:           r.endpoint.name,
		NetworkAddressUsedAtPeer: exit.Peer,
	}
}

// A fault is an exception, with the HTTP status that it leads to.
type fault struct {
	status        int
	kind, message string
}

func (f *fault) httpStatus() int {
	if f == nil {
		return http.StatusOK
	}
	return f.status
}

func tagHTTP(span *agent.SpanObject, method, url string, status int) {
	span.Tags = pairs("url", url, "http.method", method, "http.status_code", strconv.Itoa(status))
}

// pairs takes keys and values in turn.
func pairs(keysAndValues ...string) []*common.KeyStringValuePair {
	all := make([]*common.KeyStringValuePair, 0, len(keysAndValues)/2)
	for kv := range slices.Chunk(keysAndValues, 2) {
		all = append(all, &common.KeyStringValuePair{Key: kv[0], Value: kv[1]})
	}
	return all
}
