//go:build unix

package embedded

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
)

var benchmarkRecords = flag.Int("records", 200_000, "records that BenchmarkSearch searches")

const fullBatch = 18_000

// cpuOf returns the CPU time that the whole process spent while do ran.
func cpuOf(b *testing.B, do func()) time.Duration {
	b.Helper()
	var before, after syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	do()
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
}

func BenchmarkAppend(b *testing.B) {
	for _, size := range []int{fullBatch, 6000, 8} {
		b.Run(fmt.Sprint("batch=", size), func(b *testing.B) {
			path, m, records := b.TempDir(), segmentModel(), newWorkload().batch(size)
			backend, batches := open(b, path, m), 0
			cpu := cpuOf(b, func() {
				for ; b.Loop(); batches++ {
					require.NoError(b, backend.Append(b.Context(), m, uint64(batches), records))
				}
				settle(b, backend, m)
			})
			require.NoError(b, backend.Close())
			b.ReportMetric(float64(cpu)/float64(batches*size), "cpu-ns/record")
			if size == fullBatch { // merging copies of one batch would flatter the others
				b.ReportMetric(float64(diskBytes(b, path))/float64(batches*size), "disk-B/record")
			}
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	m, w := segmentModel(), newWorkload()
	path := b.TempDir()
	backend := open(b, path, m)
	var traces []string
	for w.seq < uint64(*benchmarkRecords) {
		records := w.batch(fullBatch)
		traces = append(traces, records[w.rng.IntN(fullBatch)].Key)
		require.NoError(b, backend.Append(b.Context(), m, 1, records))
	}
	top := func(column string, terms []storage.Term, where ...storage.Predicate) storage.Query {
		return storage.Query{Where: where, Terms: terms, Order: &storage.Order{Column: column, Descending: true}, Limit: 20, SkipBody: true}
	}
	service := func(i int) storage.Predicate { return storage.TextIs("service", serviceName(i)) }
	for _, kind := range []struct {
		name  string
		query func(i int) storage.Query
	}{
		{"key", func(i int) storage.Query { return storage.Query{Key: traces[i%len(traces)]} }},
		{"slowest", func(i int) storage.Query { return top("latency", nil, service(i)) }},
		{"errors", func(i int) storage.Query {
			return top("", []storage.Term{{Key: "http.status_code", Value: "500"}}, service(i), storage.IntIs("error", storage.Equal, 1))
		}},
		{"rare", func(i int) storage.Query {
			return top("", []storage.Term{{Key: "order.id", Value: strconv.Itoa(1 + i*7919%*benchmarkRecords)}})
		}},
		{"newest", func(int) storage.Query { return top("", nil) }},
	} {
		b.Run(kind.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				require.NotEmpty(b, scan(b, backend, m, kind.query(i)))
			}
		})
	}
	require.NoError(b, backend.Close())
	b.Run("reopen", func(b *testing.B) {
		for b.Loop() {
			require.NoError(b, open(b, path, m).Close())
		}
	})
}

// BenchmarkUpdate rewrites the same metric rows, and moves on to a new minute every 30 rounds.
func BenchmarkUpdate(b *testing.B) {
	m := &storage.Model{Name: "metric", Kind: storage.Series, Columns: []storage.Column{{Name: "service", Type: storage.Text}, {Name: "name", Type: storage.Text}}}
	backend, rng := open(b, b.TempDir(), m), rand.New(rand.NewPCG(1, 2))
	ids := make([]storage.ID, 50_000)
	for i, n := range rng.Perm(len(ids)) {
		ids[i].Key = fmt.Sprintf("%s/api/v1/resource-%d/{id}/history", serviceName(n), n)
	}
	names := strings.Repeat("endpoint_resp_time endpoint_percentile endpoint_cpm ", 6)
	row, rounds := storage.Row{Values: make([]storage.Value, 2)}, 0
	var change storage.Change = func(i int, _ *storage.Row) (*storage.Row, error) {
		row.Values[0].Text, row.Values[1].Text, _ = strings.Cut(ids[i].Key, "/")
		row.Body = append(row.Body[:0], names...)
		for range 30 {
			row.Body = binary.AppendUvarint(row.Body, rng.Uint64N(160))
		}
		return &row, nil
	}
	cpu := cpuOf(b, func() {
		for ; b.Loop(); rounds++ {
			for i := range ids {
				ids[i].Time = workloadStart + int64(rounds/30)*60_000
			}
			require.NoError(b, backend.Update(b.Context(), m, ids, change))
		}
	})
	b.ReportMetric(float64(cpu)/float64(rounds*len(ids)), "cpu-ns/row")
	require.NoError(b, backend.Close())
}
