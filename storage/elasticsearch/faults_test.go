//go:build integration

package elasticsearch_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch/estest"
)

func always() bool { return true }

func TestRefusedRecordCostsOnlyItself(t *testing.T) {
	f := newFixture(t)
	// Elasticsearch 8 has another name than OpenSearch for this error.
	for i, kind := range []string{"mapper_parsing_exception", "document_parsing_exception"} {
		bad := int64(10*i + 3)
		f.Set(estest.RejectItems(http.StatusBadRequest, kind, func(source []byte) bool {
			var block struct{ Min, Max struct{ N int64 } }
			return json.Unmarshal(source, &block) == nil && block.Min.N <= bad && bad <= block.Max.N
		}))
		require.NoError(t, f.note(march1, bad-2, bad-1, bad, bad+1, bad+2))
		require.Len(t, f.refusals, i+1)
		require.ErrorContains(t, f.refusals[i], kind)
	}
	require.Equal(t, []int64{1, 2, 4, 5, 11, 12, 14, 15}, f.numbers(f.records))
}

func TestFullDatabaseIsAnErrorAndNoRefusal(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(1))
	f.Set(estest.RejectItems(http.StatusTooManyRequests, "cluster_block_exception", func([]byte) bool { return true }))
	require.ErrorIs(t, f.add(10), storage.ErrUnavailable)
	require.ErrorIs(t, f.note(march1, 1), storage.ErrUnavailable)
	require.Empty(t, f.refusals)
	require.Equal(t, []int64{1}, f.numbers(f.counts))
	require.Empty(t, f.numbers(f.records))
}

func TestLostReplyAppliesAWriteOnce(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(1))
	require.NoError(t, f.note(march1, 1))
	f.Set(estest.LoseReplies(always))
	require.ErrorIs(t, f.add(10), storage.ErrUnavailable)
	require.ErrorIs(t, f.note(march1, 2, 3), storage.ErrUnavailable)
	require.Equal(t, []int64{11}, f.numbers(f.counts))
	require.Equal(t, []int64{1, 2, 3}, f.numbers(f.records))

	f.Set(estest.None)
	require.NoError(t, f.add(100))
	require.NoError(t, f.note(march1, 2, 3, 4))
	require.Equal(t, []int64{111}, f.numbers(f.counts))
	require.Equal(t, []int64{1, 2, 3, 4}, f.numbers(f.records))
}

func TestPartialSearchIsAnError(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.note(march1, 1))
	for want, fields := range map[string]string{
		"timed out":     `{"timed_out":true}`,
		"1 of 2 shards": `{"_shards":{"total":2,"successful":1,"failed":0}}`,
		"node left":     `{"_shards":{"total":2,"successful":1,"failed":1,"failures":[{"reason":{"type":"node_closed_exception","reason":"node left"}}]}}`,
	} {
		f.Set(estest.Overlay("_search", fields))
		_, err := storage.Collect(f.Scan(t.Context(), f.records, storage.Query{}))
		require.ErrorIs(t, err, storage.ErrUnavailable)
		require.ErrorContains(t, err, want)
	}
}

func TestUnreadableRowIsNotAMissingOne(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.peer().add(1))
	f.Set(estest.Overlay("_mget", `{"docs":[{"error":{"type":"no_shard_available_action_exception","reason":"no shard"}}]}`))
	_, err := f.Get(t.Context(), f.counts, []storage.ID{{Time: march1, Key: "k"}})
	require.ErrorContains(t, err, "no_shard_available_action_exception")
	require.ErrorIs(t, f.add(10), storage.ErrUnavailable)
	require.Equal(t, []int64{1}, f.numbers(f.counts))
}

func TestClosedIndexIsAnErrorAndNoGap(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(1))
	estest.Call(t, http.MethodPost, "/"+f.indices()[0]+"/_close", "", nil)
	_, err := f.Get(t.Context(), f.counts, []storage.ID{{Time: march1, Key: "k"}})
	require.ErrorContains(t, err, "closed")
	_, err = storage.Collect(f.Scan(t.Context(), f.counts, storage.Query{}))
	require.ErrorContains(t, err, "closed")
	require.ErrorContains(t, f.add(10), "closed")
	require.Empty(t, f.refusals)
}

func TestCacheSparesTheRead(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(0)) // creates the index
	require.NoError(t, f.add(1))
	f.TakeRequests()
	require.NoError(t, f.add(10))
	requests := f.TakeRequests()
	require.Len(t, requests, 2)
	require.Contains(t, requests[0].URI, "_settings")
	require.True(t, requests[1].Is("_bulk"), requests[1].URI)

	require.NoError(t, f.peer().add(100))
	require.NoError(t, f.add(1000))
	require.Equal(t, []int64{1111}, f.numbers(f.counts))
}

// A new index numbers its versions from the start, so a cached version may name another node's write.
func TestCacheOfADeletedIndexOverwritesNothing(t *testing.T) {
	f := newFixture(t)
	require.NoError(t, f.add(1))
	estest.Call(t, http.MethodDelete, "/"+f.namespace+"_*", "", nil)
	require.NoError(t, f.peer().add(10))
	require.NoError(t, f.add(100))
	require.Equal(t, []int64{110}, f.numbers(f.counts))
}
