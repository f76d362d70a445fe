package archive

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const (
	formatVersion = 1
	manifestName  = "manifest.json"
)

// Manifest lists what an archive holds. It grows during an export, and names only files that are on disk.
type Manifest struct {
	Version  int         `json:"version"`
	Started  time.Time   `json:"started"`
	Complete bool        `json:"complete"`
	Source   Description `json:"source"`
	// Done counts the source's tables that are written in full, and Next is the time that the following one has reached.
	Done  int    `json:"done"`
	Next  int64  `json:"next,omitempty"`
	Files []File `json:"files"`
}

// File is a piece on disk.
type File struct {
	Name   string `json:"name"`
	Table  string `json:"table"`
	Rows   int    `json:"rows"`
	Oldest int64  `json:"oldest"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// sealed is the manifest's file. A list that lost an entry would otherwise pass for a smaller archive.
type sealed struct {
	Manifest
	SHA256 string `json:"sha256"`
}

// Totals gives the number of rows, and the size of the files.
func (m *Manifest) Totals() (rows, size int64) {
	for _, f := range m.Files {
		rows, size = rows+int64(f.Rows), size+f.Size
	}
	return rows, size
}

// ReadManifest reads the manifest of the archive in a folder. The cause is fs.ErrNotExist if there is none.
func ReadManifest(dir string) (*Manifest, error) {
	content, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil {
		return nil, fmt.Errorf("%s holds no archive: %w", dir, err)
	}
	var s sealed
	err = json.Unmarshal(content, &s)
	if s.Version > formatVersion {
		return nil, fmt.Errorf("the archive has format version %d, and this program reads %d", s.Version, formatVersion)
	}
	if err != nil {
		return nil, fmt.Errorf("the archive is damaged: %s: %w", manifestName, err)
	}
	if s.checksum() != s.SHA256 {
		return nil, fmt.Errorf("the archive is damaged: %s does not match its checksum", manifestName)
	}
	return &s.Manifest, nil
}

func (m *Manifest) checksum() string {
	content, _ := json.Marshal(m) // Its types cannot fail.
	return checksum(content)
}

func (m *Manifest) write(dir string) error {
	content, err := json.MarshalIndent(sealed{*m, m.checksum()}, "", "  ")
	if err != nil {
		return err
	}
	return writeAtomically(dir, manifestName, content)
}

func (f File) read(dir string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(dir, filepath.Base(f.Name)))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the archive is damaged: %s is missing", f.Name)
	case err == nil && checksum(data) != f.SHA256:
		return nil, fmt.Errorf("the archive is damaged: %s does not match its checksum", f.Name)
	}
	return data, err
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// partialName is the file that is being written. The next write replaces one that a crash left.
const partialName = "partial.tmp"

func writeAtomically(dir, name string, content []byte) error {
	f, err := os.OpenFile(filepath.Join(dir, partialName), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), filepath.Join(dir, name)); err != nil {
		return err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
