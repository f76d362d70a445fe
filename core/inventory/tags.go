package inventory

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/oal/source"
	"github.com/windhover-apm/windhover/storage"
)

// TagKind is the kind of record whose tags are meant.
type TagKind string

// The kinds of tags.
const (
	TraceTags TagKind = "trace"
	LogTags   TagKind = "log"
	AlarmTags TagKind = "alarm"
)

const (
	// maxTagLength is the size in bytes of the longest key or value worth offering. Longer ones can still be searched for.
	maxTagLength = 256
	// commonUses is how often a key is seen in a day before it counts as common, and so as more than an ID in a key's place.
	commonUses = 10
	// keyRoom is how many times the keys of a query a day may hold, and how many times may be on trial.
	keyRoom = 10
	// maxDays bounds the days in memory, over all kinds.
	maxDays = 24
)

// The columns of a tag's row.
const (
	commonColumn = iota
	valuesColumn
)

// tags is the stream of tag keys and their values, by day.
//
// Every key can be searched for, so there may be any number. A day stores its first keys at once,
// and later ones when they turn out to be common: keys made of IDs cannot crowd out the useful ones.
type tags struct {
	Config
	table    *stream.Table
	calendar *calendar.Calendar
	// days are in the order in which they were first seen.
	days    []*tagDay
	pending []*tagKey
}

type tagDay struct {
	kind     TagKind
	from, to int64
	keys     map[string]*tagKey
	// trials count the uses of keys that are not stored.
	trials map[string]*int
}

type tagKey struct {
	day     *tagDay
	name    string
	uses    int
	values  map[string]struct{}
	pending bool
}

func newTags(cal *calendar.Calendar, config Config) *tags {
	t := &tags{Config: config, calendar: cal}
	t.table = &stream.Table{Retention: stream.KeepAsRecords, Merge: t.merge, Model: &storage.Model{
		Name: "tag", Kind: storage.Series,
		Columns: []storage.Column{commonColumn: {Name: "common", Type: storage.Int}, valuesColumn: {Name: "value_count", Type: storage.Int}},
	}}
	return t
}

// SeeTags notes the tags of a record, or of one of its spans, for autocomplete.
func (s *Store) SeeTags(kind TagKind, time int64, seen []source.Tag) {
	t := s.tags
	day := t.day(kind, time)
	for _, tag := range seen {
		key := day.keys[tag.Key]
		if key == nil {
			if key = t.admit(day, tag.Key); key == nil {
				continue
			}
		}
		if key.uses++; key.uses == commonUses {
			t.write(key)
		}
		if len(key.values) >= t.MaxTagValues || tag.Value == "" || len(tag.Value) > maxTagLength {
			continue
		}
		if _, known := key.values[tag.Value]; !known {
			key.values[strings.Clone(tag.Value)] = struct{}{}
			t.write(key)
		}
	}
}

func (t *tags) day(kind TagKind, time int64) *tagDay {
	for _, day := range slices.Backward(t.days) {
		if day.from <= time && time < day.to && day.kind == kind {
			return day
		}
	}
	from := t.calendar.Floor(calendar.Day, time)
	day := &tagDay{kind: kind, from: from, to: t.calendar.Next(calendar.Day, from), keys: map[string]*tagKey{}, trials: map[string]*int{}}
	t.days = append(t.days, day)
	return day
}

// admit starts to store a key, or returns nil if it has no place yet.
func (t *tags) admit(day *tagDay, name string) *tagKey {
	if name == "" || len(name) > maxTagLength || len(day.keys) >= keyRoom*t.MaxTagKeys {
		return nil
	}
	earlierUses := 0
	if len(day.keys) >= t.MaxTagKeys {
		uses := day.trials[name]
		if uses == nil {
			if len(day.trials) >= keyRoom*t.MaxTagKeys {
				clear(day.trials)
			}
			uses = new(int)
			day.trials[strings.Clone(name)] = uses
		}
		if *uses++; *uses < commonUses {
			return nil
		}
		earlierUses = commonUses - 1
	}
	key := &tagKey{day: day, name: strings.Clone(name), uses: earlierUses, values: map[string]struct{}{}}
	day.keys[key.name] = key
	t.write(key)
	return key
}

func (t *tags) write(key *tagKey) {
	if !key.pending {
		key.pending = true
		t.pending = append(t.pending, key)
	}
}

// Tables implements stream.Stream.
func (t *tags) Tables() []*stream.Table { return []*stream.Table{t.table} }

// Len implements stream.Stream.
func (t *tags) Len() int { return len(t.pending) }

// Drain implements stream.Stream. A row's time is the last of its day, so that it outlives the day's records.
func (t *tags) Drain(emit func(*stream.Table, storage.Row)) {
	for _, key := range t.pending {
		id := storage.ID{Time: key.day.to - 1, Key: key.day.kind.prefix() + key.name}
		emit(t.table, *t.row(id, int64(min(key.uses/commonUses, 1)), slices.Collect(maps.Keys(key.values))))
		key.pending = false
	}
	t.pending = nil
	t.days = slices.Delete(t.days, 0, max(len(t.days)-maxDays, 0))
}

func (k TagKind) prefix() string { return string(k) + ":" }

func (t *tags) row(id storage.ID, common int64, values []string) *storage.Row {
	values = t.shortest(values)
	return &storage.Row{
		Time: id.Time, Key: id.Key, Body: body.Encode(append([]string{}, values...)),
		Values: []storage.Value{commonColumn: {Int: common}, valuesColumn: {Int: int64(len(values))}},
	}
}

// shortest chooses among too many values in a way that does not depend on their order.
func (t *tags) shortest(values []string) []string {
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	values = slices.Compact(values)
	return values[:min(len(values), t.MaxTagValues)]
}

func (t *tags) merge(stored *storage.Row, delta storage.Row, _ stream.Epoch) (*storage.Row, error) {
	if stored == nil {
		return &delta, nil
	}
	values, err := body.Join[string](stored, &delta)
	if err != nil {
		return nil, err
	}
	common := max(stored.Values[commonColumn].Int, delta.Values[commonColumn].Int)
	return t.row(storage.ID{Time: delta.Time, Key: delta.Key}, common, values), nil
}
