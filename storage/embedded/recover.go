package embedded

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/cockroachdb/pebble/v2"
)

// ownFile matches the names that this package gives, so that nothing else is ever removed.
var ownFile = regexp.MustCompile(`^\d+-\d\d-\d\d_\d{10,}\.parquet(\.tmp)?$`)

// recover loads the catalog's files and removes those that a crash left unlisted.
func (s *recordStore) recover() error {
	listed := map[string]bool{}
	err := withIterator(s.dir.db, []byte{byte(fileKeys)}, []byte{byte(fileKeys) + 1}, func(it *pebble.Iterator) error {
		for it.First(); it.Valid(); it.Next() {
			model, _, _ := bytes.Cut(it.Key()[1:], []byte{0})
			t, f := s.table(string(model)), new(file)
			if err := json.Unmarshal(it.Value(), f); err != nil {
				return fmt.Errorf("read catalog entry %q: %w", it.Key(), err)
			}
			t.adopt(f)
			t.files = append(t.files, f)
			t.lastNumber.Store(f.Number)
			listed[f.path] = true
		}
		return nil
	})
	if err != nil {
		return err
	}
	return s.removeOrphans(listed)
}

func (s *recordStore) removeOrphans(listed map[string]bool) error {
	models, err := os.ReadDir(s.dir.join(recordsFolder))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, model := range models {
		if model.Type().IsRegular() {
			continue
		}
		folder := s.dir.join(recordsFolder, model.Name())
		entries, readErr := os.ReadDir(folder)
		err = errors.Join(err, readErr)
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); ownFile.MatchString(entry.Name()) && !listed[path] {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}
	return err
}
