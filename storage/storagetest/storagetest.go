// Package storagetest holds every backend to the contract of package storage.
package storagetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

// Open returns an empty backend, which the suite closes.
type Open func(*testing.T) storage.Backend

// Run tests a backend against the whole contract.
func Run(t *testing.T, open Open) {
	t.Helper()
	run := func(name string, kinds []storage.Kind, test func(fixture)) {
		for _, kind := range kinds {
			t.Run(name+"/"+kindName(kind), func(t *testing.T) {
				f := fixture{T: t, backend: open(t), model: Model(kind), seq: new(uint64)}
				t.Cleanup(func() { require.NoError(t, f.backend.Close()) })
				require.NoError(t, f.backend.Ensure(t.Context(), f.model))
				test(f)
			})
		}
	}
	records := []storage.Kind{storage.Records}
	keyed := []storage.Kind{storage.Series, storage.Entities}
	all := slices.Concat(records, keyed)

	run("repeated append", records, testRepeatedAppend)
	run("concurrent append", records, testConcurrentAppend)
	run("terms", records, testTerms)

	run("update", keyed, testUpdate)
	run("identity", keyed, testIdentity)
	run("failed update", keyed, testFailedUpdate)
	run("concurrent update", keyed, testConcurrentUpdate)
	run("delete", keyed, testDelete)
	run("key prefix", keyed, testKeyPrefix)

	run("conditions", all, testConditions)
	run("paging", all, testPaging)
	run("large scan", all, testLargeScan)
	run("early stop", all, testEarlyStop)
	run("odd values", all, testOddValues)
	run("ownership", all, testOwnership)
	run("separate models", all, testSeparateModels)
	run("added columns", all, testAddedColumns)
	run("expire", all, testExpire)
	run("cancelled context", all, testCancelledContext)
	run("misuse", all, testMisuse)
	run("random", all, testRandom)
}

const (
	day = 24 * 60 * 60 * 1000
	// epoch is the midnight, UTC, around which the suite's rows lie.
	epoch = 20_000 * day
)

// Model returns the model that the suite uses for a kind. Its columns are service, id, latency and
// status, and the body of a record is its terms, written as key=value with spaces in between.
func Model(kind storage.Kind) *storage.Model {
	m := &storage.Model{Name: "test_" + kindName(kind), Kind: kind, Columns: []storage.Column{
		{Name: "service", Type: storage.Text},
		{Name: "id", Type: storage.Text, Unique: true},
		{Name: "latency", Type: storage.Int},
		{Name: "status", Type: storage.Int},
	}}
	if kind == storage.Records {
		m.ClusterBy = []string{"service"}
		m.Terms = func(body []byte, yield func(storage.Term)) {
			for pair := range strings.SplitSeq(string(body), " ") {
				if key, value, ok := strings.Cut(pair, "="); ok {
					yield(storage.Term{Key: strings.ToValidUTF8(key, "?"), Value: strings.ToValidUTF8(value, "?")})
				}
			}
		}
	}
	return m
}

// Row returns the nth of an endless series of distinct rows of Model, whose columns have many ties.
func Row(n int) storage.Row {
	return storage.Row{
		Time:   epoch + int64(n%50)*1000,
		Key:    fmt.Sprint("key-", n),
		Values: []storage.Value{{Text: fmt.Sprint("service-", n%3)}, {Text: fmt.Sprint("id-", n)}, {Int: int64(n % 7)}, {Int: int64(n % 2)}},
		Body:   fmt.Appendf(nil, "n=%d parity=%d", n, n%2),
	}
}

func kindName(kind storage.Kind) string {
	return map[storage.Kind]string{storage.Records: "records", storage.Series: "series", storage.Entities: "entities"}[kind]
}
