package elasticsearch

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/windhover-apm/windhover/storage"
)

// maxBundles is how many documents are fetched, or changed, at a time.
const maxBundles = 1000

// bundle is a document of keyed rows that a call is about.
type bundle struct {
	address
	// wanted are the places, among the call's IDs, of those that belong here.
	wanted []int
	stored
}

// stored is a document as it was read or written.
type stored struct {
	version
	block
}

func (b *Backend) bundlesOf(ctx context.Context, m *storage.Model, ids []storage.ID) ([]*bundle, error) {
	if err := m.CheckKeyed(); err != nil {
		return nil, err
	}
	var bundles []*bundle
	known, f := map[storage.ID]*bundle{}, b.familyOf(m)
	for i, id := range ids {
		if m.Kind == storage.Entities {
			id.Time = 0
		} else if m.Bundle != nil {
			id.Key = m.Bundle(id.Key)
		}
		if known[id] == nil {
			known[id] = &bundle{address: address{f.indexAt(id.Time), documentID(m.Name, id.Time, id.Key)}}
			bundles = append(bundles, known[id])
		}
		known[id].wanted = append(known[id].wanted, i)
	}
	return bundles, b.check(ctx, m)
}

// fetch reads the bundles' documents as they are now, whether or not a search would find them yet.
func (b *Backend) fetch(ctx context.Context, bundles []*bundle) error {
	if len(bundles) == 0 {
		return nil
	}
	wanted := make([]object, len(bundles))
	for i, u := range bundles {
		wanted[i] = object{"_index": u.index.alias + indexSuffix, "_id": u.id}
	}
	var reply struct {
		Docs []struct {
			version
			Source block  `json:"_source"`
			Cause  *cause `json:"error"`
		}
	}
	return b.client.repeat(ctx, isShardFailure, func() error {
		reply.Docs = nil
		err := b.client.read(ctx, func(body io.Reader) esapi.Request { return esapi.MgetRequest{Body: body} }, object{"docs": wanted}, &reply)
		if err != nil {
			return err
		}
		if len(reply.Docs) != len(bundles) {
			return fmt.Errorf("the database answered %d of %d documents", len(reply.Docs), len(bundles))
		}
		for i, doc := range reply.Docs {
			// A row that cannot be read must not pass for one that does not exist.
			if doc.Cause != nil && !doc.Cause.is("index_not_found_exception") {
				return fmt.Errorf("%w of %s: %s", errPartial, bundles[i].index.alias, doc.Cause)
			}
			bundles[i].stored = stored{doc.version, doc.Source}
		}
		return nil
	})
}

// rows gives the bundle's rows by key.
func (u *bundle) rows(m *storage.Model) (map[string]*storage.Row, error) {
	if u.version == (version{}) {
		return map[string]*storage.Row{}, nil
	}
	entries, err := u.unpack(m)
	if err != nil {
		return nil, fmt.Errorf("document %s of %s: %w", u.id, u.index.alias, err)
	}
	rows := make(map[string]*storage.Row, len(entries))
	for i := range entries {
		rows[entries[i].Key] = &entries[i].Row
	}
	return rows, nil
}

// Get implements storage.Backend.
func (b *Backend) Get(ctx context.Context, m *storage.Model, ids []storage.ID) ([]*storage.Row, error) {
	bundles, err := b.bundlesOf(ctx, m, ids)
	if err != nil {
		return nil, err
	}
	found := make([]*storage.Row, len(ids))
	for part := range slices.Chunk(bundles, maxBundles) {
		if err := b.fetch(ctx, part); err != nil {
			return nil, err
		}
		for _, u := range part {
			rows, err := u.rows(m)
			if err != nil {
				return nil, err
			}
			for _, i := range u.wanted {
				found[i] = rows[ids[i].Key]
			}
		}
	}
	return found, nil
}
