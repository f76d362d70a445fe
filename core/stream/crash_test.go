package stream_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// unreliable fails some writes, before or after applying them, and all of them once it has used up its life.
type unreliable struct {
	storage.Backend
	rng  *rand.Rand
	life int
	dead chan struct{}
	once sync.Once
}

var errInjected = errors.New("injected")

func (u *unreliable) write(apply func() error) error {
	u.life--
	luck := u.rng.IntN(20)
	if u.life < -1 || luck == 0 {
		return errInjected
	}
	err := apply()
	if u.life < 0 || luck == 1 {
		err = errInjected
	}
	return err
}

func (u *unreliable) report(err error) error {
	if u.life < 0 {
		u.once.Do(func() { close(u.dead) })
	}
	return err
}

func (u *unreliable) Append(ctx context.Context, m *storage.Model, origin uint64, records []storage.Record) error {
	return u.report(u.write(func() error { return u.Backend.Append(ctx, m, origin, records) }))
}

func (u *unreliable) Update(ctx context.Context, m *storage.Model, ids []storage.ID, change storage.Change) error {
	return u.report(u.write(func() error { return u.Backend.Update(ctx, m, ids, change) }))
}

// run is one life of a node that counts and stores its entries. Each life counts them for
// a service of its own, so an entry that was analysed twice with effect would show twice.
type run struct {
	*streamtest.Node
	metrics *metric.Store
	records *storage.Model
}

var calls = agg.Metric{Name: "calls", Scope: entity.ScopeService, Function: agg.FuncCount}

func newRun(t *testing.T, name string, fs vfs.FS, backend storage.Backend) run {
	n := streamtest.New(t)
	n.Backend = backend
	n.Journal = journal.New(journal.Options{FS: fs, Path: "journal", MaxSize: 1 << 30, Clock: n.Clock, Log: slog.New(slog.DiscardHandler)})
	r := run{n, metric.New(n.Registry, backend, n.Calendar, []calendar.Step{calendar.Hour, calendar.Day}), &storage.Model{Name: "note", Kind: storage.Records}}
	table, records := r.metrics.NewTable([]agg.Metric{calls}), n.Registry.AddRecords(r.records)
	n.Registry.Handle(journal.Segment, func(e *journal.Entry) {
		row := table.Row(entity.Entity{Scope: entity.ScopeService, Service: entity.Service{Name: name}}, e.Received)
		if row.States[0] == nil {
			row.States[0] = calls.Function.New()
		}
		row.States[0].(*agg.Count).Add()
		records.Add(e.Received, string(e.Payload), e.Payload)
	})
	n.Start()
	return r
}

func (r run) count(t *testing.T, step calendar.Step) (total int64) {
	for point, err := range r.metrics.Scan(t.Context(), calls, calendar.Range{Step: step}, metric.Filter{}) {
		require.NoError(t, err)
		total += point.Value
	}
	return total
}

func TestEverythingAcknowledgedCountsOnceThroughCrashes(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(seed, 0))
			fs, store := vfs.NewCrashableMem(), memory.New()
			var acknowledged []string
			for life := range 8 {
				backend := &unreliable{Backend: store, rng: rand.New(rand.NewPCG(seed, uint64(life))), life: rng.IntN(12), dead: make(chan struct{})}
				r := newRun(t, fmt.Sprint("life ", life), fs, backend)
				for alive := true; alive; {
					key := fmt.Sprint(len(acknowledged))
					receipt, err := r.Journal.Append(t.Context(), journal.Entry{Format: journal.Segment, Payload: []byte(key)})
					require.NoError(t, err)
					require.NoError(t, receipt.Wait(t.Context()))
					acknowledged = append(acknowledged, key)
					r.Clock.Advance(time.Duration(rng.IntN(3)) * time.Second)
					select {
					case <-backend.dead:
						alive = false
					default:
					}
				}
				fs = fs.CrashClone(vfs.CrashCloneCfg{UnsyncedDataPercent: 50, RNG: rng})
			}

			last := newRun(t, "last", fs, store)
			last.Send()
			for step := calendar.Minute; step <= calendar.Day; step++ {
				require.EqualValues(t, len(acknowledged), last.count(t, step), step)
			}
			var stored []string
			for row, err := range store.Scan(t.Context(), last.records, storage.Query{}) {
				require.NoError(t, err)
				stored = append(stored, row.Key)
			}
			require.ElementsMatch(t, acknowledged, stored)
		})
	}
}

func TestAnEpochClosesByItself(t *testing.T) {
	r := newRun(t, "shop", vfs.NewMem(), memory.New())
	_, err := r.Journal.Append(t.Context(), journal.Entry{Format: journal.Segment, Payload: []byte("x")})
	require.NoError(t, err)
	require.NoError(t, r.Clock.BlockUntilContext(t.Context(), 1))
	require.Zero(t, r.count(t, calendar.Minute))

	r.Clock.Advance(2 * time.Second)
	require.Eventually(t, func() bool { return r.count(t, calendar.Day) == 1 }, time.Minute, time.Millisecond)
}

func TestABadEntryCostsOnlyItself(t *testing.T) {
	n := streamtest.New(t)
	handled := 0
	n.Registry.Handle(journal.Segment, func(e *journal.Entry) { handled += int(e.Payload[0]) })
	n.Start()
	n.Send(journal.Entry{Format: journal.Segment}, journal.Entry{Format: journal.InstancePing}, journal.Entry{Format: journal.Segment, Payload: []byte{1}})
	require.Equal(t, 1, handled)
	require.Equal(t, 1, n.Dropped("internal_error"))
	require.Equal(t, 1, n.Dropped("receiver_off"))
}

func TestRegisteringTwiceIsAnError(t *testing.T) {
	var registry stream.Registry
	for range 2 {
		registry.Handle(journal.Segment, func(*journal.Entry) {})
		registry.AddRecords(&storage.Model{Name: "log"})
	}
	_, err := registry.Models()
	require.ErrorContains(t, err, "journal format segment has two handlers")
	require.ErrorContains(t, err, "table log is registered twice")
}
