// Package event stores what happens to services, such as starts and upgrades, and joins the reports of each event into one.
package event

import (
	"bytes"
	"cmp"
	"reflect"
	"slices"

	"github.com/windhover-apm/windhover/core/record/body"
)

// Event is an event, or one report of it.
type Event struct {
	UUID       string            `json:"uuid"`
	Source     Source            `json:"source"`
	Name       string            `json:"name"`
	Type       Type              `json:"type"`
	Message    string            `json:"message"`
	Parameters map[string]string `json:"parameters"`
	// Start and End are in Unix milliseconds. One of them may be zero, which is unknown.
	Start int64  `json:"start"`
	End   int64  `json:"end"`
	Layer string `json:"layer"`
}

// Source names what an event happened to. Any of the names may be empty.
type Source struct {
	Service  string `json:"service"`
	Instance string `json:"instance"`
	Endpoint string `json:"endpoint"`
}

// Type is an event's outcome, by its name in the query API.
type Type string

// The types.
const (
	Normal Type = "Normal"
	Error  Type = "Error"
)

// Time is what events are selected and ordered by.
func (e Event) Time() int64 { return cmp.Or(e.Start, e.End) }

// ends is all that is kept of an event's reports: the one that starts first, and the one that ends last, which may be the same one.
// Each is the extreme of a total order, so the reports may come in any order and any number of times.
type ends []Event

func endsOf(reports ...Event) ends {
	byContent := func(a, b Event) int { return bytes.Compare(body.Encode(a), body.Encode(b)) }
	return slices.CompactFunc(ends{
		slices.MinFunc(reports, func(a, b Event) int {
			// As an unsigned number less one, an unknown start comes after all others.
			return cmp.Or(cmp.Compare(uint64(a.Start-1), uint64(b.Start-1)), cmp.Compare(a.End, b.End), byContent(a, b))
		}),
		slices.MaxFunc(reports, func(a, b Event) int {
			return cmp.Or(cmp.Compare(a.End, b.End), cmp.Compare(a.Start, b.Start), byContent(a, b))
		}),
	}, func(a, b Event) bool { return reflect.DeepEqual(a, b) })
}

// size is about the bytes that the reports hold.
func (e ends) size() (size int) {
	const parameterOverhead = 64
	for _, r := range e {
		size += len(r.UUID) + len(r.Source.Service) + len(r.Source.Instance) + len(r.Source.Endpoint) + len(r.Name) + len(r.Message)
		for key, value := range r.Parameters {
			size += len(key) + len(value) + parameterOverhead
		}
	}
	return size
}

// event is the last report, with the start of the first and whatever else only the first tells.
func (e ends) event() Event {
	first, last := e[0], e[len(e)-1]
	last.Start = first.Start
	if last.End != 0 { // The start and the end may be by different clocks.
		last.End = max(last.End, last.Start)
	}
	last.Source, last.Name, last.Message = cmp.Or(last.Source, first.Source), cmp.Or(last.Name, first.Name), cmp.Or(last.Message, first.Message)
	if len(last.Parameters) == 0 {
		last.Parameters = first.Parameters
	}
	return last
}
