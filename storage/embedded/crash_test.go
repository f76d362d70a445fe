package embedded

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/storagetest"
)

const (
	victimPath  = "EMBEDDED_TEST_VICTIM"
	victimBatch = 20
)

// writeUntilKilled appends batch after batch, counts each in a row, and prints its number.
func writeUntilKilled(t *testing.T, path string) {
	t.Helper()
	records, counter := storagetest.Model(storage.Records), &storage.Model{Name: "counter", Kind: storage.Entities}
	b := open(t, path, records, counter)
	for batch := 1; batch < 10_000; batch++ {
		appendRows(t, b, records, (batch-1)*victimBatch, batch*victimBatch)
		require.NoError(t, b.Update(t.Context(), counter, []storage.ID{{}}, func(int, *storage.Row) (*storage.Row, error) {
			return &storage.Row{Time: int64(batch)}, nil
		}))
		fmt.Println(batch)
	}
}

func TestKilledProcessLosesAndRepeatsNothing(t *testing.T) {
	if path := os.Getenv(victimPath); path != "" {
		writeUntilKilled(t, path)
		return
	}
	path := t.TempDir()
	records, counter := storagetest.Model(storage.Records), &storage.Model{Name: "counter", Kind: storage.Entities}
	for round := range 5 {
		victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), victimPath+"="+path)
		out, err := victim.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, victim.Start())
		acknowledged := 0
		for lines := bufio.NewScanner(out); lines.Scan(); {
			acknowledged, err = strconv.Atoi(lines.Text())
			require.NoError(t, err)
			if acknowledged == 16*(round+1) { // about when a merge starts
				require.ErrorContains(t, openError(path), "in use by another process")
				time.Sleep(time.Duration(round) * 500 * time.Microsecond)
				require.NoError(t, victim.Process.Kill())
			}
		}
		require.Error(t, victim.Wait())

		b := open(t, path)
		require.Len(t, recordFiles(t, path), len(b.records.table(records.Name).files))
		require.NoError(t, b.Ensure(t.Context(), records, counter))
		require.GreaterOrEqual(t, scan(t, b, counter, storage.Query{})[0].Time, int64(acknowledged))
		rows, keys := scan(t, b, records, storage.Query{}), map[string]bool{}
		require.GreaterOrEqual(t, len(rows), acknowledged*victimBatch)
		for _, row := range rows {
			keys[row.Key] = true
		}
		for n := range rows {
			require.True(t, keys[storagetest.Row(n).Key], "row %d is missing or another is doubled", n)
		}
		require.NoError(t, b.Close())
	}
}
