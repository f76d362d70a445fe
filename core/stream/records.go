package stream

import "github.com/windhover-apm/windhover/storage"

// Records is the stream of one model's records. It is used on the analysis goroutine.
type Records struct {
	model  *storage.Model
	owner  *Registry
	batch  []storage.Record
	values []storage.Value
}

// valuesPerSlab is how many column values are allocated at a time.
const valuesPerSlab = 1024

// Add stores a record of the entry that is being analysed; an entry has fewer records than bytes.
// The key, the body and the values' text may alias the entry, and must not change afterwards.
func (r *Records) Add(time int64, key string, body []byte, values ...storage.Value) {
	if cap(r.values) < len(values) {
		r.values = make([]storage.Value, 0, max(valuesPerSlab, len(values)))
	}
	own := r.values[:len(values):len(values)]
	r.values = r.values[len(values):len(values)]
	copy(own, values)
	r.batch = append(r.batch, storage.Record{Row: storage.Row{Time: time, Key: key, Values: own, Body: body}, Seq: r.owner.seq})
	r.owner.seq++
	r.owner.recordBytes += len(body)
}

func (r *Records) take() []storage.Record {
	batch := r.batch
	r.batch, r.values = make([]storage.Record, 0, len(batch)), nil
	return batch
}
