// Package journal makes intake durable: a message is acknowledged once it is here.
//
// Writers add entries to a pending block, which one goroutine commits with a single
// sync. A commit that fails is tried again in place, so what is durable is always a
// prefix of what was appended. One reader follows the commits, and a seal moves the
// point from which it starts after a restart. docs/formats/journal.md has the layout.
package journal

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"sync"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/jonboulle/clockwork"
)

// Options says where a journal lives and how large it may grow.
type Options struct {
	FS   vfs.FS
	Path string
	// MaxSize is the number of unsealed bytes at which writers start to wait.
	MaxSize int64
	Clock   clockwork.Clock
	Log     *slog.Logger
}

// ErrClosed is returned to writers of a journal that is not open.
var ErrClosed = errors.New("the journal is closed")

// Journal is a node's log of messages. Writers may be concurrent; Read and Seal have one caller each.
type Journal struct {
	options Options
	origin  uint64
	lock    io.Closer

	// wake tells the committer of pending entries, and committed tells the reader of a commit.
	wake, committed chan struct{}
	stop            context.CancelFunc
	stopped         chan struct{}

	mu      sync.Mutex
	open    bool
	pending *commit
	// progress is closed and replaced whenever a waiting writer may have room.
	progress chan struct{}
	files    []fileInfo
	sealed   Position
	failure  error

	reading openFile
}

// New returns a journal that refuses writers until it is opened.
func New(options Options) *Journal {
	options.Path = filepath.Clean(options.Path)
	return &Journal{
		options: options, origin: rand.Uint64(), pending: newCommit(nil),
		wake: make(chan struct{}, 1), committed: make(chan struct{}, 1), progress: make(chan struct{}),
	}
}

// Origin is the random ID of this run of the server.
func (j *Journal) Origin() uint64 { return j.origin }

// Open locks the journal and returns its last seal, which is zero for a new journal.
func (j *Journal) Open() (Seal, error) {
	fs, path := j.options.FS, j.options.Path
	if err := j.makeDir(path); err != nil {
		return Seal{}, fmt.Errorf("create the journal: %w", err)
	}
	lock, err := fs.Lock(fs.PathJoin(path, "journal.lock"))
	if err != nil {
		return Seal{}, fmt.Errorf("lock the journal in %s, which another process may be using (each node needs its own SW_CORE_JOURNAL_PATH): %w", path, err)
	}
	seal, file, err := j.recover()
	if err != nil {
		return Seal{}, errors.Join(fmt.Errorf("open the journal in %s: %w", path, err), lock.Close())
	}
	ctx, stop := context.WithCancel(context.Background())
	j.lock, j.stop, j.stopped = lock, stop, make(chan struct{})
	j.mu.Lock()
	j.open = true
	j.mu.Unlock()
	go j.commitLoop(ctx, file)
	return seal, nil
}

// recover finds what earlier runs left, and starts a file of this run's own.
func (j *Journal) recover() (Seal, openFile, error) {
	seal, err := j.readSeal()
	if err != nil {
		return Seal{}, openFile{}, err
	}
	if j.files, err = j.listFiles(); err != nil {
		return Seal{}, openFile{}, err
	}
	j.sealed = seal.End
	last := seal.End.File
	if len(j.files) > 0 {
		last = max(last, j.files[len(j.files)-1].number)
	}
	file, err := j.createFile(last + 1)
	return seal, file, err
}

// End is the position after the last durable block.
func (j *Journal) End() Position {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.files[len(j.files)-1].end()
}

// Backlog is the number of durable bytes that no seal covers yet.
func (j *Journal) Backlog() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.backlog()
}

func (j *Journal) backlog() (size int64) {
	for _, f := range j.files {
		switch {
		case f.number > j.sealed.File:
			size += f.size - fileHeaderSize
		case f.number == j.sealed.File:
			size += max(f.size-j.sealed.Offset, 0)
		}
	}
	return size
}

// Failure is why writers are held up by the disk, or nil if they are not.
func (j *Journal) Failure() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.failure
}

// CloseIntake commits what is pending and refuses further entries. Reading and sealing go on.
func (j *Journal) CloseIntake() {
	if j.stop == nil {
		return
	}
	j.mu.Lock()
	j.open = false
	j.announceProgress()
	j.mu.Unlock()
	j.stop()
	<-j.stopped
}

// Close ends intake, deletes the files that are wholly sealed, and unlocks the journal.
func (j *Journal) Close() error {
	if j.lock == nil {
		return nil
	}
	j.CloseIntake()
	err := errors.Join(j.reading.close(), j.removeSealedFiles(0), j.lock.Close())
	j.lock = nil
	return err
}

func (j *Journal) announceProgress() {
	close(j.progress)
	j.progress = make(chan struct{})
}

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}
