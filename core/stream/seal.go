package stream

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"slices"
)

// seal is what analysis made of an epoch. Gob matches fields by name, so a seal
// can gain parts, such as messages forwarded to other nodes, and older ones still open.
type seal struct {
	Epoch  Epoch
	Deltas []Deltas
	// Received is the receipt time of the epoch's last entry.
	Received int64
}

// rowsPerPart keeps gob's own buffer small, which it would otherwise grow to the size of the seal by copying.
const rowsPerPart = 128

// encode writes the seal without its deltas, and then those in parts.
func (s seal) encode() ([]byte, error) {
	size := 0
	for _, d := range s.Deltas {
		for _, row := range d.Rows {
			size += len(row.Key) + len(row.Body) + 64
		}
	}
	content := bytes.NewBuffer(make([]byte, 0, size))
	encoder := gob.NewEncoder(content)
	err := encoder.Encode(seal{Epoch: s.Epoch, Received: s.Received})
	for _, d := range s.Deltas {
		for rows := range slices.Chunk(d.Rows, rowsPerPart) {
			err = errors.Join(err, encoder.Encode(Deltas{d.Table, rows}))
		}
	}
	return content.Bytes(), err
}

func decodeSeal(content []byte) (s seal, err error) {
	decoder := gob.NewDecoder(bytes.NewReader(content))
	for err = decoder.Decode(&s); err == nil; {
		var part Deltas
		if err = decoder.Decode(&part); err != nil {
			break
		}
		if last := len(s.Deltas) - 1; last >= 0 && s.Deltas[last].Table == part.Table {
			s.Deltas[last].Rows = append(s.Deltas[last].Rows, part.Rows...)
		} else {
			s.Deltas = append(s.Deltas, part)
		}
	}
	if errors.Is(err, io.EOF) {
		return s, nil
	}
	return s, err
}
