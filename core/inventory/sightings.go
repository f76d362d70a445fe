package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

const (
	// maxRemembered bounds the cache of each kind of entity. One that is forgotten is merely written again.
	maxRemembered = 100_000
	// firstSeen is the only column of an entity's row. The row's time is the last minute, so that a live entity never expires.
	firstSeen = "first_seen"
)

// sightings is the stream of one kind of entity: the first and the last minute in which each was seen.
type sightings struct {
	table   *stream.Table
	rowKey  func(subject) string
	known   map[subject]*sighting
	room    int
	pending []*sighting
	// reportedBytes is the size of the properties reported in the open epoch.
	reportedBytes int
}

// subject is a service in a layer, or an instance or endpoint of a service.
type subject struct {
	service entity.Service
	layer   entity.Layer
	name    string
}

type sighting struct {
	subject
	first, last int64
	// properties are those reported in the open epoch.
	properties []property
	pending    bool
}

// property is one fact about an instance, and when it was reported.
type property struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	Time  int64  `json:"time"`
}

func newSightings(name string, rowKey func(subject) string) *sightings {
	model := &storage.Model{Name: name, Kind: storage.Entities, Columns: []storage.Column{{Name: firstSeen, Type: storage.Int}}}
	return &sightings{
		table:  &stream.Table{Model: model, Retention: stream.KeepAsMetrics, Merge: mergeSighting},
		rowKey: rowKey, known: map[subject]*sighting{}, room: maxRemembered,
	}
}

func childKey(s subject) string { return s.service.ChildID(s.name) }

// see makes a delta only if the time lies outside the minutes that are already written.
func (s *sightings) see(seen subject, time int64) *sighting {
	minute := calendar.MinuteOf(time)
	known := s.known[seen]
	if known == nil {
		own := subject{entity.Service{Name: strings.Clone(seen.service.Name), Virtual: seen.service.Virtual}, seen.layer, strings.Clone(seen.name)}
		known = &sighting{subject: own, first: minute, last: minute}
		s.known[own] = known
	} else if known.first <= minute && minute <= known.last {
		return known
	}
	known.first, known.last = min(known.first, minute), max(known.last, minute)
	s.write(known)
	return known
}

func (s *sightings) write(changed *sighting) {
	if !changed.pending {
		changed.pending = true
		s.pending = append(s.pending, changed)
	}
}

// Tables implements stream.Stream.
func (s *sightings) Tables() []*stream.Table { return []*stream.Table{s.table} }

// Len implements stream.Stream.
func (s *sightings) Len() int { return len(s.pending) + s.reportedBytes/stream.DeltaBytes }

// Drain implements stream.Stream.
func (s *sightings) Drain(emit func(*stream.Table, storage.Row)) {
	// All blank names have one ID, and a row takes one delta.
	byKey := make(map[string]*sighting, len(s.pending))
	for _, changed := range s.pending {
		delta, key := *changed, s.rowKey(changed.subject)
		if twin := byKey[key]; twin != nil {
			delta.first, delta.last = min(delta.first, twin.first), max(delta.last, twin.last)
			delta.properties = append(delta.properties, twin.properties...)
		}
		byKey[key] = &delta
		changed.properties, changed.pending = nil, false
	}
	for key, delta := range byKey {
		emit(s.table, sightingRow(key, delta.first, delta.last, delta.properties))
	}
	s.pending, s.reportedBytes = nil, 0
	for forgotten := range s.known {
		if len(s.known) <= s.room {
			break
		}
		delete(s.known, forgotten)
	}
}

func sightingRow(key string, first, last int64, properties []property) storage.Row {
	row := storage.Row{Time: last, Key: key, Values: []storage.Value{{Int: first}}}
	if len(properties) > 0 {
		row.Body = body.Encode(newest(properties))
	}
	return row
}

// newest keeps the last report of each property, by name.
func newest(properties []property) []property {
	slices.SortFunc(properties, func(a, b property) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(b.Time, a.Time), cmp.Compare(b.Value, a.Value))
	})
	return slices.CompactFunc(properties, func(a, b property) bool { return a.Name == b.Name })
}

func mergeSighting(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	if stored == nil {
		return &delta, nil
	}
	var properties []property
	if len(delta.Body) > 0 {
		var err error
		if properties, err = body.Join[property](stored, &delta); err != nil {
			return nil, err
		}
	}
	merged := sightingRow(delta.Key, min(stored.Values[0].Int, delta.Values[0].Int), max(stored.Time, delta.Time), properties)
	if merged.Body == nil {
		merged.Body = stored.Body
	}
	return &merged, nil
}

// aliveIn selects the service's instances or endpoints whose lives touch the range, or all if the range is zero.
// Like SkyWalking it includes those first seen in the minute after the range.
func aliveIn(service entity.Service, r calendar.Range) storage.Query {
	q := storage.Query{KeyPrefix: service.ID(), From: calendar.MinuteOf(r.From)}
	if r.To != 0 {
		q.Where = []storage.Predicate{storage.IntIs(firstSeen, storage.AtMost, r.To)}
	}
	return q
}
