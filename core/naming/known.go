package naming

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"time"
)

// Times in this file are Unix minutes.
const (
	// windowLength is how often places are freed and services may bring new endpoints again.
	windowLength = 10
	// idleLimit is how long an endpoint that nobody calls keeps its place.
	idleLimit = 7 * 24 * 60
	// maxPlaces bounds the memory of all services together, at about 25 bytes a place.
	maxPlaces = 1 << 20
	// placesPerService is what a service's own bookkeeping costs.
	placesPerService = 10
)

// knownEndpoints limits the endpoints that no rule groups, without harm to those that a service really has.
//
// A service's first limit names are taken as they are. Past that, IDs in new names are folded into templates, and
// it may bring limit templates and other names in a window. When the window ends, it keeps twice the limit of the
// names that look most like real endpoints; these never count as new again. Names are held as hashes, so their
// length costs nothing, and a collision only lets one more name through.
type knownEndpoints struct {
	limit    int
	seed     maphash.Seed
	services map[uint64]*serviceEndpoints
	// window is when the current one began, and places how many of maxPlaces are taken.
	window int32
	places int
	// abandoned holds the names that were refused last.
	abandoned [1 << 14]uint64
}

type serviceEndpoints struct {
	places map[uint64]place
	// added and rescued count the new names past the limit in this window.
	added, rescued int
	variety        variety
}

// place is when a name was first and last seen.
type place struct{ first, last int32 }

func newKnownEndpoints(limit int) *knownEndpoints {
	return &knownEndpoints{limit: limit, seed: maphash.MakeSeed(), services: map[uint64]*serviceEndpoints{}}
}

func minute(instant int64) int32 { return int32(instant / time.Minute.Milliseconds()) }

// admit returns the name under which the endpoint counts: its own, a template, or Abandoned.
func (k *knownEndpoints) admit(service, endpoint string, instant int64) string {
	now := minute(instant)
	if now >= k.window+windowLength || now <= k.window-windowLength {
		k.beginWindow(now)
	}
	s := k.service(service)
	if s == nil {
		return Abandoned
	}
	if s.see(maphash.String(k.seed, endpoint), now) {
		return endpoint
	}
	hasRoom := s.added < k.limit && k.places < maxPlaces
	if len(s.places) >= k.limit {
		learned := len(s.variety)
		endpoint = s.variety.fold(k.seed, endpoint, hasRoom)
		k.places += len(s.variety) - learned
		if s.see(maphash.String(k.seed, endpoint), now) {
			return endpoint
		}
		if hasRoom {
			s.added++
		}
	}
	key := maphash.String(k.seed, endpoint)
	if !hasRoom && !k.rescue(s, key) {
		return Abandoned
	}
	s.places[key] = place{now, now}
	k.places++
	return endpoint
}

// rescue makes room for a name that was abandoned lately and is called again, as the names of a flood are not.
func (k *knownEndpoints) rescue(s *serviceEndpoints, key uint64) bool {
	last := &k.abandoned[key%uint64(len(k.abandoned))]
	if *last != key || s.rescued >= k.limit || k.places >= maxPlaces {
		*last = key
		return false
	}
	s.rescued++
	return true
}

// see reports whether a name has a place, and notes its use.
func (s *serviceEndpoints) see(key uint64, now int32) bool {
	p, known := s.places[key]
	if known && p.last < now {
		s.places[key] = place{p.first, now}
	}
	return known
}

func (k *knownEndpoints) establish(service, endpoint string, firstSeen, lastSeen int64) {
	if k.places >= maxPlaces {
		return
	}
	s := k.service(service)
	key, seen := maphash.String(k.seed, endpoint), place{minute(firstSeen), minute(max(firstSeen, lastSeen))}
	if p, ok := s.places[key]; ok {
		s.places[key] = place{min(p.first, seen.first), max(p.last, seen.last)}
		return
	}
	s.places[key] = seen
	k.places++
	if keep := 2*k.limit + s.added; len(s.places) > keep+k.limit {
		k.places -= s.trim(keep)
	}
}

// service returns nil for a new service if there is no room.
func (k *knownEndpoints) service(name string) *serviceEndpoints {
	key := maphash.String(k.seed, name)
	s := k.services[key]
	if s == nil && k.places < maxPlaces {
		s = &serviceEndpoints{places: map[uint64]place{}, variety: variety{}}
		k.services[key] = s
		k.places += placesPerService
	}
	return s
}

func (k *knownEndpoints) beginWindow(now int32) {
	crowded := k.places > maxPlaces/2
	k.window, k.places = now, 0
	for key, s := range k.services {
		maps.DeleteFunc(s.places, func(_ uint64, p place) bool {
			return now-p.last > idleLimit || crowded && (!p.recurs() || now-p.last > idleLimit/7)
		})
		s.trim(2 * k.limit)
		if crowded || len(s.variety) > 4*max(k.limit, maxVariety) {
			s.variety = s.variety.variables()
		}
		if s.added, s.rescued = 0, 0; len(s.places) == 0 {
			delete(k.services, key)
			continue
		}
		s.places = maps.Collect(maps.All(s.places)) // a map never shrinks by itself
		k.places += placesPerService + len(s.places) + len(s.variety)
	}
}

// trim keeps the n best places, and returns how many it freed.
func (s *serviceEndpoints) trim(n int) int {
	if len(s.places) <= n {
		return 0
	}
	worst := slices.SortedFunc(maps.Keys(s.places), func(a, b uint64) int {
		return cmp.Compare(s.places[b].merit(), s.places[a].merit())
	})[n:]
	for _, key := range worst {
		delete(s.places, key)
	}
	return len(worst)
}

// recurs tells a name that is called again and again from one that holds an ID.
func (p place) recurs() bool { return p.last > p.first }

// merit puts recurring names first, by how long they have been in use.
// Of the others it prefers the oldest, which came before the flood.
func (p place) merit() int32 {
	if p.recurs() {
		return p.last - p.first
	}
	return -p.first
}
