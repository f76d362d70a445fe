package embedded

import (
	"bytes"
	"math"
	"os"
	"testing"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/embedded/internal/recordfile"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

func openRecords(t *testing.T) (*Backend, *storage.Model, string) {
	t.Helper()
	path, m := t.TempDir(), storagetest.Model(storage.Records)
	b := open(t, path, m)
	t.Cleanup(func() { require.NoError(t, b.Close()) })
	return b, m, path
}

func TestFilesAreParquet(t *testing.T) {
	b, m, path := openRecords(t)
	appendRows(t, b, m, 0, 900)
	type plainRow struct {
		Time    int64  `parquet:"time,timestamp(millisecond)"`
		Key     string `parquet:"key"`
		Service string `parquet:"service"`
		Latency int64  `parquet:"latency"`
		Body    []byte `parquet:"body"`
	}
	rows, err := parquet.ReadFile[plainRow](recordFiles(t, path)[0])
	require.NoError(t, err)
	require.Len(t, rows, 900)
	for i, got := range rows {
		want := storagetest.Row(i/300 + i%300*3) // by service, then as appended
		require.Equal(t, plainRow{want.Time, want.Key, want.Values[0].Text, want.Values[2].Int, want.Body}, got)
	}
}

func TestQuietTrafficLeavesFewFiles(t *testing.T) {
	b, m, path := openRecords(t)
	for n := range 300 {
		appendRows(t, b, m, n, n+1)
	}
	settle(t, b, m)
	require.Less(t, len(recordFiles(t, path)), 3*mergeFanIn)
	require.Len(t, scan(t, b, m, storage.Query{}), 300)
}

func TestMergeKeepsTiesAndRunningScans(t *testing.T) {
	b, m, path := openRecords(t)
	b.records.stopMerger()
	for n := range mergeFanIn {
		appendRows(t, b, m, n*400, (n+1)*400)
	}
	q := storage.Query{Order: &storage.Order{Column: "status", Descending: true}}
	want := scan(t, b, m, q)

	var during []storage.Row
	for row, err := range b.Scan(t.Context(), m, q) {
		require.NoError(t, err)
		if during = append(during, row); len(during) == 1 {
			settle(t, b, m)
			require.Equal(t, want, scan(t, b, m, q))
			require.Len(t, recordFiles(t, path), mergeFanIn+1)
			require.NoError(t, b.Expire(t.Context(), m, math.MaxInt64))
		}
	}
	require.Equal(t, want, during)
	require.Empty(t, recordFiles(t, path))
}

func TestMergePolicy(t *testing.T) {
	due := func(count, weight int, days ...int64) int {
		var files []*file
		for i := range count {
			files = append(files, &file{Weight: weight, Summary: recordfile.Summary{Ranges: recordfile.Ranges{{days[i%len(days)] * partitionMillis}}}})
		}
		return len(dueFiles(files))
	}
	require.Zero(t, due(mergeFanIn-1, 1000, 1))
	require.Equal(t, mergeFanIn, due(100, 1000, 1))
	require.Zero(t, due(mergeFanIn, 1000, 1, 2), "days stay apart")
	require.Equal(t, 3, due(5, 6<<20, 1), "a merge is bounded")
}

func TestBigFilesAreBoundedAndNotRewritten(t *testing.T) {
	b, m, path := openRecords(t)
	row, records := storagetest.Row(0), make([]storage.Record, 40)
	row.Body = make([]byte, 1<<20)
	for i := range records {
		records[i] = storage.Record{Row: row, Seq: uint64(i + 1)}
	}
	require.NoError(t, b.Append(t.Context(), m, 1, records))
	settle(t, b, m)
	require.Len(t, recordFiles(t, path), 2)
	require.Len(t, scan(t, b, m, storage.Query{SkipBody: true}), len(records))
}

func TestDamagedFileGivesAnErrorThatNamesIt(t *testing.T) {
	b, m, path := openRecords(t)
	appendRows(t, b, m, 0, 900)
	name, index := recordFiles(t, path)[0], b.records.table(m.Name).files[0].Index
	good, err := os.ReadFile(name)
	require.NoError(t, err)
	flipped := bytes.Clone(good)
	flipped[100] ^= 1
	for _, bad := range [][]byte{flipped, good[:len(good)/3], append(bytes.Clone(good[:index]), make([]byte, len(good))...)} {
		require.NoError(t, os.WriteFile(name, bad, 0o600))
		for _, q := range []storage.Query{{}, {Key: "key-0"}} {
			_, err := storage.Collect(b.Scan(t.Context(), m, q))
			require.ErrorContains(t, err, name)
		}
	}
}

func TestOpenFilesAreBounded(t *testing.T) {
	b, m, _ := openRecords(t)
	b.records.stopMerger()
	b.records.handles.limit = 2
	for n := range 5 {
		appendRows(t, b, m, n, n+1)
	}
	require.Len(t, scan(t, b, m, storage.Query{}), 5)
	require.Len(t, b.records.handles.open, 2)
}
