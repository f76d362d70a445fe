package journal

import (
	"errors"
	"fmt"
)

// Committed signals, to one receiver, that Read may have something new.
func (j *Journal) Committed() <-chan struct{} { return j.committed }

// Read returns the first durable block at or after the position, or false if there is none yet.
func (j *Journal) Read(from Position) (Block, bool, error) {
	file, ok := j.fileAfter(from)
	if !ok {
		return Block{}, false, nil
	}
	if from.File != file.number {
		from = Position{file.number, fileHeaderSize}
	}
	if j.reading.number != file.number {
		if err := j.reading.close(); err != nil {
			return Block{}, false, err
		}
		opened, err := j.options.FS.Open(j.logPath(file.number))
		if err != nil {
			return Block{}, false, err
		}
		j.reading = openFile{opened, file.number}
	}
	body, next, err := readFrame(j.reading, from.Offset, file.size)
	block := Block{Origin: file.origin, End: Position{file.number, next}, start: from, body: body}
	if errors.Is(err, errDamaged) {
		block.Damage = fmt.Errorf("%s: %d of %d bytes skipped from offset %d: %w", j.logPath(file.number), next-from.Offset, file.size, from.Offset, err)
		return block, true, nil
	}
	return block, err == nil, err
}

// fileAfter finds the first file that has blocks at or after the position.
func (j *Journal) fileAfter(from Position) (fileInfo, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, f := range j.files {
		if f.size > fileHeaderSize && from.Before(f.end()) {
			return f, true
		}
	}
	return fileInfo{}, false
}
