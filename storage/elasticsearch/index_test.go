//go:build integration

package elasticsearch_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
)

func TestDeletedIndexIsRecreated(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.note(march1, 1))
	require.NoError(t, f.add(1))
	before := f.layout()
	require.Len(t, before, 2)
	estest.Call(t, http.MethodDelete, "/"+f.namespace+"_*", "", nil)
	estest.Call(t, http.MethodDelete, "/_index_template/"+f.namespace+"_*", "", nil)

	require.NoError(t, f.note(march1, 2))
	require.NoError(t, f.add(10))
	require.Equal(t, before, f.layout())
	require.Equal(t, []int64{2}, f.numbers(f.records))
	require.Equal(t, []int64{10}, f.numbers(f.counts))
}

func TestNewerFormatIsRefusedBeforeAnyWrite(t *testing.T) {
	t.Parallel()
	f := unprepared(t, estest.Namespace(t))
	estest.Call(t, http.MethodPut, "/"+f.namespace+"_windhover-entities-all.v2", `{"mappings":{"_meta":{"windhover_format":2}}}`, nil)
	require.ErrorContains(t, f.Ensure(t.Context(), f.records, f.counts), "format version 2")
	require.ErrorIs(t, f.note(march1, 1), storage.ErrUnknownModel)
	require.ErrorIs(t, f.add(1), storage.ErrUnknownModel)
	for _, r := range f.TakeRequests() {
		require.Equal(t, http.MethodGet, r.Method, r.URI)
	}
}

func TestRetentionDropsOnlyOurWholeIndices(t *testing.T) {
	f := newFixture(t)
	oaps := f.namespace + "_segment-20240301"
	estest.Call(t, http.MethodPut, "/"+oaps, "", nil)
	require.NoError(t, f.note(march1+day-1, 1))
	require.NoError(t, f.note(march1+day, 2))
	require.NoError(t, f.add(1))

	require.NoError(t, f.Expire(t.Context(), f.records, march1+2*day-1))
	require.Equal(t, []string{
		oaps, f.namespace + "_windhover-records-notes-2024.03.02.v1", f.namespace + "_windhover-series-counts-2024.03.01.v1",
	}, f.indices())
	require.Equal(t, []int64{2}, f.numbers(f.records))
}

func TestModelEnsuredAtRunTime(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(1))
	first := f.counts
	for _, family := range []string{"counts", "other"} { // in an index that exists, and in a new one
		f.counts = &storage.Model{Name: "late_" + family, Family: family, Kind: storage.Series, Columns: []storage.Column{{Name: "fresh", Type: storage.Int}}}
		require.ErrorIs(t, f.add(7), storage.ErrUnknownModel)
		require.NoError(t, f.Ensure(t.Context(), f.counts))
		require.NoError(t, f.add(7))
		rows, err := storage.Collect(f.Scan(t.Context(), f.counts, storage.Query{
			Where: []storage.Predicate{storage.IntIs("fresh", storage.AtLeast, 7)}, Order: &storage.Order{Column: "fresh"},
		}))
		require.NoError(t, err)
		require.Len(t, rows, 1)
	}
	require.Equal(t, []int64{1}, f.numbers(first))
	require.Len(t, f.indices(), 2)
}
