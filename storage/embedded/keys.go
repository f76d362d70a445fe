package embedded

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/cockroachdb/pebble/v2"
)

// keyspace is the first byte of a Pebble key. The model's name and a zero byte follow it.
type keyspace byte

const (
	schemaKeys keyspace = 'c' // holds the model's columns
	fileKeys   keyspace = 'f' // and a file's number: holds its description
	originKeys keyspace = 'o' // and an origin: holds the highest Seq appended
	rowKeys    keyspace = 'r' // and a row's time (Series only) and key: holds the row
)

func (k keyspace) prefix(model string) []byte {
	return append(append([]byte{byte(k)}, model...), 0)
}

// end is the first key after all those of the model.
func (k keyspace) end(model string) []byte {
	return append(append([]byte{byte(k)}, model...), 1)
}

func (k keyspace) numbered(model string, n uint64) []byte {
	return binary.BigEndian.AppendUint64(k.prefix(model), n)
}

// getJSON reads a catalog entry, and leaves value as it is if there is none.
func getJSON(db pebble.Reader, key []byte, value any) error {
	data, closer, err := db.Get(key)
	if errors.Is(err, pebble.ErrNotFound) {
		return nil
	}
	if err == nil {
		err = errors.Join(json.Unmarshal(data, value), closer.Close())
	}
	if err != nil {
		return fmt.Errorf("read catalog entry %q: %w", key, err)
	}
	return nil
}

func setJSON(batch *pebble.Batch, key []byte, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return batch.Set(key, data, nil)
}
