package journal

import (
	"context"
	"errors"
	"time"
)

const (
	// commitInterval is the least time between two syncs, unless a block fills up first.
	commitInterval = 10 * time.Millisecond
	// blockSize is the size of the pending block at which writers wait for its commit.
	blockSize = 2 << 20
	// fileSize is the size after which a new file is begun, so that sealed blocks can be deleted.
	fileSize      = 32 << 20
	retryInterval = time.Second
)

// commit is a block on its way to disk.
type commit struct {
	block []byte
	// full is closed when the block takes no more entries, and done when err is set.
	full, done chan struct{}
	err        error
}

func newCommit(buffer []byte) *commit {
	if cap(buffer) > 2*blockSize {
		buffer = nil // a huge message should not pin its size for ever
	}
	return &commit{block: buffer[:0], full: make(chan struct{}), done: make(chan struct{})}
}

// Receipt stands for an appended entry and all that were appended before it. The zero Receipt stands for none.
type Receipt struct{ commit *commit }

// Wait returns nil once the entries are durable, and may be acknowledged.
func (r Receipt) Wait(ctx context.Context) error {
	if r.commit == nil {
		return nil
	}
	select {
	case <-r.commit.done:
		return r.commit.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Append copies an entry into the next commit, which happens whether or not anyone waits for it.
// It blocks while the disk is behind or the journal is full: agents never resend, so they are slowed, not refused.
func (j *Journal) Append(ctx context.Context, e Entry) (Receipt, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for j.open && !j.hasRoom() {
		progress := j.progress
		j.mu.Unlock()
		select {
		case <-progress:
		case <-ctx.Done():
		}
		j.mu.Lock()
		if ctx.Err() != nil {
			return Receipt{}, ctx.Err()
		}
	}
	if !j.open {
		return Receipt{}, ErrClosed
	}
	c := j.pending
	if len(c.block) == 0 {
		c.block = beginBlock(c.block, j.options.Clock.Now().UnixMilli())
		signal(j.wake)
	}
	if c.block = appendEntry(c.block, e); len(c.block) >= blockSize {
		close(c.full)
	}
	return Receipt{c}, nil
}

func (j *Journal) hasRoom() bool {
	if len(j.pending.block) == 0 {
		return j.backlog() < j.options.MaxSize
	}
	return len(j.pending.block) < blockSize
}

// commitLoop keeps real time, not the journal's clock: it paces the disk, and no result depends on it.
func (j *Journal) commitLoop(ctx context.Context, file openFile) {
	defer close(j.stopped)
	var spare []byte
	var failure error
	pause := time.NewTimer(0)
	defer pause.Stop()
	for last := false; !last; {
		select {
		case <-j.wake:
			select {
			case <-pause.C:
			case <-j.pending.full:
			}
		case <-ctx.Done():
			last = true
		}
		pause.Reset(commitInterval)

		j.mu.Lock()
		c := j.pending
		j.pending = newCommit(spare)
		j.announceProgress()
		j.mu.Unlock()

		// A later block must not follow one that was given up, since its receipt stands for both.
		if failure == nil && len(c.block) > 0 {
			failure = j.writeUntilDone(ctx, &file, c.block)
		}
		spare, c.block, c.err = c.block, nil, failure
		close(c.done)
	}
	if err := file.close(); err != nil {
		j.options.Log.Error("cannot close the journal's file", "error", err)
	}
}

func (j *Journal) writeUntilDone(ctx context.Context, file *openFile, block []byte) error {
	finishFrame(block)
	for {
		err := j.write(file, block)
		j.mu.Lock()
		j.failure = err
		j.mu.Unlock()
		if err == nil {
			return nil
		}
		j.options.Log.Error("cannot write the journal; agents wait until it works again", "error", err.Error())
		select {
		case <-time.After(retryInterval):
		case <-ctx.Done():
			return errors.Join(ErrClosed, err)
		}
	}
}

func (j *Journal) write(file *openFile, block []byte) error {
	end := j.End()
	if end.Offset >= fileSize {
		next, err := j.createFile(end.File + 1)
		if err != nil {
			return err
		}
		full := *file
		*file, end = next, j.End()
		if err := full.close(); err != nil {
			return err
		}
	}
	if _, err := file.WriteAt(block, end.Offset); err != nil {
		return err
	}
	if err := file.SyncData(); err != nil {
		return err
	}
	j.mu.Lock()
	j.files[len(j.files)-1].size += int64(len(block))
	j.mu.Unlock()
	signal(j.committed)
	return nil
}
