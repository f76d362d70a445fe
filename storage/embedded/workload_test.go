package embedded

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/VictoriaMetrics/easyproto"

	"github.com/windhover-apm/windhover/storage"
)

const (
	workloadStart    = 1_800_000_000_000
	workloadServices = 48
)

// segmentModel is like the server's, for bodies that keep each tag in a top-level field.
func segmentModel() *storage.Model {
	return &storage.Model{
		Name: "segment", Kind: storage.Records, ClusterBy: []string{"service", "endpoint"},
		Columns: []storage.Column{
			{Name: "service", Type: storage.Text},
			{Name: "instance", Type: storage.Text},
			{Name: "endpoint", Type: storage.Text},
			{Name: "segment_id", Type: storage.Text, Unique: true},
			{Name: "latency", Type: storage.Int},
			{Name: "error", Type: storage.Int},
		},
		Terms: func(body []byte, yield func(storage.Term)) {
			var field easyproto.FieldContext
			var key string
			for err := error(nil); len(body) > 0 && err == nil; {
				switch body, err = field.NextField(body); field.FieldNum {
				case tagKeyField:
					key, _ = field.String()
				case tagValueField:
					value, _ := field.String()
					yield(storage.Term{Key: key, Value: value})
				}
			}
		},
	}
}

const (
	tagKeyField = iota + 1
	tagValueField
	nameField
	timeField
)

// workload makes traces of four segments of about 900 bytes, some 3,000 segments to a second.
type workload struct {
	rng     *rand.Rand
	seq     uint64
	encoder easyproto.Marshaler
}

func newWorkload() *workload { return &workload{rng: rand.New(rand.NewPCG(1, 2))} }

func serviceName(n int) string { return fmt.Sprint("shop::service-", n%workloadServices) }

func (w *workload) batch(size int) []storage.Record {
	records := make([]storage.Record, 0, size+3)
	for len(records) < size {
		route := w.rng.IntN(1 + w.rng.IntN(480))
		var trace, parent string
		for depth := range 4 {
			w.seq++
			endpoint := (route+131*depth)%480*4 + depth
			process := fmt.Sprintf("%032x", uint64(endpoint%workloadServices*4+w.rng.IntN(4)+1)*0x9e3779b97f4a7c15)
			id := fmt.Sprintf("%s.%d.%d%04d", process, w.rng.IntN(200), workloadStart+w.seq/3, w.seq%10_000)
			if depth == 0 {
				trace = id
			}
			records = append(records, w.segment(trace, parent, id, process, endpoint))
			parent = id
		}
	}
	return records
}

func (w *workload) segment(trace, parent, id, process string, endpoint int) storage.Record {
	start, latency := workloadStart+int64(w.seq/3), int64(40*w.rng.ExpFloat64())
	failed, order := w.rng.Int64N(25)/24, strconv.FormatUint(w.seq, 10)
	service, path := serviceName(endpoint), fmt.Sprint("/api/v1/resource-", endpoint/workloadServices)

	w.encoder.Reset()
	body := w.encoder.MessageMarshaler()
	span := func(name string, tags ...string) {
		body.AppendString(nameField, name)
		body.AppendInt64(timeField, start+w.rng.Int64N(latency+1))
		body.AppendInt64(timeField, start+latency)
		for i, text := range tags {
			body.AppendString(uint32(tagKeyField+i%2), text)
		}
	}
	for _, text := range []string{service, process, trace, parent} {
		body.AppendString(nameField, text)
	}
	for n := range 2 {
		span("Postgres/PreparedStatement/executeQuery", "db.type", "Postgres", "db.instance", "shop", "db.statement",
			fmt.Sprintf("select id, name, price, stock, updated_at from table_%d where owner = $1 order by updated_at limit $2", (endpoint+n)%50))
	}
	span("Redis/get", "cache.type", "Redis", "cache.key", "order:"+order)
	span(path, "url", "http://shop.example"+path+"/"+order, "http.method", "GET", "http.status_code", fmt.Sprint(200+300*failed), "order.id", order)

	return storage.Record{Seq: w.seq, Row: storage.Row{
		Time: start, Key: trace, Body: w.encoder.Marshal(nil),
		Values: []storage.Value{{Text: service}, {Text: process}, {Text: path}, {Text: id}, {Int: latency}, {Int: failed}},
	}}
}
