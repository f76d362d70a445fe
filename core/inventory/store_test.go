package inventory

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

const (
	second = int64(1000)
	minute = 60 * second
	hour   = 60 * minute
	// now is 10:30 UTC on 15 January 2026, where a test's clock stands.
	now = int64(1_768_473_000_000)
)

var web = entity.Service{Name: "web"}

type node struct {
	*streamtest.Node
	*Store
}

func start(t *testing.T, limits Config, adjust ...func(*streamtest.Node)) node {
	n := streamtest.New(t)
	for _, each := range adjust {
		each(n)
	}
	s := New(n.Registry, n.Backend, n.Calendar, n.Clock, limits)
	n.Start()
	return node{n, s}
}

// beside starts another node on the same storage.
func (n node) beside(t *testing.T) node {
	return start(t, n.tags.Config, func(other *streamtest.Node) { other.Backend = n.Backend })
}

// unstored has only the write side.
func unstored() *Store {
	return New(&stream.Registry{}, nil, &calendar.Calendar{Zone: time.UTC}, clockwork.NewFakeClock(), DefaultConfig())
}

type delta struct {
	table *stream.Table
	row   storage.Row
}

func (s *Store) drain() (deltas []delta) {
	for _, each := range []stream.Stream{s.services, s.instances, s.endpoints, s.aliases, s.tags} {
		each.Drain(func(table *stream.Table, row storage.Row) { deltas = append(deltas, delta{table, row}) })
	}
	return deltas
}

func tagsOf(texts ...string) (all []source.Tag) {
	for pair := range slices.Chunk(texts, 2) {
		all = append(all, source.Tag{Key: pair[0], Value: pair[1]})
	}
	return all
}

func TestDeltasMergeInAnyOrderAndAnyNumberOfTimes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := func() string { return rapid.SampledFrom([]string{"a", "b", "", " "}).Draw(t, "name") }
		var deltas []delta
		for range 3 {
			s := unstored()
			s.tags.MaxTagValues = 2
			for range rapid.IntRange(1, 12).Draw(t, "spans") {
				at := now + rapid.SampledFrom([]int64{0, 1, minute, 5 * minute, 23 * hour, 25 * hour}).Draw(t, "time")
				s.SeeService(name(), entity.LayerGeneral, at)
				s.SeeInstance(web, name(), at)
				s.ReportInstance(web, name(), at, tagsOf(name(), name()))
				s.SeeAlias(Dial{name(), "host:80"}, Alias{name(), name()}, at)
				s.SeeTags(TraceTags, at, tagsOf("k", name()))
			}
			deltas = append(deltas, s.drain()...)
		}
		mergeAll := func(deltas []delta) map[string]*storage.Row {
			rows := map[string]*storage.Row{}
			for _, d := range deltas {
				key := d.table.Name + d.row.Key
				if d.table.Kind == storage.Series {
					key += fmt.Sprint(d.row.Time)
				}
				merged, err := d.table.Merge(rows[key], d.row, stream.Epoch{})
				require.NoError(t, err)
				rows[key] = merged
			}
			return rows
		}
		require.Equal(t, mergeAll(deltas), mergeAll(rapid.Permutation(slices.Repeat(deltas, 2)).Draw(t, "order")))
	})
}

// seeSegment does what analysis does for a segment with twelve tags.
func seeSegment(s *Store) func(at int64) {
	seen := tagsOf("url", "http://web/orders/1", "http.method", "GET", "http.status_code", "200", "db.type", "Mysql", "db.instance", "orders",
		"db.statement", "SELECT id, total, state FROM orders WHERE customer = ?", "cache.type", "Redis", "cache.op", "read", "cache.cmd", "get",
		"url", "http://stock/reserve", "http.method", "POST", "http.status_code", "200")
	return func(at int64) {
		s.SeeService("web", entity.LayerGeneral, at)
		s.SeeInstance(web, "5f3c1a9be0d24c7788aa01bc9d3e6f42@10.0.3.7", at)
		s.SeeEndpoint(web, "GET:/orders/{id}", at)
		s.SeeAlias(Dial{"gateway", "web:8080"}, Alias{"web", "w1"}, at)
		s.Alias(Dial{"web", "localhost:8080"})
		s.SeeTags(TraceTags, at, seen)
	}
}

func TestRepeatsCostNothing(t *testing.T) {
	s := unstored()
	see := seeSegment(s)
	neighbours := func() { see(now + second); see(now - second); see(now + 59*second) }
	for range commonUses {
		neighbours()
	}
	require.NotEmpty(t, s.drain())
	require.Zero(t, testing.AllocsPerRun(10, neighbours))
	require.Empty(t, s.drain())
	see(now + minute)
	require.Len(t, s.drain(), 4)
}

func TestMemoryIsBounded(t *testing.T) {
	s := unstored()
	const room = 2000
	s.endpoints.room, s.aliases.room = room, room
	for i := range int64(room + 1) {
		name := fmt.Sprint(i)
		s.SeeEndpoint(web, name, now)
		s.SeeAlias(Dial{"a", name}, Alias{"b", "b1"}, now+i)
		s.SeeTags(TraceTags, now, tagsOf(name, "v"))
	}
	require.Len(t, s.tags.days[0].keys, s.tags.MaxTagKeys)
	require.LessOrEqual(t, len(s.tags.days[0].trials), keyRoom*s.tags.MaxTagKeys)
	for day := range int64(2 * maxDays) {
		s.SeeTags(LogTags, now-day*24*hour, nil)
	}
	s.drain()
	require.Len(t, s.endpoints.known, room)
	require.Len(t, s.tags.days, maxDays)
	require.Less(t, len(s.aliases.known), room)
	require.NotContains(t, s.aliases.known, "0")
	require.Contains(t, s.aliases.known, fmt.Sprint(room))
}

func TestValidate(t *testing.T) {
	require.NoError(t, DefaultConfig().Validate())
	require.ErrorContains(t, Config{MaxTagKeys: 1}.Validate(), "autocompleteTagValuesQueryMaxSize: must be from 1")
}

func BenchmarkSeeSegment(b *testing.B) {
	see := seeSegment(unstored())
	b.ReportAllocs()
	for b.Loop() {
		see(now)
	}
}
