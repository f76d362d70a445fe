package elasticsearch

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/windhover-apm/windhover/storage"
)

// hit is a document that may hold selected rows. Its block comes as the source, as doc values, or from the cache.
type hit struct {
	Source block `json:"_source"`
	Fields struct {
		Digest       [1]int64
		Rows, Bodies [1]string
	} `json:"fields"`
	// Sort has the best rank that any of its rows can have, and then the document's tie.
	Sort []int64 `json:"sort"`

	recalled []entry
	deleted  bool
}

func (h *hit) tie() int64 { return h.Sort[len(h.Sort)-1] }

// content identifies a whole block as a model reads it.
type content struct {
	model       *storage.Model
	tie, digest int64
}

// askFor makes a search give doc values in place of the source, which takes several times as long to fetch.
func askFor(query object, fields ...string) {
	query["stored_fields"], query["docvalue_fields"] = "_none_", fields
}

// recall gives the hits the rows that were unpacked before.
func (b *Backend) recall(m *storage.Model, hits []hit) {
	for i := range hits {
		key := content{m, hits[i].tie(), hits[i].Fields.Digest[0]}
		if entries, size, ok := b.unpacked.take(key); ok {
			hits[i].recalled = entries
			b.unpacked.put(key, entries, size)
		}
	}
}

// complete fetches the blocks of the hits that were not recalled.
func (b *Backend) complete(ctx context.Context, m *storage.Model, indices []string, hits []hit) error {
	var ties []int64
	missing := map[int64]*hit{}
	for i := range hits {
		if h := &hits[i]; h.recalled == nil {
			ties, missing[h.tie()] = append(ties, h.tie()), h
			h.deleted = true // until it is found
		}
	}
	if ties == nil {
		return nil
	}
	query := object{"query": allOf(ofModel(m), object{"terms": object{"tie": ties}}), "sort": bestFirst(nil), "size": len(ties), "track_total_hits": false}
	askFor(query, "digest", "rows", "bodies")
	found, err := b.searchPage(ctx, indices, query)
	for _, whole := range found {
		if h := missing[whole.tie()]; h != nil {
			h.Fields, h.deleted = whole.Fields, false
		}
	}
	return err
}

// entriesOf returns the rows of a hit, which others may be reading too.
func (b *Backend) entriesOf(m *storage.Model, h hit) (entries []entry, err error) {
	rows, bodies := h.Fields.Rows[0], h.Fields.Bodies[0]
	switch {
	case h.Source.Rows != nil:
		return h.Source.unpack(m)
	case h.recalled != nil || h.deleted:
		return h.recalled, nil
	case rows == "":
		return nil, errDamaged
	}
	// Servers differ in whether they pad a doc value.
	var packed block
	packed.Rows, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(rows, "="))
	if err == nil && bodies != "" {
		packed.Bodies, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(bodies, "="))
	}
	if err == nil {
		entries, err = packed.unpack(m)
	}
	if err == nil && bodies != "" {
		b.unpacked.put(content{m, h.tie(), h.Fields.Digest[0]}, entries, weight(entries))
	}
	return entries, err
}
