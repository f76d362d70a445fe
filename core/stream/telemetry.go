package stream

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/windhover-apm/windhover/core/journal"
)

// telemetry is what the pipeline tells of itself at /metrics.
type telemetry struct {
	entries       *prometheus.CounterVec
	rows          *prometheus.CounterVec
	storedThrough prometheus.Gauge
}

func newTelemetry(registry prometheus.Registerer) telemetry {
	register := promauto.With(registry)
	return telemetry{
		entries: register.NewCounterVec(prometheus.CounterOpts{
			Name: "windhover_analysed_total", Help: "Messages read from the journal.",
		}, []string{"format"}),
		rows: register.NewCounterVec(prometheus.CounterOpts{
			Name: "windhover_stored_rows_total", Help: "Records and deltas that storage has taken.",
		}, []string{"table"}),
		storedThrough: register.NewGauge(prometheus.GaugeOpts{
			Name: "windhover_stored_through_timestamp_seconds", Help: "Receipt time of the newest message that is stored with all before it.",
		}),
	}
}

func (t telemetry) countEntries(byFormat *[journal.Formats]int) {
	for format, n := range byFormat {
		if n > 0 {
			t.entries.WithLabelValues(journal.Format(format).String()).Add(float64(n))
		}
	}
}
