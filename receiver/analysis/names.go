package analysis

import (
	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/trace"
)

func (a *Analyzer) serviceName(name string) string {
	return a.noteCut(name, a.core.Names.Service(name))
}

func (a *Analyzer) instanceName(name string) string {
	return a.noteCut(name, a.core.Names.Instance(name))
}

func (a *Analyzer) noteCut(name, cut string) string {
	if len(cut) != len(name) {
		a.lose("name_cut", "name", name)
	}
	return cut
}

func (a *Analyzer) endpointName(service, name string) string {
	endpoint := a.core.Names.Endpoint(service, name, a.entry.Received)
	switch endpoint {
	case name:
	case naming.Abandoned:
		a.lose("too_many_endpoints", "endpoint", name)
	default:
		a.noteCut(name, a.core.Names.CutEndpoint(name))
	}
	return endpoint
}

// ownEndpoint is the endpoint that a span stands for.
func (a *Analyzer) ownEndpoint(span *trace.Span) string {
	endpoint := a.endpointName(a.service, span.OperationName)
	if span == a.title {
		a.titleEndpoint = endpoint
	}
	return endpoint
}

// maxJoinedBytes bounds the text that joinedNames remembers.
const maxJoinedBytes = 256 << 10

// joinedNames makes names out of two parts, and allocates only for a new one.
type joinedNames struct {
	known  map[string]string
	bytes  int
	buffer []byte
}

func (j *joinedNames) join(first, separator, second string) string {
	j.buffer = append(append(append(j.buffer[:0], first...), separator...), second...)
	name, ok := j.known[string(j.buffer)]
	if !ok {
		name = string(j.buffer)
		if j.bytes += len(name); j.bytes > maxJoinedBytes {
			*j = joinedNames{known: map[string]string{}}
		} else {
			j.known[name] = name
		}
	}
	return name
}
