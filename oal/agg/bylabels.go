package agg

import (
	"maps"
	"slices"
)

// ByLabels applies a plain function to the samples of each set of labels. Like the labels of LabelCount,
// sets past MaxLabelLimit are pooled, under the key and value OtherLabel, in a way that ignores order.
type ByLabels struct {
	// scratch does the work of the function on the encoded states.
	scratch Meter
	// states are keyed by encoded labels.
	states map[string][]byte
}

func byLabels(scratch Meter) *ByLabels {
	return &ByLabels{scratch: scratch, states: map[string][]byte{}}
}

// Observe takes a sample, whose labels are sorted by key.
func (b *ByLabels) Observe(labels []Label, value, time int64) {
	b.scratch.Reset()
	b.scratch.Observe(value, time)
	b.addScratch(encodeLabels(labels))
}

func (b *ByLabels) addScratch(key string) {
	held, found := b.states[key]
	if found {
		_ = b.scratch.Merge(held) // It was encoded here.
	}
	b.states[key] = b.scratch.Encode(held[:0])
}

func (b *ByLabels) load(state []byte) error {
	b.scratch.Reset()
	return b.scratch.Merge(state)
}

func encodeLabels(labels []Label) string {
	key := make([]byte, 0, 128)
	for _, label := range labels {
		key = appendBytes(appendBytes(key, label.Key), label.Value)
	}
	return string(key)
}

func decodeLabels(key string) (labels []Label) {
	for d := (decoder{rest: []byte(key)}); d.more(); {
		labels = append(labels, Label{Key: string(d.bytes()), Value: string(d.bytes())})
	}
	return labels
}

// settle pools what is past the limit, and returns the keys in order.
func (b *ByLabels) settle() []string {
	keys := slices.Sorted(maps.Keys(b.states))
	if len(keys) <= MaxLabelLimit {
		return keys
	}
	other := encodeLabels([]Label{{OtherLabel, OtherLabel}})
	for _, key := range slices.DeleteFunc(keys, func(key string) bool { return key == other })[MaxLabelLimit:] {
		if b.load(b.states[key]) == nil {
			delete(b.states, key)
			b.addScratch(other)
		}
	}
	return slices.Sorted(maps.Keys(b.states))
}

// Encode implements State.
func (b *ByLabels) Encode(dst []byte) []byte {
	for _, key := range b.settle() {
		dst = append(appendCount(appendBytes(dst, key), int64(len(b.states[key]))), b.states[key]...)
	}
	return dst
}

// Merge implements State.
func (b *ByLabels) Merge(encoded []byte) error {
	check := decoder{rest: encoded}
	for check.more() {
		check.bytes()
		check.require(b.load(check.bytes()) == nil)
	}
	if err := check.finish(); err != nil {
		return err
	}
	for d := (decoder{rest: encoded}); d.more(); {
		if key := d.bytes(); b.load(d.bytes()) == nil {
			b.addScratch(string(key))
		}
	}
	return nil
}

// Reset implements State.
func (b *ByLabels) Reset() { clear(b.states) }

// Result implements State.
func (b *ByLabels) Result(minutes int64) (result Result) {
	for _, key := range b.settle() {
		if b.load(b.states[key]) == nil {
			result.Series = append(result.Series, Series{Labels: decodeLabels(key), Value: b.scratch.Result(minutes).Value})
		}
	}
	return result
}
