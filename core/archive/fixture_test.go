package archive_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/archive"
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/query/admin"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded"
	"github.com/windhover-apm/windhover/storage/memory"
)

const secret = "hunter2-for-admins"

// node is a server whose calls each make a record and a sample. Tests reach its store over HTTP.
type node struct {
	archive.Store
	*core.Core
	t     *testing.T
	calls *storage.Model
}

func onEachBackend(t *testing.T, test func(t *testing.T, open func() storage.Backend)) {
	t.Run("memory", func(t *testing.T) { test(t, func() storage.Backend { return memory.New() }) })
	t.Run("embedded", func(t *testing.T) {
		test(t, func() storage.Backend {
			backend, err := embedded.Open(embedded.Config{Path: t.TempDir()}, slog.New(slog.DiscardHandler))
			require.NoError(t, err)
			t.Cleanup(func() { require.NoError(t, backend.Close()) })
			return backend
		})
	})
}

var count = agg.Metric{Name: "test_calls", Scope: entity.ScopeService, Function: agg.FuncCount}

func serviceOf(name string) entity.Entity {
	return entity.Entity{Scope: entity.ScopeService, Service: entity.Service{Name: name}}
}

func newNode(t *testing.T, backend storage.Backend, zone *time.Location) *node {
	host := coretest.Host(t, coretest.Options{Env: map[string]string{"SW_CORE_ADMIN_CREDENTIAL": secret}})
	host.Zone = zone
	c, err := core.New(host, backend, vfs.NewMem())
	require.NoError(t, err)
	n := &node{Core: c, t: t, calls: &storage.Model{Name: "call", Kind: storage.Records, Columns: []storage.Column{{Name: "service", Type: storage.Text}}}}
	records, counts := c.Streams.AddRecords(n.calls), c.Metrics.NewTable([]agg.Metric{count})
	c.Streams.Handle(format, func(e *journal.Entry) {
		var service string
		var at int64
		_, _ = fmt.Sscan(string(e.Payload), &service, &at)
		records.Add(at, "trace", e.Payload, storage.Value{Text: service})
		row := counts.Row(serviceOf(service), at)
		if row.States[0] == nil {
			row.States[0] = count.Function.New()
		}
		row.States[0].(*agg.Count).Add()
	})
	provider := admin.New(c)
	provider.Store.PieceSize = 600
	runner := module.NewRunner(module.Named{Name: "core", Provider: c}, module.Named{Name: "admin", Provider: provider})
	require.NoError(t, runner.Start(t.Context()))
	t.Cleanup(func() { require.NoError(t, runner.Stop(context.Background())) })
	n.Store = admin.Client{URL: "http://" + c.Servers.HTTPAddr(), Credential: secret}
	return n
}

// call reports calls to ten services over the last three minutes. Those past the thirtieth repeat earlier ones exactly.
// Calls of different rounds differ.
func (n *node) call(round, calls int) {
	var receipt journal.Receipt
	for i := range calls {
		var err error
		at := streamtest.Now().Add(-time.Duration(i%3) * time.Minute).UnixMilli()
		receipt, err = n.Journal.Append(n.t.Context(), journal.Entry{Format: format, Payload: fmt.Appendf(nil, "s%d %d %d", i%10, at, round)})
		require.NoError(n.t, err)
	}
	require.NoError(n.t, receipt.Wait(n.t.Context()))
}

// requireCalls checks the number of records, and the sum of the counts at every step.
func (n *node) requireCalls(want int) {
	n.t.Helper()
	require.Len(n.t, n.rows()["call"], want)
	for step := calendar.Minute; step <= calendar.Day; step++ {
		now, total := streamtest.Now().UnixMilli(), 0
		for i := range 10 {
			r := calendar.Range{Calendar: *n.Calendar, Step: step, From: n.Calendar.Floor(step, now-5*60_000), To: now + 1}
			results, err := n.Metrics.Series(n.t.Context(), count, serviceOf(fmt.Sprint("s", i)), r)
			require.NoError(n.t, err)
			for _, result := range results {
				if result != nil {
					total += int(result.Value)
				}
			}
		}
		require.Equal(n.t, want, total, "step %v", step)
	}
}

// rows lists all that the store holds but for its lineage.
func (n *node) rows() map[string][]string {
	require.NoError(n.t, n.Flush(n.t.Context()))
	tables := map[string][]string{}
	for _, table := range slices.DeleteFunc(n.Streams.Tables(), func(t *stream.Table) bool { return t.Name == "lineage" }) {
		for row, err := range n.Backend.Scan(n.t.Context(), table.Model, storage.Query{}) {
			require.NoError(n.t, err)
			tables[table.Name] = append(tables[table.Name], fmt.Sprint(row))
		}
		slices.Sort(tables[table.Name])
	}
	return tables
}

func quiet(string, int64, int64, int64) {}

func (n *node) export() string {
	dir := n.t.TempDir()
	_, err := archive.Export(n.t.Context(), n.Store, dir, streamtest.Now(), quiet)
	require.NoError(n.t, err)
	return dir
}

func (n *node) mustImport(dir string) archive.Outcome {
	outcome, err := archive.Import(n.t.Context(), n.Store, dir, quiet)
	require.NoError(n.t, err)
	return outcome
}

// requireRefusal checks that an import fails and changes nothing.
func (n *node) requireRefusal(dir, cause string) {
	n.t.Helper()
	before := n.rows()
	_, err := archive.Import(n.t.Context(), n.Store, dir, quiet)
	require.ErrorContains(n.t, err, cause)
	require.Equal(n.t, before, n.rows())
}

var errKilled = errors.New("killed")

// dying is a store that fails after some pieces. The piece that it fails to load is loaded all the same.
type dying struct {
	archive.Store
	left int
}

func (d *dying) Pieces(ctx context.Context, table string, from int64) iter.Seq2[archive.Piece, error] {
	return func(yield func(archive.Piece, error) bool) {
		for piece, err := range d.Store.Pieces(ctx, table, from) {
			if d.left -= min(piece.Rows, 1); d.left < 0 {
				err = errKilled
			}
			if !yield(piece, err) {
				return
			}
		}
	}
}

func (d *dying) Load(ctx context.Context, data []byte) (int, error) {
	changed, err := d.Store.Load(ctx, data)
	if d.left--; d.left < 0 {
		return 0, errKilled
	}
	return changed, err
}

const format = journal.Format(1)
