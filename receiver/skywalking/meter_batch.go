package skywalking

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

const (
	meterSilence = time.Second
	// maxMeterBatchSize is some 40,000 meters. It bounds the memory of analysis.
	maxMeterBatchSize = 4 << 20
	maxMeterSize      = 64 << 10
	maxMeterLabels    = 128
	// meterPatience is how long a batch waits for room in the journal once its stream has broken.
	meterPatience = 5 * time.Second
)

// meterBatcher cuts a stream into batches, each a round of one instance's meters, and journals them.
type meterBatcher struct {
	// mu is shared by the stream's handler and the timer that notices silence.
	mu sync.Mutex
	*delivery
	// service and instance last for the stream, and timestamp for the batch.
	service, instance string
	timestamp         int64
	payload           []byte
	size              int
	series            map[string]bool
	heard             time.Time
	// err is the first failure of the journal.
	err error
}

// meterStream is a method whose messages take gives to a batcher. What has come is journaled however the stream ends.
func (in intake) meterStream(name string, take func(*meterBatcher, context.Context, []byte)) method {
	return in.clientStream(name, func(stream grpc.ServerStream, d *delivery) error {
		ctx, cancel := outlast(stream.Context(), meterPatience)
		defer cancel()
		b := &meterBatcher{delivery: d, series: map[string]bool{}}
		silence := in.core.Clock.AfterFunc(meterSilence, func() {
			_ = b.locked(func() { b.flushIfSilent(ctx) }) // The handler reports it.
		})
		defer silence.Stop()

		err := receiveAll(stream, func(payload []byte) error {
			return b.locked(func() {
				take(b, ctx, payload)
				b.heard = in.core.Clock.Now()
				silence.Reset(meterSilence)
			})
		})
		return cmp.Or(b.locked(func() { b.flush(ctx) }), err)
	})
}

// outlast returns a context that ends some time after its parent.
func outlast(parent context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	stop := context.AfterFunc(parent, func() { time.AfterFunc(by, cancel) })
	return ctx, func() {
		stop()
		cancel()
	}
}

func (b *meterBatcher) locked(do func()) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
	return b.err
}

// addCollection ends a batch with the message. A damaged one keeps the meters before the damage.
func (b *meterBatcher) addCollection(ctx context.Context, collection []byte) {
	for len(collection) > 0 {
		number, element, rest, err := nextField(collection)
		if err != nil {
			b.refuse(malformed(err))
		} else if number == 1 {
			b.addMeter(ctx, element)
		}
		collection = rest
	}
	b.flush(ctx)
}

func (b *meterBatcher) addMeter(ctx context.Context, encoded []byte) {
	data, fault := checkMeter(encoded)
	if fault != nil {
		b.refuse(fault)
		return
	}
	differs := func(held, named string) bool { return held != "" && named != "" && held != named }
	if b.series[data.series] || differs(b.service, data.GetService()) || differs(b.instance, data.GetServiceInstance()) {
		b.flush(ctx)
	} else if b.size+data.size > maxMeterBatchSize {
		sameRound := b.timestamp
		b.flush(ctx)
		b.timestamp = sameRound
	}
	b.service, b.instance = cmp.Or(data.GetService(), b.service), cmp.Or(data.GetServiceInstance(), b.instance)
	b.timestamp = cmp.Or(max(data.GetTimestamp(), 0), b.timestamp)
	if data.GetMetric() != nil {
		b.series[data.series] = true
		b.size += data.size
		b.append(encoded)
	}
}

// checkedMeter is a message that is well-formed and within the limits.
type checkedMeter struct {
	*agent.MeterData
	// series is a text that only meters of the same name and labels share.
	series string
	// size is the bytes, and one more for each label of each bucket, which analysis spells out.
	size int
}

func checkMeter(encoded []byte) (checkedMeter, *analysis.Fault) {
	m := checkedMeter{MeterData: new(agent.MeterData), size: len(encoded)}
	if m.size <= maxMeterSize {
		if err := proto.Unmarshal(encoded, m.MeterData); err != nil {
			return m, malformed(err)
		}
	}
	name, labels := m.GetSingleValue().GetName(), m.GetSingleValue().GetLabels()
	if histogram := m.GetHistogram(); histogram != nil {
		name, labels = histogram.GetName(), histogram.GetLabels()
		m.size += len(histogram.GetValues()) * (len(labels) + addedMeterLabels)
	}
	if m.size > maxMeterSize || len(labels) > maxMeterLabels {
		return m, &analysis.Fault{Reason: "too_large", Err: fmt.Errorf("a meter is over %d bytes or %d labels", maxMeterSize, maxMeterLabels)}
	}
	m.series = string(append(meterLabels(labels).AppendKey(make([]byte, 0, 256)), name...))
	return m, nil
}

// append adds an element to the payload, which is a MeterDataCollection.
func (b *meterBatcher) append(element []byte) {
	b.payload = protowire.AppendBytes(protowire.AppendTag(b.payload, 1, protowire.BytesType), element)
}

// flushIfSilent allows for a message that came while the timer was firing.
func (b *meterBatcher) flushIfSilent(ctx context.Context) {
	if b.core.Clock.Since(b.heard) >= meterSilence {
		b.flush(ctx)
	}
}

func (b *meterBatcher) flush(ctx context.Context) {
	if len(b.payload) == 0 {
		return
	}
	common, err := proto.Marshal(&agent.MeterData{Service: b.service, ServiceInstance: b.instance, Timestamp: b.timestamp})
	if err == nil {
		b.append(common)
		err = b.add(ctx, message{format: journal.MeterBatch}, b.payload)
	}
	b.err, b.payload, b.size, b.timestamp, b.series = cmp.Or(b.err, err), nil, 0, 0, map[string]bool{}
}
