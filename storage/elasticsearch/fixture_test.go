//go:build integration

package elasticsearch_test

import (
	"maps"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
)

const (
	day = 24 * 60 * 60 * 1000
	// march1 is the start of 2024-03-01 in UTC.
	march1 = 19783 * day
)

// fixture is a backend behind a fault proxy, with a model of records and one of counters.
type fixture struct {
	*elasticsearch.Backend
	*estest.Proxy
	t               *testing.T
	namespace       string
	records, counts *storage.Model
	refusals        []error
}

func newFixture(t *testing.T) *fixture {
	t.Parallel()
	f := unprepared(t, estest.Namespace(t))
	require.NoError(t, f.Ensure(t.Context(), f.records, f.counts))
	return f
}

// unprepared has not ensured its models.
func unprepared(t *testing.T, namespace string) *fixture {
	columns := []storage.Column{{Name: "n", Type: storage.Int}}
	f := &fixture{
		t: t, namespace: namespace, Proxy: estest.NewProxy(t),
		records: &storage.Model{Name: "notes", Kind: storage.Records, Columns: columns},
		counts:  &storage.Model{Name: "counts", Kind: storage.Series, Columns: columns},
	}
	cfg := elasticsearch.DefaultConfig(f.Address)
	cfg.Namespace = namespace
	var err error
	f.Backend, err = elasticsearch.New(cfg, func(_ string, err error) { f.refusals = append(f.refusals, err) })
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, f.Close()) })
	return f
}

// peer is another node on the same store.
func (f *fixture) peer() *fixture {
	peer := unprepared(f.t, f.namespace)
	require.NoError(f.t, peer.Ensure(f.t.Context(), peer.records, peer.counts))
	return peer
}

// note appends a record for each number, which is also its Seq.
func (f *fixture) note(time int64, numbers ...int64) error {
	var records []storage.Record
	for _, n := range numbers {
		records = append(records, storage.Record{Seq: uint64(n), Row: storage.Row{Time: time, Key: "k", Values: []storage.Value{{Int: n}}}})
	}
	return f.Append(f.t.Context(), f.records, 1, records)
}

// add adds to the one counter.
func (f *fixture) add(n int64) error {
	return f.Update(f.t.Context(), f.counts, []storage.ID{{Time: march1, Key: "k"}}, func(_ int, stored *storage.Row) (*storage.Row, error) {
		sum := n
		if stored != nil {
			sum += stored.Values[0].Int
		}
		return &storage.Row{Values: []storage.Value{{Int: sum}}}, nil
	})
}

// numbers gives those of all the model's rows, sorted.
func (f *fixture) numbers(m *storage.Model) (numbers []int64) {
	for row, err := range f.Scan(f.t.Context(), m, storage.Query{}) {
		require.NoError(f.t, err)
		numbers = append(numbers, row.Values[0].Int)
	}
	slices.Sort(numbers)
	return numbers
}

// layout gives the aliases and mappings of each index in the namespace.
func (f *fixture) layout() (indices map[string]any) {
	estest.Call(f.t, http.MethodGet, "/"+f.namespace+"_*?filter_path=*.aliases,*.mappings", "", &indices)
	return indices
}

func (f *fixture) indices() []string { return slices.Sorted(maps.Keys(f.layout())) }
