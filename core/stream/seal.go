package stream

import (
	"bytes"
	"encoding/gob"
)

// seal is what analysis made of an epoch. Gob matches fields by name, so a seal
// can gain parts, such as messages forwarded to other nodes, and older ones still open.
type seal struct {
	Epoch  Epoch
	Deltas []Deltas
	// Received is the receipt time of the epoch's last entry.
	Received int64
}

func (s seal) encode() ([]byte, error) {
	var content bytes.Buffer
	err := gob.NewEncoder(&content).Encode(s)
	return content.Bytes(), err
}

func decodeSeal(content []byte) (s seal, err error) {
	if len(content) > 0 {
		err = gob.NewDecoder(bytes.NewReader(content)).Decode(&s)
	}
	return s, err
}
