package inventory

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

const (
	// handover is how long a service must have been silent at an address before a newcomer counts as its
	// successor. It allows for a claim's time being renewed only once a minute, and for agents' delays.
	handover = int64(2 * time.Minute / time.Millisecond)
	// claimLife is how long a claim outlasts its last use while the address is used otherwise.
	claimLife = int64(24 * time.Hour / time.Millisecond)
	// maxClaims bounds the row of an address.
	maxClaims = 1000
)

// claim says that a calling service reached a service at some address, from one time to another.
type claim struct {
	Caller   string `json:"caller"`
	Service  string `json:"service"`
	Instance string `json:"instance"`
	First    int64  `json:"first"`
	Last     int64  `json:"last"`
	// succeeded says that the address has since moved to another service.
	succeeded bool
}

func comparePairs(a, b claim) int {
	return cmp.Or(cmp.Compare(a.Caller, b.Caller), cmp.Compare(a.Service, b.Service))
}

func newestFirst(a, b claim) int {
	return cmp.Or(cmp.Compare(b.Last, a.Last), cmp.Compare(a.First, b.First), cmp.Compare(a.Instance, b.Instance), comparePairs(a, b))
}

// claims is all that is known of an address.
//
// Time tells a shared address from one that moved. Services behind one ingress answer in overlapping
// periods, whereas the next owner of a pod's IP starts after the last one has stopped.
type claims struct {
	// list has one claim for each caller and service, in that order.
	list []claim
	// latest is the newest claim.
	latest claim
	// shared says that several services answer at the address.
	shared bool
}

// settle takes over a list of at least one claim. The outcome depends neither on their order nor on repeats.
func settle(list []claim) claims {
	slices.SortFunc(list, func(a, b claim) int { return cmp.Or(comparePairs(a, b), newestFirst(a, b)) })
	list = slices.CompactFunc(list, func(a, b claim) bool { return comparePairs(a, b) == 0 })
	latest := slices.MinFunc(list, newestFirst)
	list = slices.DeleteFunc(list, func(c claim) bool { return latest.Last-c.Last > claimLife })
	if len(list) > maxClaims {
		slices.SortFunc(list, newestFirst)
		list = list[:maxClaims]
		slices.SortFunc(list, comparePairs)
	}

	var current []claim
	lastAnswers := map[string]int64{}
	for _, c := range list {
		lastAnswers[c.Service] = max(lastAnswers[c.Service], c.Last)
		if c.Service == latest.Service {
			current = append(current, c)
		}
	}
	settled := claims{list: list, latest: latest}
	for i, c := range list {
		// A service that was answering beside another is not its successor, however long the other has been silent.
		stopped := lastAnswers[c.Service]
		beside := func(other claim) bool { return other.First <= stopped && stopped <= other.Last }
		list[i].succeeded = latest.Last-stopped >= handover && !slices.ContainsFunc(current, beside)
		settled.shared = settled.shared || c.Service != latest.Service && !list[i].succeeded
	}
	return settled
}

// resolve returns who answers the caller, or false if that may be any of several services.
func (c *claims) resolve(caller string) (alias Alias, found bool) {
	if !c.shared {
		return Alias{c.latest.Service, c.latest.Instance}, true
	}
	for i := c.position(caller, ""); i < len(c.list) && c.list[i].Caller == caller; i++ {
		if own := &c.list[i]; !own.succeeded {
			if found {
				return Alias{}, false
			}
			alias, found = Alias{own.Service, own.Instance}, true
		}
	}
	return alias, found
}

// find returns the claim of the caller and service, or nil.
func (c *claims) find(caller, service string) *claim {
	if i := c.position(caller, service); i < len(c.list) && c.list[i].Caller == caller && c.list[i].Service == service {
		return &c.list[i]
	}
	return nil
}

func (c *claims) position(caller, service string) int {
	return sort.Search(len(c.list), func(i int) bool {
		if held := &c.list[i]; held.Caller != caller {
			return held.Caller > caller
		}
		return c.list[i].Service >= service
	})
}
