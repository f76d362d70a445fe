package inventory

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/storage"
)

const (
	// maxAddressLength is far above any host and port, and leaves room for a list of them. A longer address gets no alias.
	maxAddressLength = 2048
	// instanceTurn is how long an alias keeps its instance, so that a load balancer's address is not rewritten for every call.
	instanceTurn = int64(10 * time.Second / time.Millisecond)
)

// Dial is an address as one service uses it.
type Dial struct{ Caller, Address string }

// Alias is the real service, and its instance, behind an address.
type Alias struct{ Service, Instance string }

// key names the dial's row. A loopback address means something else to every caller, so each has its own.
func (d Dial) key(buffer []byte) []byte {
	buffer = append(buffer, d.Address...)
	if strings.HasPrefix(d.Address, "localhost:") || strings.HasPrefix(d.Address, "127.") || strings.HasPrefix(d.Address, "[::1]") {
		buffer = append(append(buffer, '\n'), d.Caller...)
	}
	return buffer
}

// SeeAlias notes who answered a dial. It takes effect at once.
func (s *Store) SeeAlias(dial Dial, alias Alias, time int64) {
	if dial.Address == "" || len(dial.Address) > maxAddressLength {
		return
	}
	known := s.aliases.lookUp(dial)
	if known == nil {
		known = s.aliases.address(string(dial.key(nil)))
	}
	first, last := time, time
	if held := known.find(dial.Caller, alias.Service); held != nil {
		switch changed := held.Instance != alias.Instance; {
		case changed && time-held.Last >= handover:
			// A new process may have been given the address after another service had it: its period starts now.
		case changed && time-held.Last >= instanceTurn, calendar.MinuteOf(time) > held.Last:
			first = held.First
		case time < calendar.MinuteOf(held.First) && !changed:
			last = held.Last
		default:
			return
		}
	} else if known.latest.Last-time > claimLife {
		return
	}
	s.aliases.add(known, claim{
		Caller: strings.Clone(dial.Caller), Service: strings.Clone(alias.Service), Instance: strings.Clone(alias.Instance),
		First: first, Last: last,
	})
	s.aliases.pending[known.key] = known
}

// Alias returns who answers a dial. It reports false for an address that is unknown, and for one
// at which several services answer unless the caller has reached only one of them.
func (s *Store) Alias(dial Dial) (Alias, bool) {
	if known := s.aliases.lookUp(dial); known != nil {
		return known.resolve(dial.Caller)
	}
	return Alias{}, false
}

// FindAliases is Alias for queries. Dials without an alias are left out.
func (s *Store) FindAliases(ctx context.Context, dials []Dial) (map[Dial]Alias, error) {
	var ids []storage.ID
	byKey := map[string][]Dial{}
	for _, dial := range dials {
		key := string(dial.key(nil))
		if byKey[key] == nil {
			ids = append(ids, storage.ID{Key: key})
		}
		byKey[key] = append(byKey[key], dial)
	}
	rows, err := s.backend.Get(ctx, s.aliases.table.Model, ids)
	if err != nil {
		return nil, fmt.Errorf("read address aliases: %w", err)
	}
	found := map[Dial]Alias{}
	for i, row := range rows {
		list, err := body.Decode[[]claim](row)
		if err != nil {
			return nil, fmt.Errorf("read address aliases: %w", err)
		}
		if len(list) == 0 {
			continue
		}
		settled := settle(list)
		for _, dial := range byKey[ids[i].Key] {
			if alias, ok := settled.resolve(dial.Caller); ok {
				found[dial] = alias
			}
		}
	}
	return found, nil
}
