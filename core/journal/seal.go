package journal

import (
	"encoding/binary"
	"errors"
	"io/fs"

	"github.com/cockroachdb/pebble/v2/vfs"
)

const (
	sealName     = "seal"
	positionSize = 16
)

// Seal replaces the part of the journal before End with what analysis made of it.
type Seal struct {
	End     Position
	Content []byte
}

// Seal stores a seal in place of the last one, and releases the blocks before its end. A failed call may be repeated.
func (j *Journal) Seal(seal Seal) error {
	frame := make([]byte, frameHeaderSize, frameHeaderSize+positionSize+len(seal.Content))
	frame = binary.LittleEndian.AppendUint64(frame, seal.End.File)
	frame = binary.LittleEndian.AppendUint64(frame, uint64(seal.End.Offset))
	frame = append(frame, seal.Content...)
	finishFrame(frame)
	if err := j.replace(j.path(sealName), j.header(), frame); err != nil {
		return err
	}
	j.mu.Lock()
	j.sealed = seal.End
	j.announceProgress()
	j.mu.Unlock()
	return j.removeSealedFiles(1)
}

func (j *Journal) readSeal() (seal Seal, err error) {
	err = j.inspect(j.path(sealName), func(file vfs.File, _ uint64, size int64) error {
		body, _, err := readFrame(file, fileHeaderSize, size)
		if err != nil {
			return err
		}
		if len(body) < positionSize {
			return errDamaged
		}
		seal.End = Position{binary.LittleEndian.Uint64(body), int64(binary.LittleEndian.Uint64(body[8:]))}
		seal.Content = body[positionSize:]
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		return Seal{}, nil
	}
	return seal, err
}

// removeSealedFiles deletes the oldest files while they hold nothing unsealed, but keeps at least so many.
func (j *Journal) removeSealedFiles(keep int) error {
	for {
		j.mu.Lock()
		files, sealed := j.files, j.sealed
		done := len(files) <= keep || files[0].size > fileHeaderSize && sealed.Before(files[0].end())
		j.mu.Unlock()
		if done {
			return nil
		}
		if err := j.options.FS.Remove(j.logPath(files[0].number)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		j.mu.Lock()
		j.files = j.files[1:]
		j.mu.Unlock()
	}
}
