package meter

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
	"github.com/windhover-apm/windhover/storage"
)

const (
	// maxCounters bounds the history. Further counters are refused, since evicting live ones would spoil them all.
	maxCounters = 1_000_000
	// idleTime is how long, beyond its window, a counter is remembered after its last sample.
	idleTime      = time.Hour
	sweepInterval = time.Minute

	rowVersion = 1
	pointSize  = 24
)

// history is the counters of all rules. It is a stream, so the seal covers it and it survives a restart.
type history struct {
	table    *stream.Table
	backend  storage.Backend
	drops    *drop.Counter
	room     int
	counters map[mal.Counter]*counter
	changed  map[mal.Counter]*counter
	// now is the receipt time of the current batch, and swept that of the last eviction.
	now, swept int64
	sender     string
}

func newHistory(registry *stream.Registry, backend storage.Backend, drops *drop.Counter, table string) *history {
	h := &history{
		table:   &stream.Table{Model: &storage.Model{Name: table, Kind: storage.Entities}, Retention: stream.KeepAsRecords, Merge: keepNewer},
		backend: backend, drops: drops, room: maxCounters, counters: map[mal.Counter]*counter{}, changed: map[mal.Counter]*counter{},
	}
	registry.AddStream(h)
	registry.AddRestorer(h.restore)
	return h
}

// begin starts a batch.
func (h *history) begin(received int64, sender string) {
	h.now, h.sender = received, sender
	if (time.Duration(received-h.swept) * time.Millisecond).Abs() >= sweepInterval {
		h.swept = received
		maps.DeleteFunc(h.counters, func(_ mal.Counter, c *counter) bool { return c.expires <= received })
	}
}

// Advance implements mal.History.
func (h *history) Advance(id mal.Counter, s mal.Sample, window time.Duration) (growth float64, elapsed time.Duration) {
	c := h.counters[id]
	switch {
	case math.IsInf(s.Value, 0):
		h.drops.Count(drop.Cause{Stage: "meter", Reason: "bad_value"}, h.sender, "error", "a counter is infinite")
		return math.NaN(), 0
	case c == nil && len(h.counters) >= h.room:
		h.drops.Count(drop.Cause{Stage: "meter", Reason: "too_many_counters"}, h.sender, "limit", h.room)
		return math.NaN(), 0
	case c == nil || c.expires <= h.now:
		c = new(counter)
		h.counters[id] = c
	}
	// It always rises, by which the merge tells the newer of two rows.
	c.expires = max(h.now+(window+idleTime).Milliseconds(), c.expires+1)
	h.changed[id] = c
	return c.advance(s.Time, s.Value, window)
}

// Tables implements stream.Stream.
func (h *history) Tables() []*stream.Table { return []*stream.Table{h.table} }

// Len implements stream.Stream.
func (h *history) Len() int { return len(h.changed) }

// Drain implements stream.Stream.
func (h *history) Drain(emit func(*stream.Table, storage.Row)) {
	for id, c := range h.changed {
		body := append(make([]byte, 0, 1+pointSize*len(c.points)), rowVersion)
		for _, p := range c.points {
			for _, word := range [...]uint64{uint64(p.time), math.Float64bits(p.value), math.Float64bits(p.lost)} {
				body = binary.LittleEndian.AppendUint64(body, word)
			}
		}
		emit(h.table, storage.Row{Time: c.expires, Key: hex.EncodeToString(id[:]), Body: body})
	}
	clear(h.changed)
}

func keepNewer(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	if stored != nil && cmp.Or(cmp.Compare(stored.Time, delta.Time), bytes.Compare(stored.Body, delta.Body)) >= 0 {
		return nil, nil
	}
	return &delta, nil
}

// restore leaves expiry to the first batch, whose receipt time may lie long before the clock's.
func (h *history) restore(ctx context.Context) error {
	for row, err := range h.backend.Scan(ctx, h.table.Model, storage.Query{Order: &storage.Order{Descending: true}, Limit: h.room}) {
		if err != nil {
			return fmt.Errorf("read the counters: %w", err)
		}
		id, err := hex.DecodeString(row.Key)
		if err != nil || len(id) != len(mal.Counter{}) || len(row.Body)%pointSize != 1 || row.Body[0] != rowVersion {
			h.drops.Count(drop.Cause{Stage: "meter", Reason: "unreadable_row"}, "", "table", h.table.Name, "key", row.Key)
			continue
		}
		c := &counter{expires: row.Time}
		for p := range slices.Chunk(row.Body[1:], pointSize) {
			word := func(i int) uint64 { return binary.LittleEndian.Uint64(p[8*i:]) }
			c.points = append(c.points, point{int64(word(0)), math.Float64frombits(word(1)), math.Float64frombits(word(2))})
		}
		h.counters[mal.Counter(id)] = c
	}
	return nil
}
