package inventory

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jonboulle/clockwork"

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

const (
	// maxHeldClaims bounds the claims in memory. Beyond it the addresses that were used least recently are forgotten.
	maxHeldClaims = 200_000
	// A refresh reads the rows that were used up to refreshOverlap before the last one.
	// Data that other nodes stored later than that is found when all rows are read, every reloadInterval.
	refreshOverlap = 10 * time.Minute
	reloadInterval = time.Hour
)

// aliases is the stream of address aliases, and analysis's copy of them.
type aliases struct {
	table   *stream.Table
	backend storage.Backend
	clock   clockwork.Clock

	known, pending      map[string]*address
	heldClaims, room    int
	key                 []byte
	seed                maphash.Seed
	refreshed, reloaded time.Time
}

type address struct {
	claims
	key string
	// loaded is the hash of the body that was last read, which spares decoding it again.
	loaded uint64
}

func newAliases(backend storage.Backend, clock clockwork.Clock) *aliases {
	return &aliases{
		table:   &stream.Table{Model: &storage.Model{Name: "address_alias", Kind: storage.Entities}, Retention: stream.KeepAsMetrics, Merge: mergeClaims},
		backend: backend, clock: clock, known: map[string]*address{}, pending: map[string]*address{}, room: maxHeldClaims, seed: maphash.MakeSeed(),
	}
}

func (a *aliases) lookUp(dial Dial) *address {
	a.key = dial.key(a.key[:0])
	return a.known[string(a.key)]
}

// address starts to know an address, to which the caller adds a claim.
func (a *aliases) address(key string) *address {
	a.known[key] = &address{key: key}
	return a.known[key]
}

func (a *aliases) add(to *address, more ...claim) {
	a.heldClaims -= len(to.list)
	to.claims = settle(append(to.list, more...))
	a.heldClaims += len(to.list)
}

// Tables implements stream.Stream.
func (a *aliases) Tables() []*stream.Table { return []*stream.Table{a.table} }

// Len implements stream.Stream.
func (a *aliases) Len() int { return len(a.pending) }

// Drain implements stream.Stream.
func (a *aliases) Drain(emit func(*stream.Table, storage.Row)) {
	for key, changed := range a.pending {
		emit(a.table, *changed.row(key))
	}
	clear(a.pending)
	a.forget()
}

func (c *claims) row(key string) *storage.Row {
	return &storage.Row{Time: c.latest.Last, Key: key, Body: body.Encode(c.list)}
}

func mergeClaims(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	list, err := body.Join[claim](stored, &delta)
	if err != nil || len(list) == 0 {
		return nil, err
	}
	merged := settle(list)
	return merged.row(delta.Key), nil
}

// forget frees a tenth of the room at a time, so that it seldom has to sort.
func (a *aliases) forget() {
	if a.heldClaims <= a.room {
		return
	}
	for _, old := range slices.SortedFunc(maps.Values(a.known), func(x, y *address) int { return newestFirst(y.latest, x.latest) }) {
		if a.heldClaims <= a.room/10*9 {
			break
		}
		a.heldClaims -= len(old.list)
		delete(a.known, old.key)
	}
}

// refresh merges stored claims into those in memory, so that what is newer here and not yet stored stays.
func (a *aliases) refresh(ctx context.Context) error {
	now := a.clock.Now()
	reload := now.Sub(a.reloaded).Abs() >= reloadInterval
	var q storage.Query
	if !reload {
		q.From = a.refreshed.Add(-refreshOverlap).UnixMilli()
	}
	for row, err := range a.backend.Scan(ctx, a.table.Model, q) {
		if err != nil {
			return fmt.Errorf("load address aliases: %w", err)
		}
		a.load(&row)
	}
	if a.refreshed = now; reload {
		a.reloaded = now
	}
	return nil
}

// load passes over a row that it cannot read, which must not hold up analysis. The row's next merge counts and logs it.
func (a *aliases) load(row *storage.Row) {
	known, hash := a.known[row.Key], maphash.Bytes(a.seed, row.Body)
	if known != nil && known.loaded == hash {
		return
	}
	list, err := body.Decode[[]claim](row)
	if err != nil || len(list) == 0 {
		return
	}
	if known == nil {
		known = a.address(strings.Clone(row.Key))
	}
	known.loaded = hash
	a.add(known, list...)
	a.forget()
}
