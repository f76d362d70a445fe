package skywalking

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
	"github.com/windhover-apm/windhover/receiver/meter"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

// Meters is the provider of the module receiver-meter.
type Meters struct {
	module.Base
	intake
	analyzer *meter.Analyzer
}

// NewMeters loads the active rule files and returns the provider.
func NewMeters(c *core.Core, activeFiles []string) (*Meters, error) {
	analyzer, err := meter.New(c, meter.AgentRules, activeFiles)
	if err != nil {
		return nil, err
	}
	return &Meters{intake: intake{c}, analyzer: analyzer}, nil
}

// Prepare implements module.Provider.
func (m *Meters) Prepare() error {
	m.core.Streams.Handle(journal.MeterBatch, func(entry *journal.Entry) {
		if batch, fault := m.decode(entry); fault == nil {
			m.analyzer.Analyse(batch, entry.Sender)
		} else {
			m.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: fault.Reason}, entry.Sender, "message", "meters", "error", fault.Err)
		}
	})
	collect := m.meterStream("collect", (*meterBatcher).addMeter)
	m.serve("skywalking.v3.MeterReportService", collect, m.meterStream("collectBatch", (*meterBatcher).addCollection))
	m.serve("MeterReportService", collect)
	return nil
}

// decode reads a collection whose last element has the identity and the time of all.
func (m *Meters) decode(entry *journal.Entry) (mal.Batch, *analysis.Fault) {
	var collection agent.MeterDataCollection
	if err := proto.Unmarshal(entry.Payload, &collection); err != nil {
		return mal.Batch{}, malformed(err)
	}
	var common *agent.MeterData
	meters := collection.GetMeterData()
	if last := len(meters) - 1; last >= 0 {
		meters, common = meters[:last], meters[last]
	}
	if entity.IsBlank(common.GetService()) || entity.IsBlank(common.GetServiceInstance()) {
		return mal.Batch{}, &analysis.Fault{Reason: "no_service", Err: errors.New("the meters name no service or no instance")}
	}
	at := cmp.Or(common.GetTimestamp(), entry.Received)
	batch := mal.Batch{Families: make(map[string][]mal.Sample, len(meters)), BoundUnit: time.Millisecond, Received: entry.Received}
	add := func(name string, labels mal.Labels, value float64) {
		if !math.IsNaN(value) {
			labels = labels.Set("instance", common.GetServiceInstance()).Set("service", common.GetService())
			batch.Families[name] = append(batch.Families[name], mal.Sample{Labels: labels, Value: value, Time: at})
		}
	}
	for _, data := range meters {
		if single := data.GetSingleValue(); single != nil {
			add(single.GetName(), meterLabels(single.GetLabels()), single.GetValue())
		}
		histogram := data.GetHistogram()
		for _, bucket := range histogram.GetValues() {
			add(histogram.GetName(), meterLabels(histogram.GetLabels()).Set("le", lowerBound(bucket)), float64(bucket.GetCount()))
		}
	}
	return batch, analysis.CheckTime("the meters' timestamp", at, entry.Received, m.core.Settings.MetricsTTL())
}

// addedMeterLabels are service, instance and le.
const addedMeterLabels = 3

func meterLabels(reported []*agent.Label) mal.Labels {
	labels := make(mal.Labels, 0, len(reported)+addedMeterLabels)
	for _, label := range reported {
		labels = labels.Set(label.GetName(), label.GetValue())
	}
	return labels
}

// lowerBound writes a bound as Java does below ten million, which rules that match the label expect.
func lowerBound(bucket *agent.MeterBucketValue) string {
	if bucket.GetIsNegativeInfinity() {
		return strconv.Itoa(math.MinInt64)
	}
	text := strconv.FormatFloat(bucket.GetBucket(), 'f', -1, 64)
	if !strings.ContainsAny(text, ".IN") {
		text += ".0"
	}
	return text
}
