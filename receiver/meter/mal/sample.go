package mal

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/windhover-apm/windhover/oal/agg"
)

// Sample is one measurement.
type Sample struct {
	Labels Labels
	Value  float64
	// Time is in Unix milliseconds.
	Time int64
	// reported are the labels before a rule changed any, which still tell counters apart.
	reported Labels
}

func (s Sample) relabeled(labels Labels) Sample {
	if s.reported == nil {
		s.reported = s.Labels
	}
	s.Labels = labels
	return s
}

// Labels are sorted by key, and each key is there once.
type Labels []agg.Label

func (l Labels) find(key string) (int, bool) {
	return slices.BinarySearchFunc(l, key, func(label agg.Label, key string) int { return strings.Compare(label.Key, key) })
}

// Get returns a label's value, which is empty if there is no such label.
func (l Labels) Get(key string) string {
	if i, found := l.find(key); found {
		return l[i].Value
	}
	return ""
}

// Set adds or replaces a label. Like append, it may write to the receiver.
func (l Labels) Set(key, value string) Labels {
	i, found := l.find(key)
	if !found {
		return slices.Insert(l, i, agg.Label{Key: key, Value: value})
	}
	l[i].Value = value
	return l
}

// AppendKey appends bytes that only equal labels share.
func (l Labels) AppendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(len(l)))
	for _, label := range l {
		key = appendText(appendText(key, label.Key), label.Value)
	}
	return key
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(text))), text...)
}

// only takes sorted keys, and gives a missing label the empty value.
func (l Labels) only(keys []string) Labels {
	kept := make(Labels, len(keys))
	for i, key := range keys {
		kept[i] = agg.Label{Key: key, Value: l.Get(key)}
	}
	return kept
}

func (l Labels) without(keys ...string) (kept Labels) {
	for _, label := range l {
		if !slices.Contains(keys, label.Key) {
			kept = append(kept, label)
		}
	}
	return kept
}

// group splits items by their keys, in the order of first appearance.
func group[T any](items []T, appendKey func([]byte, T) []byte) [][]T {
	if len(items) == 1 {
		return [][]T{items}
	}
	var groups [][]T
	var key []byte
	places := map[string]int{}
	for _, item := range items {
		key = appendKey(key[:0], item)
		i, seen := places[string(key)]
		if !seen {
			i, groups = len(groups), append(groups, nil)
			places[string(key)] = i
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func (l Labels) appendValues(key []byte, keys []string) []byte {
	for _, k := range keys {
		key = appendText(key, l.Get(k))
	}
	return key
}
