package elasticsearch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/windhover-apm/windhover/storage"
)

// Expire implements storage.Backend. Records and series go a whole index at a time, with the rest of their family.
func (b *Backend) Expire(ctx context.Context, m *storage.Model, before int64) error {
	if err := b.check(ctx, m); err != nil {
		return err
	}
	f := b.familyOf(m)
	if m.Kind == storage.Entities {
		return b.deleteOlder(ctx, m, before)
	}
	indices, err := b.formats(ctx, f.prefix)
	for name := range indices {
		day, notOurs := time.Parse(dayLayout, strings.TrimSuffix(strings.TrimPrefix(name, f.prefix), indexSuffix))
		if notOurs == nil && day.UnixMilli()+dayMillis <= before {
			err = errors.Join(err, b.client.read(ctx, func(io.Reader) esapi.Request {
				return esapi.IndicesDeleteRequest{Index: []string{name}, IgnoreUnavailable: new(true)}
			}, nil, nil))
		}
	}
	return err
}

// deleteOlder leaves a row that is written meanwhile, since that has just been of use.
func (b *Backend) deleteOlder(ctx context.Context, m *storage.Model, before int64) error {
	var reply struct {
		TimedOut bool `json:"timed_out"`
		Failures []json.RawMessage
	}
	query := allOf(ofModel(m), object{"range": object{"max." + timeField: object{"lt": before}}})
	err := b.client.read(ctx, func(body io.Reader) esapi.Request {
		return esapi.DeleteByQueryRequest{Index: b.familyOf(m).patterns(0, 0), Body: body, Conflicts: "proceed", Refresh: new(true)}
	}, object{"query": query}, &reply)
	if err == nil && (reply.TimedOut || len(reply.Failures) > 0) {
		return fmt.Errorf("%w: expiring %s stopped midway: %.300s", storage.ErrUnavailable, m.Name, reply.Failures)
	}
	return err
}
