package profile_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/storage"
)

const (
	now    int64 = 1768473000000
	minute int64 = 60_000
)

func start(t testing.TB) (*streamtest.Node, *profile.Store) {
	n := streamtest.New(t)
	store := profile.New(n.Registry, n.Backend)
	n.Start()
	return n, store
}

func task(start int64) profile.Task {
	return profile.Task{Service: "web", Endpoint: "/cart", Start: start, Minutes: 1, DumpPeriod: 10, MaxSamplings: 9}
}

func create(t *testing.T, store *profile.Store, start int64) profile.Task {
	created, err := store.Create(t.Context(), task(start), now)
	require.NoError(t, err)
	return created
}

func TestRefusedTasks(t *testing.T) {
	_, store := start(t)
	create(t, store, now+10*minute)
	for want, spoil := range map[string]func(*profile.Task){
		"endpointName is empty":      func(t *profile.Task) { t.Endpoint = " " },
		"duration is 0":              func(t *profile.Task) { t.Minutes = 0 },
		"duration is 16":             func(t *profile.Task) { t.Minutes = 16 },
		"minDurationThreshold is -1": func(t *profile.Task) { t.Threshold = -1 },
		"dumpPeriod is 9":            func(t *profile.Task) { t.DumpPeriod = 9 },
		"maxSamplingCount is 0":      func(t *profile.Task) { t.MaxSamplings = 0 },
		"maxSamplingCount is 10":     func(t *profile.Task) { t.MaxSamplings = 10 },
		"no agent would be given":    func(t *profile.Task) { t.Start = now - 5*minute - 1 },
		"more than a year ahead":     func(t *profile.Task) { t.Start = now * 1000 },
		"one task at a time":         func(t *profile.Task) { t.Minutes = 15 },
	} {
		spoilt := task(0)
		spoil(&spoilt)
		_, err := store.Create(t.Context(), spoilt, now)
		require.ErrorContains(t, err, want)
		require.ErrorAs(t, err, new(*profile.RefusedError))
	}
}

func TestEveryTaskReachesAnAgent(t *testing.T) {
	_, store := start(t)
	due := func(after, at int64) []profile.Task {
		tasks, err := store.Due(t.Context(), "web", after, at)
		require.NoError(t, err)
		return tasks
	}
	late := create(t, store, now+60*minute)
	require.Empty(t, due(-1, now))
	first, second, last := create(t, store, 0), create(t, store, now+2*minute), create(t, store, now+90*minute)
	require.Equal(t, []profile.Task{late, first, second}, due(-1, now), "an agent that has the first no longer asks for older ones")
	require.Equal(t, []profile.Task{second}, due(first.Created, now))
	require.Empty(t, due(-1, now+8*minute))
	require.Equal(t, []profile.Task{last}, due(second.Created, now+85*minute))
}

type watchedBackend struct {
	storage.Backend

	scans int
	err   error
}

func (b *watchedBackend) Scan(ctx context.Context, m *storage.Model, q storage.Query) iter.Seq2[storage.Row, error] {
	if b.scans++; b.err != nil {
		return func(yield func(storage.Row, error) bool) { yield(storage.Row{}, b.err) }
	}
	return b.Backend.Scan(ctx, m, q)
}

func TestPollsReadStorageOnceIn10Seconds(t *testing.T) {
	n, store := start(t)
	backend := &watchedBackend{Backend: n.Backend}
	peer := profile.New(&stream.Registry{}, backend)
	poll := func(at int64, want int) {
		tasks, err := peer.Due(t.Context(), "web", -1, at)
		require.NoError(t, err)
		require.Len(t, tasks, want)
	}
	poll(now, 0)
	create(t, store, 0)
	poll(now+9_999, 0)
	poll(now+10_000, 1)

	backend.err = errors.New("storage is down")
	_, err := peer.Due(t.Context(), "web", -1, now+20_000)
	require.ErrorIs(t, err, backend.err)
	poll(now+20_001, 1)
	require.Equal(t, 3, backend.scans)
}

func dump(segment string, sequence int32, frames string) profile.Stack {
	return profile.Stack{TaskID: "task", SegmentID: segment, Sequence: sequence, Taken: now + 10*int64(sequence), Frames: strings.Fields(frames)}
}

func TestAnalyze(t *testing.T) {
	n, store := start(t)
	n.Analyse(func() {
		for _, s := range []profile.Stack{
			dump("a", 1, "main read"), dump("a", 0, "main read"), dump("a", 1, "main read"), dump("a", 2, "main write"), dump("a", 3, "main read"),
			dump("a", 5, "main read"), dump("a", 6, ""), dump("a", 7, "main"), dump("a", 8, "timer"),
			dump("b", 0, "main write"), dump("b", 1, "main write flush"),
			{SegmentID: "go", Frames: []string{"serve"}, Hits: 3, CPU: 30 * time.Millisecond},
		} {
			store.AddStack(s, now)
		}
	})
	analyze := func(segments map[string][]profile.Period) (lines []string) {
		trees, err := store.Analyze(t.Context(), segments)
		require.NoError(t, err)
		for _, e := range slices.Concat(trees...) {
			lines = append(lines, fmt.Sprintf("%d<%d %s %dx %s own %s", e.ID, e.ParentID, e.Frame, e.Count, e.Duration, e.Own))
		}
		return lines
	}
	whole := []profile.Period{{Start: now, End: now + 80}}
	require.Equal(t, []string{
		"1<0 main 8x 40ms own 20ms", "2<1 read 4x 10ms own 10ms", "3<1 write 3x 10ms own 10ms", "4<3 flush 1x 0s own 0s", "1<0 timer 1x 0s own 0s",
	}, analyze(map[string][]profile.Period{"a": whole, "b": whole}))
	require.Equal(t, []string{"1<0 main 3x 10ms own 0s", "2<1 read 3x 10ms own 10ms"},
		analyze(map[string][]profile.Period{"a": {{Start: now, End: now + 10}, {Start: now, End: now + 15}, {Start: now + 30, End: now + 30}}}))
	require.Equal(t, []string{"1<0 serve 3x 30ms own 30ms"}, analyze(map[string][]profile.Period{"go": whole}))
	require.Empty(t, analyze(map[string][]profile.Period{"": whole, "unknown": whole}))
}

func TestLongAndDeepProfilesAreWhole(t *testing.T) {
	n, store := start(t)
	n.Analyse(func() {
		store.AddStack(dump("a", 0, strings.Repeat("main ", 50_000)), now)
		for i := range int32(15_000) {
			store.AddStack(dump("a", i+1, "main"), now)
		}
	})
	trees, err := store.Analyze(t.Context(), map[string][]profile.Period{"a": {{Start: now, End: now + 5*minute}}})
	require.NoError(t, err)
	require.Len(t, trees[0], 50_000)
	require.Equal(t, profile.Element{ID: 1, Frame: "main", Count: 15_001, Duration: 150 * time.Second, Own: 150 * time.Second}, trees[0][0])
}
