package shop

import (
	"time"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

// reportMeters makes a batch of each reading. Its first meter says whose it is.
func reportMeters(read func(reading) []*agent.MeterData) func(*Report, []reading) {
	return func(report *Report, readings []reading) {
		for _, r := range readings {
			batch := read(r)
			batch[0].Service, batch[0].ServiceInstance, batch[0].Timestamp = r.instance.Service, r.instance.Name, r.at.UnixMilli()
			report.Meters = append(report.Meters, &agent.MeterDataCollection{MeterData: batch})
		}
	}
}

func pythonMeters(r reading) []*agent.MeterData {
	return []*agent.MeterData{
		meter("instance_pvm_total_cpu_utilization", r.busy(41)),
		meter("instance_pvm_process_cpu_utilization", r.busy(23)),
		meter("instance_pvm_total_mem_utilization", r.steady(52)),
		meter("instance_pvm_process_mem_utilization", r.steady(7)),
		meter("instance_pvm_gc_g0", r.counter(1.5)),
		meter("instance_pvm_gc_g1", r.counter(0.14)),
		meter("instance_pvm_gc_g2", r.counter(0.012)),
		meter("instance_pvm_gc_time", r.counter(0.9)),
		meter("instance_pvm_thread_active_count", r.busy(14)),
	}
}

func nodeJSMeters(r reading) []*agent.MeterData {
	young, old := r.sawtooth(2*mib, 15*mib, 47*time.Second), r.sawtooth(48*mib, 110*mib, 7*time.Minute)
	return []*agent.MeterData{
		meter("instance_nodejs_process_cpu", r.busy(16)),
		meter("instance_nodejs_new_space_used", young),
		meter("instance_nodejs_old_space_used", old),
		meter("instance_nodejs_heap_used", young+old),
		meter("instance_nodejs_heap_total", r.steady(144*mib)),
		meter("instance_nodejs_heap_limit", 2096*mib),
		meter("instance_nodejs_rss", r.steady(215*mib)),
		meter("instance_nodejs_external_memory", r.busy(9*mib)),
		meter("instance_nodejs_array_buffers", r.busy(3*mib)),
		meter("instance_nodejs_malloced_memory", r.steady(1.2*mib)),
		meter("instance_nodejs_peak_malloced_memory", 8*mib),
		meter("instance_nodejs_uptime", r.uptime()),
	}
}

func goMeters(r reading) []*agent.MeterData {
	const microsecond = float64(time.Microsecond) // durations are in nanoseconds
	heap, collections := r.sawtooth(18*mib, 36*mib, 47*time.Second), r.counter(0.2)
	return []*agent.MeterData{
		meter("instance_golang_live_goroutines_num", r.busy(85)),
		meter("instance_golang_os_threads_num", r.steady(12)),
		meter("instance_golang_gc_heap_objects", heap/160),
		meter("instance_golang_gc_heap_goal", r.steady(40*mib)),
		meter("instance_golang_heap_alloc_size", r.counter(3.6*mib)),
		meter("instance_golang_heap_frees", r.counter(3.59*mib)),
		meter("instance_golang_cgo_calls", r.counter(0.3)),
		typedMeter("instance_golang_gc_count_labeled", "automatic", collections),
		typedMeter("instance_golang_gc_count_labeled", "forced", 0),
		typedMeter("instance_golang_gc_count_labeled", "total", collections),
		typedMeter("instance_golang_memory_heap_labeled", "objects", heap),
		typedMeter("instance_golang_memory_heap_labeled", "free", 42*mib-heap),
		typedMeter("instance_golang_memory_heap_labeled", "stacks", r.busy(2*mib)),
		typedMeter("instance_golang_metadata_mcache_labeled", "inuse", 4832),
		typedMeter("instance_golang_metadata_mcache_labeled", "free", 10872),
		typedMeter("instance_golang_metadata_mspan_labeled", "inuse", r.steady(410_000)),
		typedMeter("instance_golang_metadata_mspan_labeled", "free", r.steady(95_000)),
		r.histogram("instance_golang_gc_pauses", 250*microsecond, 0.4),
		r.histogram("instance_golang_sched_latencies", 125*microsecond, 900),
		r.histogram("instance_golang_gc_heap_allocs_by_size", 256, 9000),
		r.histogram("instance_golang_gc_heap_frees_by_size", 256, 8990),
	}
}

func meter(name string, value float64, labels ...*agent.Label) *agent.MeterData {
	return &agent.MeterData{Metric: &agent.MeterData_SingleValue{
		SingleValue: &agent.MeterSingleValue{Name: name, Labels: labels, Value: value},
	}}
}

func typedMeter(name, kind string, value float64) *agent.MeterData {
	return meter(name, value, &agent.Label{Name: "type", Value: kind})
}

// histogram counts since the start, in buckets that double in width from the lowest bound.
func (r reading) histogram(name string, lowest, perSecond float64) *agent.MeterData {
	h := &agent.MeterHistogram{Name: name}
	for i, share := range []float64{0.3, 0.32, 0.2, 0.1, 0.05, 0.022, 0.008} {
		h.Values = append(h.Values, &agent.MeterBucketValue{Bucket: lowest * float64(int(1)<<i), Count: int64(r.counter(share * perSecond))})
	}
	return &agent.MeterData{Metric: &agent.MeterData_Histogram{Histogram: h}}
}
