package elasticsearch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/windhover-apm/windhover/storage"
)

// Pages of documents grow, so that a short scan reads little and a long one asks seldom.
const (
	leastPage = 16
	mostPage  = 500
)

var errPartial = fmt.Errorf("%w: it answered for only a part", storage.ErrUnavailable)

func isShardFailure(err error) bool { return errors.Is(err, errPartial) }

func allOf(conditions ...object) object { return object{"bool": object{"filter": conditions}} }

func ofModel(m *storage.Model) object { return object{"term": object{"model": m.Name}} }

// summariesFor selects the documents whose summary does not rule out the filter.
func summariesFor(m *storage.Model, f *storage.Filter) object {
	conditions := []object{ofModel(m)}
	// bound is written as a negation, so that it lets through documents from before a column was added.
	var ruledOut []object
	bound := func(field, operator string, value int64) {
		ruledOut = append(ruledOut, object{"range": object{field: object{operator: value}}})
	}
	if f.From != 0 {
		bound("max."+timeField, "lt", f.From)
	}
	if f.To != 0 {
		bound("min."+timeField, "gte", f.To)
	}
	var t tokens
	t.addKey(f.Key)
	for _, c := range f.Conditions {
		if c.Type == storage.Text {
			t.addColumn(c.Column, c.Value.Text)
			continue
		}
		if c.Op != storage.AtMost {
			bound("max."+c.Column, "lt", c.Value.Int)
		}
		if c.Op != storage.AtLeast {
			bound("min."+c.Column, "gt", c.Value.Int)
		}
	}
	for _, term := range f.Terms {
		t.addTerm(term)
	}
	// Any of the tokens narrows the search enough, and the database limits the clauses of a query.
	if t.hashes = t.hashes[:min(len(t.hashes), 100)]; len(t.hashes) > 0 {
		conditions = append(conditions, object{"match": object{"tokens": object{"query": t.String(), "operator": "and"}}})
	}
	if f.KeyPrefix != "" {
		conditions = append(conditions, object{"prefix": object{"keys": indexedKey(f.KeyPrefix)}})
	}
	if ruledOut != nil {
		conditions = append(conditions, object{"bool": object{"must_not": ruledOut}})
	}
	return allOf(conditions...)
}

// bestFirst sorts documents by the best row that their ranges allow.
func bestFirst(order *storage.Order) (sort []object) {
	if order != nil {
		end, direction := "min.", "asc"
		if order.Descending {
			end, direction = "max.", "desc"
		}
		by := object{"order": direction, "missing": 0, "unmapped_type": "long"}
		if order.Column != "" {
			sort = append(sort, object{end + order.Column: by})
		}
		sort = append(sort, object{end + timeField: by})
	}
	return append(sort, object{"tie": "asc"})
}

// search yields the documents for a filter. Its pages follow each other by sort values, so there is no limit to their number.
func (b *Backend) search(ctx context.Context, m *storage.Model, f *storage.Filter) iter.Seq2[hit, error] {
	return func(yield func(hit, error) bool) {
		query := object{"query": summariesFor(m, f), "sort": bestFirst(f.Order), "track_total_hits": false}
		withBodies := !f.SkipBody || len(f.Terms) > 0
		// A map or a ranking of everything is large, and is asked again and again while few of its documents change.
		byDigest := m.Kind == storage.Series && f.Key+f.KeyPrefix == ""
		switch {
		case byDigest:
			askFor(query, "digest")
		case !withBodies:
			askFor(query, "digest", "rows")
		case m.Kind != storage.Records: // whose bodies are too large to keep as doc values too
			askFor(query, "digest", "rows", "bodies")
		}
		indices := b.familyOf(m).patterns(f.From, f.To)
		size := mostPage
		if m.Kind == storage.Records || f.Limit > 0 {
			size = min(max(f.Limit+2, leastPage), mostPage)
		}
		for ; ; size = min(4*size, mostPage) {
			query["size"] = size
			hits, err := b.searchPage(ctx, indices, query)
			b.recall(m, hits)
			if err == nil && byDigest {
				err = b.complete(ctx, m, indices, hits)
			}
			if err != nil {
				yield(hit{}, fmt.Errorf("search %s: %w", m.Name, err))
				return
			}
			for _, h := range hits {
				if !yield(h, nil) {
					return
				}
				query["search_after"] = h.Sort
			}
			if len(hits) < size {
				return
			}
		}
	}
}

func (b *Backend) searchPage(ctx context.Context, indices []string, query object) (hits []hit, err error) {
	err = b.client.repeat(ctx, isShardFailure, func() error {
		var reply struct {
			TimedOut bool `json:"timed_out"`
			Shards   struct {
				Total, Successful int
				Failures          []struct{ Reason *cause }
			} `json:"_shards"`
			Hits struct{ Hits []hit }
		}
		err := b.client.read(ctx, func(body io.Reader) esapi.Request {
			// A closed index is an error too, rather than a gap.
			return esapi.SearchRequest{Index: indices, Body: body, ExpandWildcards: "open,closed", AllowPartialSearchResults: new(false)}
		}, query, &reply)
		switch shards := reply.Shards; {
		case err != nil:
			return err
		case reply.TimedOut:
			return fmt.Errorf("%w: the search timed out", errPartial)
		case len(shards.Failures) > 0:
			return fmt.Errorf("%w: %s", errPartial, shards.Failures[0].Reason)
		case shards.Successful < shards.Total:
			return fmt.Errorf("%w: %d of %d shards", errPartial, shards.Successful, shards.Total)
		}
		hits = reply.Hits.Hits
		return nil
	})
	return hits, err
}
