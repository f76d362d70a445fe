package elasticsearch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/windhover-apm/windhover/storage"
)

const (
	formatVersion = 1
	// indexSuffix tells an index from its alias. Writes require the alias, so that the database
	// never makes up an index, with a mapping of its own guessing, in place of one that was deleted.
	indexSuffix = ".v1"
	dayLayout   = "2006.01.02"
	dayMillis   = 24 * 60 * 60 * 1000
	// maxListedDays is the longest range whose indices a search names one by one.
	maxListedDays = 8
)

// family is the indices that models of one kind and retention share.
type family struct {
	prefix string
	kind   storage.Kind
}

// index is one UTC day of a family, or all of it for entities.
type index struct {
	family
	alias string
}

func (b *Backend) familyOf(m *storage.Model) family {
	name := "entities"
	switch m.Kind {
	case storage.Records:
		name = "records-" + cmp.Or(m.Family, m.Name)
	case storage.Series:
		name = "series-" + cmp.Or(m.Family, m.Name)
	}
	return family{b.prefix + name + "-", m.Kind}
}

func (f family) indexAt(instant int64) index {
	if f.kind == storage.Entities {
		return index{f, f.prefix + "all"}
	}
	return index{f, f.prefix + time.UnixMilli(instant).UTC().Format(dayLayout)}
}

// patterns names the indices that may hold a range of time. A pattern, unlike a name, may match nothing.
func (f family) patterns(from, to int64) (patterns []string) {
	from = max(from, 0)
	if f.kind == storage.Entities || to <= from || to-from > maxListedDays*dayMillis {
		return []string{f.prefix + "*"}
	}
	for day := from / dayMillis; day <= (to-1)/dayMillis; day++ {
		patterns = append(patterns, f.indexAt(day*dayMillis).alias+"*")
	}
	return patterns
}

// installTemplate is safe to repeat, and to race with other nodes, which install the same.
func (b *Backend) installTemplate(ctx context.Context, f family) error {
	shards, replicas := b.config.Shards, b.config.Replicas
	if f.kind == storage.Records {
		shards, replicas = shards*b.config.RecordShardsFactor, b.config.RecordReplicas
	}
	template := object{
		"index_patterns": []string{f.prefix + "*"}, "version": formatVersion,
		"priority": 200, // above the catch-all templates that clusters tend to have
		"template": object{
			"settings": object{
				"number_of_shards": shards,
				// Replicas follow the number of nodes, so that a cluster of one is green.
				"auto_expand_replicas": fmt.Sprint("0-", replicas),
				// Until a flush, the disk also holds the translog and the segments that merges have replaced.
				"translog.flush_threshold_size": "16mb",
			},
			"mappings": object{
				"_meta": object{"windhover_format": formatVersion}, "dynamic": "strict",
				"dynamic_templates": []object{{"ranges": object{"match_mapping_type": "long", "mapping": object{"type": "long"}}}},
				"properties": object{
					"model":  object{"type": "keyword", "doc_values": false},
					"keys":   object{"type": "keyword", "doc_values": false},
					"tie":    object{"type": "long"},
					"digest": object{"type": "long", "index": false},
					"tokens": object{"type": "text", "analyzer": "whitespace", "index_options": "docs", "norms": false},
					"min":    object{"type": "object", "dynamic": true},
					"max":    object{"type": "object", "dynamic": true},
					"rows":   object{"type": "binary", "doc_values": true},
					"bodies": object{"type": "binary", "doc_values": f.kind != storage.Records},
				},
			},
		},
	}
	name := strings.TrimSuffix(f.prefix, "-")
	err := b.client.read(ctx, func(body io.Reader) esapi.Request {
		return esapi.IndicesPutIndexTemplateRequest{Name: name, Body: body}
	}, template, nil)
	if err != nil {
		return fmt.Errorf("install the index template %s: %w", name, err)
	}
	return nil
}

// createIndex also mends a template or an alias that was deleted.
func (b *Backend) createIndex(ctx context.Context, in index) error {
	if err := b.checkFormat(ctx); err != nil {
		return err
	}
	if err := b.installTemplate(ctx, in.family); err != nil {
		return err
	}
	name := in.alias + indexSuffix
	err := b.client.read(ctx, func(body io.Reader) esapi.Request {
		return esapi.IndicesCreateRequest{Index: name, Body: body}
	}, object{"aliases": object{in.alias: object{}}}, nil)
	if f, ok := errors.AsType[*failure](err); ok && f.Cause.is("resource_already_exists_exception") {
		err = b.client.read(ctx, func(io.Reader) esapi.Request {
			return esapi.IndicesPutAliasRequest{Index: []string{name}, Name: in.alias}
		}, nil, nil)
	}
	if err != nil {
		return fmt.Errorf("create the index %s: %w", name, err)
	}
	return nil
}

// formats gives the format version of each of our indices whose name has the prefix.
func (b *Backend) formats(ctx context.Context, prefix string) (map[string]int, error) {
	var reply map[string]struct {
		Mappings struct {
			Meta struct {
				Format int `json:"windhover_format"`
			} `json:"_meta"`
		}
	}
	err := b.client.read(ctx, func(io.Reader) esapi.Request {
		return esapi.IndicesGetMappingRequest{Index: []string{prefix + "*"}, ExpandWildcards: "open,closed", FilterPath: []string{"*.mappings._meta.windhover_format"}}
	}, nil, &reply)
	if err != nil {
		return nil, fmt.Errorf("list the indices %s*: %w", prefix, err)
	}
	formats := map[string]int{}
	for name, index := range reply {
		formats[name] = index.Mappings.Meta.Format
	}
	return formats, nil
}

// incarnations gives the UUID of each of a family's indices, which tells one from another of the same name that was deleted.
func (b *Backend) incarnations(ctx context.Context, f family) (func(index) string, error) {
	var reply map[string]struct {
		Settings struct{ Index struct{ UUID string } }
	}
	err := b.client.read(ctx, func(io.Reader) esapi.Request {
		return esapi.IndicesGetSettingsRequest{Index: []string{f.prefix + "*"}, Name: []string{"index.uuid"}}
	}, nil, &reply)
	return func(in index) string { return reply[in.alias+indexSuffix].Settings.Index.UUID }, err
}

func (b *Backend) checkFormat(ctx context.Context) error {
	formats, err := b.formats(ctx, b.prefix)
	for name, format := range formats {
		if format != formatVersion {
			return fmt.Errorf("the index %s has format version %d, and this release reads %d: run the release that wrote it", name, format, formatVersion)
		}
	}
	return err
}
