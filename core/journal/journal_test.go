package journal

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func unopened(fs vfs.FS, path string) *Journal {
	return New(Options{FS: fs, Path: path, MaxSize: 1 << 30, Clock: clockwork.NewFakeClockAt(time.UnixMilli(1234)), Log: slog.New(slog.DiscardHandler)})
}

func open(t *testing.T, fs vfs.FS, path string) (*Journal, Seal) {
	j := unopened(fs, path)
	seal, err := j.Open()
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, j.Close()) })
	return j, seal
}

// write makes a block of each payload.
func write(t *testing.T, j *Journal, payloads ...string) {
	for _, payload := range payloads {
		receipt, err := j.Append(t.Context(), Entry{Format: Segment, Sender: "agent", Context: []byte("shop"), Payload: []byte(payload)})
		require.NoError(t, err)
		require.NoError(t, receipt.Wait(t.Context()))
	}
}

func read(t *testing.T, j *Journal, from Position) (payloads []string) {
	for {
		block, ok, err := j.Read(from)
		require.NoError(t, err)
		if !ok {
			return payloads
		}
		for e := range block.Entries() {
			require.Equal(t, Entry{Segment, "agent", []byte("shop"), e.Payload, 1234, e.Seq}, *e)
			payloads = append(payloads, string(e.Payload))
		}
		from = block.End
	}
}

func TestAcknowledgedEntriesSurviveLossOfPower(t *testing.T) {
	fs := vfs.NewCrashableMem()
	j, _ := open(t, fs, "data/journal")
	write(t, j, "a")
	require.NoError(t, j.Seal(Seal{End: j.End(), Content: []byte("deltas of a")}))
	write(t, j, "b", "c")

	again, seal := open(t, fs.CrashClone(vfs.CrashCloneCfg{}), "data/journal")
	write(t, again, "d")
	require.Equal(t, "deltas of a", string(seal.Content))
	require.Equal(t, []string{"b", "c", "d"}, read(t, again, seal.End))

	block, _, err := again.Read(seal.End)
	require.NoError(t, err)
	require.Equal(t, j.Origin(), block.Origin, "a block keeps the origin that wrote it")
}

func TestDamageCostsOnlyTheBlockItHits(t *testing.T) {
	dir := t.TempDir()
	j, _ := open(t, vfs.Default, dir)
	write(t, j, "first", "flipped", "third", "torn")
	require.NoError(t, j.Close())
	content, err := os.ReadFile(j.logPath(1))
	require.NoError(t, err)
	damaged := strings.Replace(string(content), "flipped", "flopped", 1)
	require.NoError(t, os.WriteFile(j.logPath(1), []byte(damaged[:len(damaged)-2]), 0o600))

	again, seal := open(t, vfs.Default, dir)
	write(t, again, "later")
	require.Equal(t, []string{"first", "third", "later"}, read(t, again, seal.End))
}

func TestSealingFreesTheDisk(t *testing.T) {
	dir := t.TempDir()
	files := func() int {
		names, err := filepath.Glob(filepath.Join(dir, "*.log"))
		require.NoError(t, err)
		return len(names)
	}
	j, _ := open(t, vfs.Default, dir)
	write(t, j, strings.Repeat("x", fileSize), "y")
	require.Equal(t, 2, files())
	require.Greater(t, j.Backlog(), int64(fileSize))

	require.NoError(t, j.Seal(Seal{End: j.End()}))
	require.Equal(t, 1, files())
	require.Zero(t, j.Backlog())
	require.NoError(t, j.Close())
	require.Zero(t, files())

	again, seal := open(t, vfs.Default, dir)
	write(t, again, "z")
	require.Equal(t, []string{"z"}, read(t, again, seal.End))
}

func TestAFullJournalHoldsWritersUntilASeal(t *testing.T) {
	j, _ := open(t, vfs.NewMem(), "journal")
	j.options.MaxSize = 10
	write(t, j, "more than ten bytes")

	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := j.Append(ctx, Entry{})
	require.ErrorIs(t, err, context.DeadlineExceeded)

	end, sealed := j.End(), make(chan error)
	go func() { sealed <- j.Seal(Seal{End: end}) }()
	write(t, j, "next")
	require.NoError(t, <-sealed)
}

func TestAFailedWriteIsNotAcknowledged(t *testing.T) {
	var failures atomic.Int32
	fs := errorfs.Wrap(vfs.NewMem(), errorfs.InjectorFunc(func(op errorfs.Op) error {
		if op.Kind == errorfs.OpFileWriteAt && failures.Add(-1) >= 0 {
			return errorfs.ErrInjected
		}
		return nil
	}))
	j, _ := open(t, fs, "journal")
	failures.Store(1)
	write(t, j, "retried")
	require.Equal(t, []string{"retried"}, read(t, j, Position{}))

	failures.Store(100)
	receipt, err := j.Append(t.Context(), Entry{})
	require.NoError(t, err)
	j.CloseIntake()
	require.ErrorIs(t, receipt.Wait(t.Context()), errorfs.ErrInjected)
	require.ErrorIs(t, j.Failure(), errorfs.ErrInjected)
	_, err = j.Append(t.Context(), Entry{})
	require.ErrorIs(t, err, ErrClosed)
}

func TestOpenRefuses(t *testing.T) {
	dir := t.TempDir()
	j, _ := open(t, vfs.Default, dir)
	_, err := unopened(vfs.Default, dir).Open()
	require.ErrorContains(t, err, "another process may be using")
	require.NoError(t, j.Close())

	require.NoError(t, os.WriteFile(j.logPath(7), []byte("WHJ\x02 a later release"), 0o600))
	_, err = unopened(vfs.Default, dir).Open()
	require.ErrorContains(t, err, "its format version is 2")
}
