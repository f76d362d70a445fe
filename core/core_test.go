package core_test

import (
	"io"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheStoreKeepsItsFirstZone(t *testing.T) {
	backend := memory.New()
	for _, zone := range []string{"Asia/Kolkata", "America/New_York"} {
		host := coretest.Host(t, coretest.Options{})
		var err error
		host.Zone, err = time.LoadLocation(zone)
		require.NoError(t, err)
		c, err := core.New(host, backend, vfs.NewMem())
		require.NoError(t, err)
		runner := module.NewRunner(module.Named{Name: "core", Provider: c})
		require.NoError(t, runner.Start(t.Context()))
		require.Equal(t, "Asia/Kolkata", c.Calendar.Zone.String())
		require.NoError(t, runner.Stop(t.Context()))
	}
}

func TestRetention(t *testing.T) {
	n := coretest.New(t, coretest.Options{Env: map[string]string{"SW_CORE_RECORD_DATA_TTL": "2", "SW_CORE_METRICS_DATA_TTL": "4"}})
	var tables []*stream.Table
	for name, retention := range map[string]stream.Retention{"records": stream.KeepAsRecords, "metrics": stream.KeepAsMetrics, "kept": stream.KeepForever} {
		table := &stream.Table{Model: &storage.Model{Name: name, Kind: storage.Entities}, Retention: retention}
		tables = append(tables, table)
		n.Streams.AddTable(table)
	}
	n.Run()
	id := storage.ID{Time: n.Clock.Now().UnixMilli(), Key: "row"}
	for _, table := range tables {
		require.NoError(t, n.Backend.Update(t.Context(), table.Model, []storage.ID{id}, func(int, *storage.Row) (*storage.Row, error) {
			return &storage.Row{Time: id.Time, Key: id.Key}, nil
		}))
	}
	leftAfter := func(days int, want ...string) {
		require.NoError(t, n.FakeClock.BlockUntilContext(t.Context(), 1))
		n.FakeClock.Advance(time.Duration(days) * 24 * time.Hour)
		require.EventuallyWithT(t, func(c *assert.CollectT) {
			var left []string
			for _, table := range tables {
				rows, err := n.Backend.Get(t.Context(), table.Model, []storage.ID{id})
				require.NoError(c, err)
				if rows[0] != nil {
					left = append(left, table.Name)
				}
			}
			require.ElementsMatch(c, want, left)
		}, time.Minute, time.Millisecond)
	}
	leftAfter(4, "metrics", "kept")
	leftAfter(1, "kept")
}

func TestRulesOfTheFolderAreBoundAndWrittenOut(t *testing.T) {
	t.Chdir(t.TempDir())
	n := coretest.New(t, coretest.Options{
		Env:   map[string]string{"SW_OAL_ENGINE_DEBUG": "Y"},
		Files: map[string]string{"oal/mine.oal": `checkouts = from(Endpoint.*).filter(name like "%checkout%").count();`},
	})
	n.Run()
	_, known := n.Metrics.Lookup("checkouts")
	require.True(t, known)
	code, err := os.ReadFile("oal-rt/dispatchers.go")
	require.NoError(t, err)
	require.Contains(t, string(code), "checkouts")
}

func TestBadSettingsNameTheirPlace(t *testing.T) {
	for want, options := range map[string]coretest.Options{
		`application.yml:3: .*downsampling.*"Week"`: {Files: map[string]string{"application.yml": "core:\n  default:\n    downsampling: [Week]\n"}},
		`SW_CORE_RECORD_DATA_TTL.*must be from 1`:   {Env: map[string]string{"SW_CORE_RECORD_DATA_TTL": "0"}},
		`mine.oal:2:\d+: `:                          {Files: map[string]string{"mine.oal": "\nx = from(Service.nothing).sum();"}},
	} {
		_, err := core.New(coretest.Host(t, options), memory.New(), vfs.NewMem())
		require.Error(t, err)
		require.Regexp(t, want, err.Error())
	}
}

func TestHealthAndSelfMetrics(t *testing.T) {
	n := coretest.New(t, coretest.Options{Env: map[string]string{"SW_CORE_REST_CONTEXT_PATH": "/apm"}})
	n.Run()
	for path, want := range map[string]string{"/apm/healthcheck": "ok", "/apm/metrics": "windhover_journal_backlog_bytes 0"} {
		reply, err := http.Get("http://" + n.Servers.HTTPAddr() + path)
		require.NoError(t, err)
		body, err := io.ReadAll(reply.Body)
		require.NoError(t, err)
		require.NoError(t, reply.Body.Close())
		require.Equal(t, http.StatusOK, reply.StatusCode)
		require.Contains(t, string(body), want)
	}
}
