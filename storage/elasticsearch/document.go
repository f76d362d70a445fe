package elasticsearch

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/windhover-apm/windhover/storage"
)

const (
	// timeField stands beside the integer columns in a document's ranges.
	timeField = "time"
	// maxIndexedKey is how many bytes of a key serve searches by prefix.
	maxIndexedKey = 128
	// tokenLength is how many Base64 digits of a hash are indexed. Two that collide only make a search read a block more.
	tokenLength = 6
)

// document is a block with a summary, by which a search finds the blocks that may hold its rows.
type document struct {
	Model string `json:"model"`
	// Tie orders documents that a search ranks alike, so that its pages join up.
	Tie int64 `json:"tie"`
	// Digest is a hash of the block.
	Digest int64 `json:"digest"`
	// Tokens are the hashes of the rows' keys, text columns and terms, with spaces in between.
	Tokens string           `json:"tokens"`
	Keys   []string         `json:"keys,omitempty"`
	Min    map[string]int64 `json:"min"`
	Max    map[string]int64 `json:"max"`
	block
}

// address is where a document is. Its ID is a hash, so that it is short whatever the names.
type address struct {
	index index
	id    string
}

func documentID(parts ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", parts))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

// encodeDocument returns the JSON of a document of at least one row, and its block.
func encodeDocument(m *storage.Model, id string, entries []entry) ([]byte, block, error) {
	d := document{Model: m.Name, Tie: int64(xxhash.Sum64String(id) >> 1), Min: map[string]int64{}, Max: map[string]int64{}, block: pack(m, entries)}
	d.Digest = int64((xxhash.Sum64(d.Rows)*31 + xxhash.Sum64(d.Bodies)) >> 1)
	cover := func(field string, value func(*entry) int64) {
		least, most := value(&entries[0]), value(&entries[0])
		for i := range entries {
			least, most = min(least, value(&entries[i])), max(most, value(&entries[i]))
		}
		d.Min[field], d.Max[field] = least, most
	}
	cover(timeField, func(e *entry) int64 { return e.Time })
	for i, c := range m.Columns {
		if c.Type == storage.Int {
			cover(c.Name, func(e *entry) int64 { return e.Values[i].Int })
		}
	}

	var t tokens
	addTerm := t.addTerm
	for i := range entries {
		e := &entries[i]
		t.addKey(e.Key)
		for j, c := range m.Columns {
			if c.Type == storage.Text {
				t.addColumn(c.Name, e.Values[j].Text)
			}
		}
		if m.Kind != storage.Records {
			d.Keys = append(d.Keys, indexedKey(e.Key))
		} else if m.Terms != nil {
			m.Terms(e.Body, addTerm)
		}
	}
	slices.Sort(d.Keys)
	d.Keys, d.Tokens = slices.Compact(d.Keys), t.String()
	source, err := json.Marshal(d)
	return source, d.block, err
}

func indexedKey(key string) string {
	return strings.ToValidUTF8(key[:min(len(key), maxIndexedKey)], "")
}

// tokens gathers what a document is found by, or what a search asks for. An empty key or text is no condition.
type tokens struct {
	hashes  []uint64
	scratch []byte
}

func (t *tokens) addKey(key string)         { t.addColumn("key", key) }
func (t *tokens) addTerm(term storage.Term) { t.add('t', term.Key, term.Value) }

func (t *tokens) addColumn(name, text string) {
	if text != "" {
		t.add('c', name, text)
	}
}

func (t *tokens) add(kind byte, name, value string) {
	t.scratch = append(append(append(append(t.scratch[:0], kind), name...), 0xff), value...)
	t.hashes = append(t.hashes, xxhash.Sum64(t.scratch))
}

func (t *tokens) String() string {
	slices.Sort(t.hashes)
	var text []byte
	var encoded [8]byte
	for _, hash := range slices.Compact(t.hashes) {
		binary.BigEndian.PutUint64(encoded[:], hash)
		text = base64.RawURLEncoding.AppendEncode(text, encoded[:])[:len(text)+tokenLength]
		text = append(text, ' ')
	}
	return string(text)
}
