package elasticsearch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/elastic/go-elasticsearch/v8/esapi"
	"golang.org/x/sync/errgroup"
)

// maxFruitlessRounds is how often items are sent again while the database takes none of them.
const maxFruitlessRounds = 6

// version is a state of a document. The zero version is that of one that does not exist.
type version struct {
	SeqNo       int64 `json:"_seq_no"`
	PrimaryTerm int64 `json:"_primary_term"`
}

// write is an item of a bulk request. It is always conditional, and deletes the document if it has no source.
type write struct {
	address
	expected version
	source   []byte

	outcome outcome
	written version
	failure failure
}

type outcome uint8

const (
	// failed may have been applied, and is the caller's to try again.
	failed outcome = iota
	applied
	// conflicted found another version than it expected.
	conflicted
	// refused will never be taken as it is.
	refused
	// busy and unindexed had no effect, and are sent again.
	busy
	unindexed
)

func judge(f failure) outcome {
	switch {
	case f.Cause == nil && (f.Status == http.StatusOK || f.Status == http.StatusCreated):
		return applied
	case f.Status == http.StatusConflict:
		return conflicted
	case f.Status == http.StatusTooManyRequests:
		return busy
	case f.Cause.is("index_not_found_exception"):
		return unindexed
	// Other kinds of 400, such as a closed index or too many shards, pass when the operator has acted.
	case f.Cause.is("mapper_parsing_exception"), f.Cause.is("document_parsing_exception"):
		return refused
	default:
		return failed
	}
}

// bulk settles each write as applied, conflicted or refused, or returns an error. All that is applied is then searchable.
// With repeatable, a request whose reply is lost is sent again, so a conflict may be with the write itself.
func (b *Backend) bulk(ctx context.Context, writes []*write, repeatable bool) error {
	for fruitless := 0; ; {
		var requests errgroup.Group
		requests.SetLimit(b.config.ConcurrentRequests)
		for rest := writes; len(rest) > 0; {
			n, size := 1, len(rest[0].source)
			for ; n < min(len(rest), b.config.BulkActions) && size+len(rest[n].source) <= b.config.BatchOfBytes; n++ {
				size += len(rest[n].source)
			}
			batch := rest[:n]
			requests.Go(func() error { return b.sendBulk(ctx, batch, repeatable) })
			rest = rest[n:]
		}
		if err := requests.Wait(); err != nil {
			return err
		}

		var again []*write
		created := map[index]bool{}
		for _, w := range writes {
			switch w.outcome {
			case failed:
				return fmt.Errorf("write to %s: %w", w.index.alias, &w.failure)
			case unindexed:
				if !created[w.index] {
					if err := b.createIndex(ctx, w.index); err != nil {
						return err
					}
				}
				created[w.index], again = true, append(again, w)
			case busy:
				again = append(again, w)
			}
		}
		if len(again) == 0 {
			return nil
		}
		if fruitless++; len(again) < len(writes) {
			fruitless = 0
		} else if fruitless > maxFruitlessRounds {
			return fmt.Errorf("write to %s: %w", again[0].index.alias, &again[0].failure)
		}
		if err := backOff(ctx, fruitless); err != nil {
			return err
		}
		writes = again
	}
}

// sendBulk sends one request, and judges its items one by one.
func (b *Backend) sendBulk(ctx context.Context, writes []*write, repeatable bool) error {
	var body []byte
	for _, w := range writes {
		body = w.append(body)
	}
	var reply struct {
		Items []map[string]struct {
			version
			failure
		}
	}
	worthRepeating := hadNoEffect
	if repeatable {
		worthRepeating = isUnavailable
	}
	err := b.client.repeat(ctx, worthRepeating, func() error {
		return b.client.send(ctx, b.client.writeTimeout, func(body io.Reader) esapi.Request {
			return esapi.BulkRequest{
				Body: body, Refresh: "true", RequireAlias: new(true), Header: http.Header{"Content-Type": {"application/x-ndjson"}},
				FilterPath: []string{"items.*.status", "items.*.error", "items.*._seq_no", "items.*._primary_term"},
			}
		}, body, &reply)
	})
	if f, ok := errors.AsType[*failure](err); ok && f.Status == http.StatusRequestEntityTooLarge {
		if half := len(writes) / 2; half > 0 {
			return cmp.Or(b.sendBulk(ctx, writes[:half], repeatable), b.sendBulk(ctx, writes[half:], repeatable))
		}
		writes[0].outcome, writes[0].failure = refused, *f
		return nil
	}
	if err != nil {
		return err
	}
	if len(reply.Items) != len(writes) {
		return fmt.Errorf("the database answered %d of %d bulk items", len(reply.Items), len(writes))
	}
	for i, w := range writes {
		w.outcome = failed
		for _, item := range reply.Items[i] {
			w.outcome, w.written, w.failure = judge(item.failure), item.version, item.failure
		}
	}
	return nil
}

func (w *write) append(body []byte) []byte {
	action, target := "create", object{"_index": w.index.alias, "_id": w.id}
	if w.expected != (version{}) {
		action, target["if_seq_no"], target["if_primary_term"] = "index", w.expected.SeqNo, w.expected.PrimaryTerm
	}
	if w.source == nil {
		action = "delete"
	}
	line, _ := json.Marshal(object{action: target}) // text and numbers always encode
	body = append(append(slices.Grow(body, len(line)+len(w.source)+2), line...), '\n')
	if w.source != nil {
		body = append(append(body, w.source...), '\n')
	}
	return body
}
