package journal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// Every file starts with the magic, the format version and the origin that wrote it.
const (
	magic          = "WHJ"
	formatVersion  = 1
	fileHeaderSize = 12
	logSuffix      = ".log"
)

// fileInfo describes a file of blocks. Its size counts only what is durable.
type fileInfo struct {
	number, origin uint64
	size           int64
}

func (f fileInfo) end() Position { return Position{f.number, f.size} }

// openFile is a numbered file, or none.
type openFile struct {
	vfs.File
	number uint64
}

func (f *openFile) close() error {
	file := f.File
	if *f = (openFile{}); file == nil {
		return nil
	}
	return file.Close()
}

func (j *Journal) path(name string) string { return j.options.FS.PathJoin(j.options.Path, name) }

func (j *Journal) logPath(number uint64) string {
	return j.path(fmt.Sprintf("%010d%s", number, logSuffix))
}

func (j *Journal) header() []byte {
	return binary.LittleEndian.AppendUint64(append([]byte(magic), formatVersion), j.origin)
}

func readHeader(file io.ReaderAt) (origin uint64, err error) {
	var header [fileHeaderSize]byte
	if _, err := file.ReadAt(header[:], 0); err != nil {
		return 0, err
	}
	if string(header[:len(magic)]) != magic {
		return 0, errors.New("not a journal file")
	}
	if version := header[len(magic)]; version != formatVersion {
		return 0, fmt.Errorf("its format version is %d and this release reads %d: run the release that wrote it", version, formatVersion)
	}
	return binary.LittleEndian.Uint64(header[len(magic)+1:]), nil
}

// readFrame returns the body of the frame at offset, in a file of the given size, and where the next one starts.
func readFrame(file io.ReaderAt, offset, size int64) (body []byte, next int64, err error) {
	var header [frameHeaderSize]byte
	if offset+frameHeaderSize > size {
		return nil, size, errDamaged
	}
	if _, err := file.ReadAt(header[:], offset); err != nil {
		return nil, 0, err
	}
	length := int64(binary.LittleEndian.Uint32(header[:]))
	if next = offset + frameHeaderSize + length; length == 0 || next > size {
		return nil, size, errDamaged
	}
	body = make([]byte, length)
	if _, err := file.ReadAt(body, offset+frameHeaderSize); err != nil {
		return nil, 0, err
	}
	if checksum(body) != binary.LittleEndian.Uint32(header[4:]) {
		return nil, next, errDamaged
	}
	return body, next, nil
}

// inspect opens a file, checks its header and hands it to use.
func (j *Journal) inspect(path string, use func(file vfs.File, origin uint64, size int64) error) error {
	file, err := j.options.FS.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	stat, err := file.Stat()
	if err != nil {
		return err
	}
	origin, err := readHeader(file)
	if err == nil {
		err = use(file, origin, stat.Size())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (j *Journal) listFiles() ([]fileInfo, error) {
	names, err := j.options.FS.List(j.options.Path)
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	var files []fileInfo
	for _, name := range names {
		digits, isLog := strings.CutSuffix(name, logSuffix)
		number, err := strconv.ParseUint(digits, 10, 64)
		if !isLog || err != nil {
			continue
		}
		err = j.inspect(j.path(name), func(_ vfs.File, origin uint64, size int64) error {
			files = append(files, fileInfo{number, origin, size})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// createFile begins the file that takes the next blocks.
func (j *Journal) createFile(number uint64) (openFile, error) {
	if err := j.replace(j.logPath(number), j.header()); err != nil {
		return openFile{}, err
	}
	file, err := j.options.FS.OpenReadWrite(j.logPath(number), vfs.WriteCategoryUnspecified)
	if err != nil {
		return openFile{}, err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.files = append(j.files, fileInfo{number, j.origin, fileHeaderSize})
	return openFile{file, number}, nil
}

// replace gives a file its whole content durably, or leaves it as it was.
func (j *Journal) replace(path string, parts ...[]byte) error {
	fs, draft := j.options.FS, path+".tmp"
	file, err := fs.Create(draft, vfs.WriteCategoryUnspecified)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if _, err := file.Write(part); err != nil {
			return errors.Join(err, file.Close())
		}
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := fs.Rename(draft, path); err != nil {
		return err
	}
	return j.syncDir(j.options.Path)
}

// makeDir creates a folder and its parents so that they outlast a loss of power.
func (j *Journal) makeDir(path string) error {
	fs := j.options.FS
	parent := fs.PathDir(path)
	if _, err := fs.Stat(path); err == nil || parent == path {
		return nil
	}
	if err := j.makeDir(parent); err != nil {
		return err
	}
	if err := fs.MkdirAll(path, 0o750); err != nil {
		return err
	}
	return j.syncDir(parent)
}

func (j *Journal) syncDir(path string) error {
	dir, err := j.options.FS.OpenDir(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
