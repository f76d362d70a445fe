package shop

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

// hop is the usual time that a packet takes from one host to the next.
const hop = 400 * time.Microsecond

// A step is one thing that an endpoint does. It returns nil if all went well.
type step func(*request) *fault

// sometimes runs the steps with the given probability.
func sometimes(probability float64, steps ...step) step {
	return func(r *request) *fault {
		if !r.gen.chance(probability) {
			return nil
		}
		return r.run(steps)
	}
}

// repeat runs a step between once and most times.
func repeat(most int, s step) step {
	return func(r *request) *fault {
		for range 1 + r.gen.rand.IntN(most) {
			if f := s(r); f != nil {
				return f
			}
		}
		return nil
	}
}

func raise(f fault) step {
	return func(*request) *fault { return &f }
}

// wait lets an exact time pass, as a time-out does.
func wait(d time.Duration) step {
	return func(r *request) *fault {
		r.now = r.now.Add(d)
		return nil
	}
}

// work is computation that has a span of its own.
func work(name string, median time.Duration) step {
	return func(r *request) *fault {
		span := r.open(agent.SpanType_Local, agent.SpanLayer_Unknown, 0, name, "")
		r.spend(median)
		r.close(span, nil)
		return nil
	}
}

// query runs a statement on a MySQL server.
func query(server, statement string, median time.Duration) step {
	schema, _, _ := strings.Cut(server, "-db.")
	verb, _, _ := strings.Cut(statement, " ")
	return func(r *request) *fault {
		span := r.open(agent.SpanType_Exit, agent.SpanLayer_Database, r.endpoint.service.mysql, "Mysql/"+verb, server)
		span.Tags = pairs("db.type", "Mysql", "db.instance", schema, "db.statement", statement)
		r.spend(median)
		r.close(span, nil)
		return nil
	}
}

func cacheRead(command, keyPrefix string) step  { return cache("read", command, keyPrefix) }
func cacheWrite(command, keyPrefix string) step { return cache("write", command, keyPrefix) }

func cache(operation, command, keyPrefix string) step {
	stall := sometimes(0.002, wait(15*ms)) // long enough to count as a slow command
	return func(r *request) *fault {
		span := r.open(agent.SpanType_Exit, agent.SpanLayer_Cache, r.endpoint.service.redis, "Redis/"+command, redis)
		span.Tags = pairs("cache.type", "Redis", "cache.op", operation, "cache.cmd", command, "cache.key", keyPrefix+r.gen.key())
		r.spend(2 * hop)
		r.close(span, stall(r))
		return nil
	}
}

// call asks another service of the shop, and fails if that does.
func call(e *endpoint) step {
	return func(r *request) *fault {
		callee := r.gen.newRequest(r.segment.TraceId, e, r.now.Add(r.gen.around(hop)))
		exit := r.open(agent.SpanType_Exit, agent.SpanLayer_Http, r.endpoint.service.httpClient, e.path, callee.instance.address())
		url, status := callee.serveHTTP(exit.Peer, r.gen.key(), r.ref(exit))
		r.now = callee.now.Add(r.gen.around(hop))
		tagHTTP(exit, e.method, url, status)

		var f *fault
		if status != http.StatusOK {
			f = &fault{status, "UpstreamError", fmt.Sprintf("%s answered %d %s", callee.instance.Service, status, http.StatusText(status))}
		}
		r.close(exit, f)
		return f
	}
}

// post asks an outside API, which has no agent. trouble is what may befall the call.
func post(peer, path string, median time.Duration, trouble step) step {
	return func(r *request) *fault {
		exit := r.open(agent.SpanType_Exit, agent.SpanLayer_Http, r.endpoint.service.httpClient, path, peer)
		f := trouble(r)
		if f == nil {
			r.spend(median)
		}
		tagHTTP(exit, http.MethodPost, "https://"+peer+path, f.httpStatus())
		r.close(exit, f)
		return f
	}
}

// publish sends a Kafka message, which its consumer handles a little later.
func publish(consumer *endpoint) step {
	return func(r *request) *fault {
		exit := r.open(agent.SpanType_Exit, agent.SpanLayer_MQ, r.endpoint.service.kafkaProducer, "Kafka/"+consumer.topic+"/Producer", kafka)
		exit.Tags = pairs("mq.broker", kafka, "mq.topic", consumer.topic)
		r.spend(3 * ms)
		r.close(exit, nil)

		delay := r.gen.around(35 * ms)
		r.gen.newRequest(r.segment.TraceId, consumer, r.now.Add(delay)).consume(delay, r.ref(exit))
		return nil
	}
}
