package archive_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/archive"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/query/admin"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

func TestRoundTrip(t *testing.T) {
	onEachBackend(t, func(t *testing.T, open func() storage.Backend) {
		source, target := newNode(t, open(), time.UTC), newNode(t, open(), time.UTC)
		source.call(1, 45)
		dir := source.export()
		target.mustImport(dir)
		target.requireCalls(45)
		require.Equal(t, source.rows(), target.rows())

		require.Zero(t, target.mustImport(dir).Changed)
		source.call(1, 5)
		require.Zero(t, source.mustImport(dir).Changed, "into the store that it came from")
		source.requireCalls(50)

		target.mustImport(source.export())
		target.mustImport(dir)
		require.Equal(t, source.rows(), target.rows(), "after a newer archive, and then the older again")
	})
}

func TestImportAddsToLiveDataOnce(t *testing.T) {
	onEachBackend(t, func(t *testing.T, open func() storage.Backend) {
		source, target := newNode(t, open(), time.UTC), newNode(t, open(), time.UTC)
		source.call(1, 40)
		target.call(2, 7)
		dir := source.export()
		target.mustImport(dir)
		target.requireCalls(47)
		target.call(3, 3)
		target.mustImport(dir)
		target.requireCalls(50)

		source.call(4, 1)
		target.requireRefusal(source.export(), "cannot be added up exactly")
	})
}

func TestImportRefusesAStoreThatGotTheSourcesLastSeal(t *testing.T) {
	source, target := newNode(t, memory.New(), time.UTC), newNode(t, memory.New(), time.UTC)
	source.call(1, 3)
	dir := source.export()
	for _, table := range source.Metrics.Tables() {
		for row, err := range source.Backend.Scan(t.Context(), table.Model, storage.Query{}) {
			require.NoError(t, err)
			require.NoError(t, target.Backend.Update(t.Context(), table.Model, []storage.ID{{Time: row.Time, Key: row.Key}},
				func(int, *storage.Row) (*storage.Row, error) { return &row, nil }))
		}
	}
	target.requireRefusal(dir, "not stopped cleanly")
}

func TestResumeAfterEveryPiece(t *testing.T) {
	onEachBackend(t, func(t *testing.T, open func() storage.Backend) {
		source, target := newNode(t, open(), time.UTC), newNode(t, open(), time.UTC)
		source.call(1, 45)
		target.call(2, 5)
		whole, err := archive.ReadManifest(source.export())
		require.NoError(t, err)
		require.Greater(t, len(whole.Files), 8)
		rows, _ := whole.Totals()

		var dir string
		for left := range len(whole.Files) {
			dir = t.TempDir()
			_, err := archive.Export(t.Context(), &dying{source.Store, left}, dir, streamtest.Now(), quiet)
			require.ErrorIs(t, err, errKilled)
			target.requireRefusal(dir, "incomplete")
			_, err = archive.Export(t.Context(), target.Store, dir, streamtest.Now(), quiet)
			require.ErrorContains(t, err, "another store")
			resumed, err := archive.Export(t.Context(), source.Store, dir, streamtest.Now(), quiet)
			require.NoError(t, err)
			resumedRows, _ := resumed.Totals()
			require.Equal(t, rows, resumedRows)
		}
		for left := range len(whole.Files) {
			_, err := archive.Import(t.Context(), &dying{target.Store, left}, dir, quiet)
			require.ErrorIs(t, err, errKilled)
		}
		target.mustImport(dir)
		target.requireCalls(50)
	})
}

func TestDamageIsFoundBeforeAnyWrite(t *testing.T) {
	source, target := newNode(t, memory.New(), time.UTC), newNode(t, memory.New(), time.UTC)
	source.call(1, 5)
	dir := source.export()
	m, err := archive.ReadManifest(dir)
	require.NoError(t, err)
	last := m.Files[len(m.Files)-1].Name
	replace := func(old, with string) func([]byte) []byte {
		return func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(with), 1) }
	}
	halve := func(b []byte) []byte { return b[:len(b)/2] }
	for _, c := range []struct {
		file, cause string
		damage      func([]byte) []byte
	}{
		{last, last + " does not match", halve},
		{"manifest.json", "damaged", halve},
		{"manifest.json", "manifest.json does not match", replace(`"rows": `, `"rows": 1`)},
		{"manifest.json", "format version 2", replace(`"version": 1`, `"version": 2`)},
	} {
		path := filepath.Join(dir, c.file)
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, c.damage(content), 0o600))
		target.requireRefusal(dir, c.cause)
		require.NoError(t, os.WriteFile(path, content, 0o600))
	}
	require.NoError(t, os.Remove(filepath.Join(dir, last)))
	target.requireRefusal(dir, last+" is missing")
}

// refusing drops records as a database does that cannot take them.
type refusing struct {
	storage.Backend
	drops *drop.Counter
}

func (r *refusing) Append(context.Context, *storage.Model, uint64, []storage.Record) error {
	r.drops.Count(drop.Cause{Stage: "storage", Reason: "refused"}, "")
	return nil
}

func TestImportFailsWhenTheDatabaseRefusesRows(t *testing.T) {
	backend := &refusing{Backend: memory.New()}
	source, target := newNode(t, memory.New(), time.UTC), newNode(t, backend, time.UTC)
	backend.drops = target.Drops
	source.call(1, 1)
	_, err := archive.Import(t.Context(), target.Store, source.export(), quiet)
	require.ErrorContains(t, err, "the database refused 1 rows")
}

func TestZonesMustCutAlike(t *testing.T) {
	in := func(name string) *node {
		zone, err := time.LoadLocation(name)
		require.NoError(t, err)
		return newNode(t, memory.New(), zone)
	}
	source := in("UTC")
	source.call(1, 5)
	dir := source.export()
	in("Europe/London").requireRefusal(dir, "TZ=UTC")
	target := in("Etc/UTC")
	target.mustImport(dir)
	target.requireCalls(5)
}

func TestExportNeedsTheAdminCredential(t *testing.T) {
	stranger := admin.Client{URL: "http://" + newNode(t, memory.New(), time.UTC).Servers.HTTPAddr()}
	_, describeErr := stranger.Describe(t.Context())
	_, loadErr := stranger.Load(t.Context(), nil)
	errs := []error{describeErr, loadErr, stranger.Check(t.Context(), nil, false)}
	for _, err := range stranger.Pieces(t.Context(), "installation", 0) {
		errs = append(errs, err)
	}
	require.Len(t, errs, 4)
	for _, err := range errs {
		require.ErrorContains(t, err, "admin credential")
	}
}
