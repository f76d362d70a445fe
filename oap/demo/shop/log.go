package shop

import (
	"fmt"
	"slices"
	"time"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"
)

// slowStatement is the latency from which the shop warns of a statement.
const slowStatement = 300 * time.Millisecond

// log adds the lines that an instance writes while it makes a segment.
func (g *Generator) log(r *Report, segment *agent.SegmentObject) {
	if !g.service(segment.Service).sendsLogs {
		return
	}
	entry := entrySpan(segment)
	write := func(span *agent.SpanObject, level, text string) *logging.LogData {
		line := &logging.LogData{
			Timestamp: span.EndTime, Service: segment.Service, ServiceInstance: segment.ServiceInstance, Endpoint: entry.OperationName,
			Body:         &logging.LogDataBody{Type: "text", Content: &logging.LogDataBody_Text{Text: &logging.TextLog{Text: text}}},
			TraceContext: &logging.TraceContext{TraceId: segment.TraceId, TraceSegmentId: segment.TraceSegmentId, SpanId: span.SpanId},
			Tags:         &logging.LogTags{Data: pairs("level", level, "logger", "shop."+segment.Service)},
		}
		r.Logs = append(r.Logs, line)
		return line
	}

	for _, span := range segment.Spans {
		if span.SpanLayer == agent.SpanLayer_Database && latency(span) >= slowStatement {
			write(span, "WARN", fmt.Sprintf("slow statement took %v: %s", latency(span), valueOf(span.Tags, "db.statement")))
		}
	}
	switch {
	case entry.IsError:
		failure := entry.Logs[0].Data
		write(entry, "ERROR", fmt.Sprintf("%s failed with %s: %s", entry.OperationName, valueOf(failure, "error.kind"), valueOf(failure, "message")))
	case valueOf(entry.Tags, "http.method") != "GET":
		write(entry, "INFO", fmt.Sprintf("%s done for customer %s in %v", entry.OperationName, g.key(), latency(entry)))
	case g.chance(0.01):
		// Work in the background belongs to no request.
		line := write(entry, "INFO", fmt.Sprintf("closed %d idle connections", 2+g.rand.IntN(6)))
		line.Endpoint, line.TraceContext = "", nil
	}
}

// entrySpan is the last of a segment's spans to end.
func entrySpan(segment *agent.SegmentObject) *agent.SpanObject {
	return segment.Spans[len(segment.Spans)-1]
}

func latency(span *agent.SpanObject) time.Duration {
	return time.Duration(span.EndTime-span.StartTime) * ms
}

func valueOf(all []*common.KeyStringValuePair, key string) string {
	if i := slices.IndexFunc(all, func(kv *common.KeyStringValuePair) bool { return kv.Key == key }); i >= 0 {
		return all[i].Value
	}
	return ""
}
