package analysis

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// maxStatementLength is how much of a slow statement is listed. Its trace has all of it.
const maxStatementLength = 2000

// virtualService infers a database, a cache or a broker from its client's span.
func (a *Analyzer) virtualService(span *trace.Span) {
	switch {
	case span.Layer == trace.LayerDatabase:
		a.databaseAccess(span)
	case span.Layer == trace.LayerCache:
		a.cacheAccess(span)
	case span.Layer == trace.LayerMQ && span.Type != trace.Local:
		a.brokerAccess(span)
	}
}

func (a *Analyzer) databaseAccess(span *trace.Span) {
	kind := source.TagValue(span.Tags, "db.type")
	name := a.storeName(span, kind.Value)
	if name == "" {
		return
	}
	a.core.Inventory.SeeService(name, entity.LayerVirtualDatabase, span.Start)
	a.sources.database = source.DatabaseAccess{
		Time: span.Start, Name: name, DatabaseTypeID: span.ComponentID, Latency: latencyOf(span), Status: !span.IsError,
	}
	a.core.Dispatcher.Dispatch(&a.sources.database)

	if kind.Valid && a.config.SlowDatabase.exceeded(kind.Value, latencyOf(span)) {
		if statement := tagText(span, "db.statement"); statement != "" {
			a.storeSlow(record.DatabaseStatement, entity.LayerVirtualDatabase.Service(name), span, statement)
			a.storeSlow(record.ServiceDatabaseStatement, entity.LayerGeneral.Service(a.service), span, statement)
		}
	}
}

func (a *Analyzer) cacheAccess(span *trace.Span) {
	kind := tagText(span, "cache.type")
	if kind == "" {
		return
	}
	name, operation := a.storeName(span, kind), source.CacheOthers
	var slow Thresholds
	var slowKind record.Kind
	switch tagText(span, "cache.op") {
	case "read":
		operation, slow, slowKind = source.CacheRead, a.config.SlowCacheRead, record.CacheReadCommand
	case "write":
		operation, slow, slowKind = source.CacheWrite, a.config.SlowCacheWrite, record.CacheWriteCommand
	}
	a.core.Inventory.SeeService(name, entity.LayerVirtualCache, span.Start)
	a.sources.cache = source.CacheAccess{
		Time: span.Start, Name: name, CacheTypeID: span.ComponentID, Latency: latencyOf(span), Status: !span.IsError, Operation: operation,
	}
	a.core.Dispatcher.Dispatch(&a.sources.cache)

	if slow.exceeded(kind, latencyOf(span)) {
		command := a.joinTags(span, "cache.cmd", " ", "cache.key")
		a.storeSlow(slowKind, entity.LayerVirtualCache.Service(name), span, cmp.Or(command, span.OperationName))
	}
}

// storeName names a database or a cache by its address, or by its kind if it lives in the process. It is "" without either.
func (a *Analyzer) storeName(span *trace.Span, kind string) string {
	switch {
	case !entity.IsBlank(span.Peer):
		return a.serviceName(span.Peer)
	case !entity.IsBlank(kind):
		return a.serviceName(a.joined.join(kind, "-", "local"))
	default:
		return ""
	}
}

func (a *Analyzer) storeSlow(kind record.Kind, service entity.Service, span *trace.Span, text string) {
	if a.storesSlow[kind] && !a.pastRecordRetention(span.Start) {
		a.core.Slow.Add(kind, service, record.Statement{
			Text: naming.Cut(text, maxStatementLength), Latency: latencyOf(span), Time: span.Start,
			TraceID: a.segment.TraceID, SegmentID: a.segment.SegmentID, SpanID: span.ID,
		})
	}
}

// brokerAccess counts a span once, however many messages its refs stand for.
func (a *Analyzer) brokerAccess(span *trace.Span) {
	message := source.Message{TypeID: span.ComponentID, Status: !span.IsError, Operation: source.MQProduce}
	var ref *trace.Ref
	if span.Type == trace.Entry {
		if message.Operation = source.MQConsume; len(span.Refs) > 0 {
			ref = &span.Refs[0]
		}
	}
	name := a.serviceName(brokerOf(span, ref))
	if name == "" {
		return
	}
	message.TransmissionLatency, message.NoTransmissionLatency = a.transmissionLatency(span)
	a.core.Inventory.SeeService(name, entity.LayerVirtualMQ, span.Start)
	a.sources.broker = source.MQAccess{Time: span.Start, Name: name, Message: message}
	a.core.Dispatcher.Dispatch(&a.sources.broker)

	if topic := a.endpointName(name, a.joinTags(span, "mq.topic", "/", "mq.queue")); topic != "" {
		a.core.Inventory.SeeEndpoint(entity.LayerVirtualMQ.Service(name), topic, span.Start)
		a.sources.topic = source.MQEndpointAccess{Time: span.Start, ServiceName: name, Endpoint: topic, Message: message}
		a.core.Dispatcher.Dispatch(&a.sources.topic)
	}
}

func (a *Analyzer) transmissionLatency(span *trace.Span) (milliseconds int64, missing bool) {
	const key = "transmission.latency"
	text := tagText(span, key)
	if text == "" {
		return 0, true
	}
	milliseconds, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		a.lose("bad_tag", key, text)
		return 0, true
	}
	return max(milliseconds, 0), false // it is a difference between two hosts' clocks
}

// tagText is the value of the last tag with the key, or "" if that is blank.
func tagText(span *trace.Span, key string) string {
	if value := source.TagValue(span.Tags, key).Value; !entity.IsBlank(value) {
		return value
	}
	return ""
}

// joinTags joins those of two tags that have text.
func (a *Analyzer) joinTags(span *trace.Span, firstKey, separator, secondKey string) string {
	first, second := tagText(span, firstKey), tagText(span, secondKey)
	if first == "" || second == "" {
		return cmp.Or(first, second)
	}
	return a.joined.join(first, separator, second)
}
