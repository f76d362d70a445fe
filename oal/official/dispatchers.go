// Code generated from OAL rules by oal/gen. DO NOT EDIT.

package official

import (
	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/source"
)

func dispatchers() []oal.Generated {
	return []oal.Generated{
		{Fingerprint: "a7016b55e2e335fc2be34189", Run: func(f *oal.Frame) {
			dispatchService(f, f.Source().(*source.Service))
		}},
		{Fingerprint: "b281db5639b0f1bb013d9946", Run: func(f *oal.Frame) {
			dispatchServiceInstance(f, f.Source().(*source.ServiceInstance))
		}},
		{Fingerprint: "95f9e206ea9f5e11a6242879", Run: func(f *oal.Frame) {
			dispatchEndpoint(f, f.Source().(*source.Endpoint))
		}},
		{Fingerprint: "6c3895880e894738fab21b2f", Run: func(f *oal.Frame) {
			dispatchServiceRelation(f, f.Source().(*source.ServiceRelation))
		}},
		{Fingerprint: "98c1a8db7e4133412be843c3", Run: func(f *oal.Frame) {
			dispatchServiceInstanceRelation(f, f.Source().(*source.ServiceInstanceRelation))
		}},
		{Fingerprint: "b2bdf90b757d9e4ac5fdcde4", Run: func(f *oal.Frame) {
			dispatchEndpointRelation(f, f.Source().(*source.EndpointRelation))
		}},
		{Fingerprint: "b705e2c9a8cfbb1a77b306b9", Run: func(f *oal.Frame) {
			dispatchDatabaseAccess(f, f.Source().(*source.DatabaseAccess))
		}},
		{Fingerprint: "4e549ca6787b124dc3f93834", Run: func(f *oal.Frame) {
			dispatchCacheAccess(f, f.Source().(*source.CacheAccess))
		}},
		{Fingerprint: "25514c3b86ec8d5f63d20006", Run: func(f *oal.Frame) {
			dispatchMQAccess(f, f.Source().(*source.MQAccess))
		}},
		{Fingerprint: "941a42d301fda372f02f2518", Run: func(f *oal.Frame) {
			dispatchMQEndpointAccess(f, f.Source().(*source.MQEndpointAccess))
		}},
		{Fingerprint: "08b69ad89e58aba58bc8e6e4", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMCPU(f, f.Source().(*source.ServiceInstanceJVMCPU))
		}},
		{Fingerprint: "89eb193e2f007e7c6bf953be", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMMemory(f, f.Source().(*source.ServiceInstanceJVMMemory))
		}},
		{Fingerprint: "9ec8cf329b28509396aa5e56", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMMemoryPool(f, f.Source().(*source.ServiceInstanceJVMMemoryPool))
		}},
		{Fingerprint: "9d665b5393469b40f4cae8de", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMGC(f, f.Source().(*source.ServiceInstanceJVMGC))
		}},
		{Fingerprint: "ee279e7b5903cc7e83742924", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMThread(f, f.Source().(*source.ServiceInstanceJVMThread))
		}},
		{Fingerprint: "9e36f70585a86f99a77f0e09", Run: func(f *oal.Frame) {
			dispatchServiceInstanceJVMClass(f, f.Source().(*source.ServiceInstanceJVMClass))
		}},
		{Fingerprint: "288b28c685c8cf9dd0f6e366", Run: func(f *oal.Frame) {
			dispatchServiceInstanceCLRCPU(f, f.Source().(*source.ServiceInstanceCLRCPU))
		}},
		{Fingerprint: "293ebe152e25e83059782e6a", Run: func(f *oal.Frame) {
			dispatchServiceInstanceCLRGC(f, f.Source().(*source.ServiceInstanceCLRGC))
		}},
		{Fingerprint: "b6278fd12fbd8627b8892747", Run: func(f *oal.Frame) {
			dispatchServiceInstanceCLRThread(f, f.Source().(*source.ServiceInstanceCLRThread))
		}},
		{Fingerprint: "d014922822352f4486dad29f", Run: func(f *oal.Frame) {
			dispatchBrowserAppTraffic(f, f.Source().(*source.BrowserAppTraffic))
		}},
		{Fingerprint: "a555055ecc54d5cc4bf324a1", Run: func(f *oal.Frame) {
			dispatchBrowserAppSingleVersionTraffic(f, f.Source().(*source.BrowserAppSingleVersionTraffic))
		}},
		{Fingerprint: "2da0ec5f634482e07db608f9", Run: func(f *oal.Frame) {
			dispatchBrowserAppPageTraffic(f, f.Source().(*source.BrowserAppPageTraffic))
		}},
		{Fingerprint: "416ca5f309daafd269f1a96f", Run: func(f *oal.Frame) {
			dispatchBrowserAppPagePerf(f, f.Source().(*source.BrowserAppPagePerf))
		}},
		{Fingerprint: "31bf0c046d73ba7209e5ac69", Run: func(f *oal.Frame) {
			dispatchBrowserAppResourcePerf(f, f.Source().(*source.BrowserAppResourcePerf))
		}},
		{Fingerprint: "4378bc1d55c633e5838edfd4", Run: func(f *oal.Frame) {
			dispatchBrowserAppWebVitalsPerf(f, f.Source().(*source.BrowserAppWebVitalsPerf))
		}},
		{Fingerprint: "490dbe57778190262db932e0", Run: func(f *oal.Frame) {
			dispatchBrowserAppWebInteractionPerf(f, f.Source().(*source.BrowserAppWebInteractionPerf))
		}},
	}
}

func dispatchService(f *oal.Frame, s *source.Service) {
	// service_resp_time
	f.State(0).(*agg.LongAvg).Add(int64(s.Latency))
	// service_sla
	f.State(1).(*agg.Percent).Add(s.Status)
	// service_cpm
	f.State(2).(*agg.CPM).Add()
	// service_percentile
	f.State(3).(*agg.Percentile).Add(int64(s.Latency), 10)
	// service_apdex
	f.State(4).(*agg.Apdex).Add(int64(s.Latency), f.ApdexThreshold(s.Name), s.Status)
	// service_calls
	f.State(7).(*agg.Count).Add()
	// service_errors
	f.State(8).(*agg.Count).AddIf(!(s.Status))
	// service_latency
	f.State(9).(*agg.Quantile).Add(int64(s.Latency))
	f.Decorate(s.Decoration())
	if oal.Equal(int64(s.Type), 7) {
		// service_mq_consume_count
		f.State(5).(*agg.Count).Add()
		if s.Tag("transmission.latency").Valid {
			if f.Castable("service_mq_consume_latency", "tag[\"transmission.latency\"]", s.Tag("transmission.latency").Value, s.Tag("transmission.latency").Valid, 64) {
				// service_mq_consume_latency
				f.State(6).(*agg.LongAvg).Add(oal.Cast(s.Tag("transmission.latency").Value))
			}
		}
	}
	if s.SideCar.Present() {
		// service_sidecar_internal_req_latency_nanos
		f.State(10).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
		// service_sidecar_internal_resp_latency_nanos
		f.State(11).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
	}
}

func dispatchServiceInstance(f *oal.Frame, s *source.ServiceInstance) {
	// service_instance_sla
	f.State(0).(*agg.Percent).Add(s.Status)
	// service_instance_resp_time
	f.State(1).(*agg.LongAvg).Add(int64(s.Latency))
	// service_instance_cpm
	f.State(2).(*agg.CPM).Add()
	// service_instance_calls
	f.State(3).(*agg.Count).Add()
	// service_instance_errors
	f.State(4).(*agg.Count).AddIf(!(s.Status))
	// service_instance_latency
	f.State(5).(*agg.Quantile).Add(int64(s.Latency))
	if s.SideCar.Present() {
		// service_instance_sidecar_internal_req_latency_nanos
		f.State(6).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
		// service_instance_sidecar_internal_resp_latency_nanos
		f.State(7).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
	}
}

func dispatchEndpoint(f *oal.Frame, s *source.Endpoint) {
	// endpoint_cpm
	f.State(0).(*agg.CPM).Add()
	// endpoint_resp_time
	f.State(1).(*agg.LongAvg).Add(int64(s.Latency))
	// endpoint_sla
	f.State(2).(*agg.Percent).Add(s.Status)
	// endpoint_percentile
	f.State(3).(*agg.Percentile).Add(int64(s.Latency), 10)
	// endpoint_calls
	f.State(5).(*agg.Count).Add()
	// endpoint_errors
	f.State(6).(*agg.Count).AddIf(!(s.Status))
	// endpoint_latency
	f.State(7).(*agg.Quantile).Add(int64(s.Latency))
	f.Decorate(s.Decoration())
	if oal.Equal(int64(s.Type), 7) {
		if s.Tag("transmission.latency").Valid {
			if f.Castable("endpoint_mq_consume_latency", "tag[\"transmission.latency\"]", s.Tag("transmission.latency").Value, s.Tag("transmission.latency").Valid, 64) {
				// endpoint_mq_consume_latency
				f.State(4).(*agg.LongAvg).Add(oal.Cast(s.Tag("transmission.latency").Value))
			}
		}
	}
	if s.SideCar.Present() {
		// endpoint_sidecar_internal_req_latency_nanos
		f.State(8).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
		// endpoint_sidecar_internal_resp_latency_nanos
		f.State(9).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
	}
}

func dispatchServiceRelation(f *oal.Frame, s *source.ServiceRelation) {
	if oal.Equal(int64(s.DetectPoint), 2) {
		// service_relation_client_cpm
		f.State(0).(*agg.CPM).Add()
		// service_relation_client_call_sla
		f.State(2).(*agg.Percent).Add(s.Status)
		// service_relation_client_resp_time
		f.State(4).(*agg.LongAvg).Add(int64(s.Latency))
		// service_relation_client_percentile
		f.State(6).(*agg.Percentile).Add(int64(s.Latency), 10)
		// service_relation_client_calls
		f.State(8).(*agg.Count).Add()
		// service_relation_client_errors
		f.State(9).(*agg.Count).AddIf(!(s.Status))
		// service_relation_client_latency
		f.State(10).(*agg.Quantile).Add(int64(s.Latency))
		// service_relation_client_side
		f.State(18).(*agg.Distinct).Add(int64(s.ComponentID))
	}
	if oal.Equal(int64(s.DetectPoint), 1) {
		// service_relation_server_cpm
		f.State(1).(*agg.CPM).Add()
		// service_relation_server_call_sla
		f.State(3).(*agg.Percent).Add(s.Status)
		// service_relation_server_resp_time
		f.State(5).(*agg.LongAvg).Add(int64(s.Latency))
		// service_relation_server_percentile
		f.State(7).(*agg.Percentile).Add(int64(s.Latency), 10)
		// service_relation_server_calls
		f.State(11).(*agg.Count).Add()
		// service_relation_server_errors
		f.State(12).(*agg.Count).AddIf(!(s.Status))
		// service_relation_server_latency
		f.State(13).(*agg.Quantile).Add(int64(s.Latency))
		// service_relation_server_side
		f.State(19).(*agg.Distinct).Add(int64(s.ComponentID))
	}
	if s.SideCar.Present() {
		if oal.Equal(int64(s.DetectPoint), 2) {
			// service_client_sidecar_internal_req_latency_nanos
			f.State(14).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
			// service_client_sidecar_internal_resp_latency_nanos
			f.State(15).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
		}
		if oal.Equal(int64(s.DetectPoint), 1) {
			// service_server_sidecar_internal_req_latency_nanos
			f.State(16).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
			// service_server_sidecar_internal_resp_latency_nanos
			f.State(17).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
		}
	}
}

func dispatchServiceInstanceRelation(f *oal.Frame, s *source.ServiceInstanceRelation) {
	if oal.Equal(int64(s.DetectPoint), 2) {
		// service_instance_relation_client_cpm
		f.State(0).(*agg.CPM).Add()
		// service_instance_relation_client_call_sla
		f.State(2).(*agg.Percent).Add(s.Status)
		// service_instance_relation_client_resp_time
		f.State(4).(*agg.LongAvg).Add(int64(s.Latency))
		// service_instance_relation_client_percentile
		f.State(6).(*agg.Percentile).Add(int64(s.Latency), 10)
		// service_instance_relation_client_side
		f.State(12).(*agg.Count).Add()
	}
	if oal.Equal(int64(s.DetectPoint), 1) {
		// service_instance_relation_server_cpm
		f.State(1).(*agg.CPM).Add()
		// service_instance_relation_server_call_sla
		f.State(3).(*agg.Percent).Add(s.Status)
		// service_instance_relation_server_resp_time
		f.State(5).(*agg.LongAvg).Add(int64(s.Latency))
		// service_instance_relation_server_percentile
		f.State(7).(*agg.Percentile).Add(int64(s.Latency), 10)
		// service_instance_relation_server_side
		f.State(13).(*agg.Count).Add()
	}
	if s.SideCar.Present() {
		if oal.Equal(int64(s.DetectPoint), 2) {
			// instance_client_sidecar_internal_req_latency_nanos
			f.State(8).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
			// instance_client_sidecar_internal_resp_latency_nanos
			f.State(9).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
		}
		if oal.Equal(int64(s.DetectPoint), 1) {
			// instance_server_sidecar_internal_req_latency_nanos
			f.State(10).(*agg.LongAvg).Add(int64(s.SideCar.InternalRequestLatencyNanos))
			// instance_server_sidecar_internal_resp_latency_nanos
			f.State(11).(*agg.LongAvg).Add(int64(s.SideCar.InternalResponseLatencyNanos))
		}
	}
}

func dispatchEndpointRelation(f *oal.Frame, s *source.EndpointRelation) {
	if oal.Equal(int64(s.DetectPoint), 1) {
		// endpoint_relation_cpm
		f.State(0).(*agg.CPM).Add()
		// endpoint_relation_resp_time
		f.State(1).(*agg.LongAvg).Add(int64(s.RPCLatency))
		// endpoint_relation_sla
		f.State(2).(*agg.Percent).Add(s.Status)
		// endpoint_relation_percentile
		f.State(3).(*agg.Percentile).Add(int64(s.RPCLatency), 10)
		// endpoint_relation_server_side
		f.State(4).(*agg.Count).Add()
	}
}

func dispatchDatabaseAccess(f *oal.Frame, s *source.DatabaseAccess) {
	// database_access_resp_time
	f.State(0).(*agg.LongAvg).Add(int64(s.Latency))
	// database_access_sla
	f.State(1).(*agg.Percent).Add(s.Status)
	// database_access_cpm
	f.State(2).(*agg.CPM).Add()
	// database_access_percentile
	f.State(3).(*agg.Percentile).Add(int64(s.Latency), 10)
}

func dispatchCacheAccess(f *oal.Frame, s *source.CacheAccess) {
	// cache_access_resp_time
	f.State(8).(*agg.LongAvg).Add(int64(s.Latency))
	// cache_access_sla
	f.State(9).(*agg.Percent).Add(s.Status)
	// cache_access_cpm
	f.State(10).(*agg.CPM).Add()
	// cache_access_percentile
	f.State(11).(*agg.Percentile).Add(int64(s.Latency), 10)
	if oal.Equal(int64(s.Operation), 2) {
		// cache_read_resp_time
		f.State(0).(*agg.LongAvg).Add(int64(s.Latency))
		// cache_read_sla
		f.State(1).(*agg.Percent).Add(s.Status)
		// cache_read_cpm
		f.State(2).(*agg.CPM).Add()
		// cache_read_percentile
		f.State(3).(*agg.Percentile).Add(int64(s.Latency), 10)
	}
	if oal.Equal(int64(s.Operation), 1) {
		// cache_write_resp_time
		f.State(4).(*agg.LongAvg).Add(int64(s.Latency))
		// cache_write_sla
		f.State(5).(*agg.Percent).Add(s.Status)
		// cache_write_cpm
		f.State(6).(*agg.CPM).Add()
		// cache_write_percentile
		f.State(7).(*agg.Percentile).Add(int64(s.Latency), 10)
	}
}

func dispatchMQAccess(f *oal.Frame, s *source.MQAccess) {
	if oal.Equal(int64(s.Operation), 1) {
		// mq_service_consume_cpm
		f.State(0).(*agg.CPM).Add()
		// mq_service_consume_sla
		f.State(1).(*agg.Percent).Add(s.Status)
		if s.HasTransmissionLatency() {
			// mq_service_consume_latency
			f.State(2).(*agg.LongAvg).Add(int64(s.TransmissionLatency))
			// mq_service_consume_percentile
			f.State(3).(*agg.Percentile).Add(oal.Narrow(int64(s.TransmissionLatency)), 10)
		}
	}
	if oal.Equal(int64(s.Operation), 2) {
		// mq_service_produce_cpm
		f.State(4).(*agg.CPM).Add()
		// mq_service_produce_sla
		f.State(5).(*agg.Percent).Add(s.Status)
	}
}

func dispatchMQEndpointAccess(f *oal.Frame, s *source.MQEndpointAccess) {
	if oal.Equal(int64(s.Operation), 1) {
		// mq_endpoint_consume_cpm
		f.State(0).(*agg.CPM).Add()
		// mq_endpoint_consume_sla
		f.State(3).(*agg.Percent).Add(s.Status)
		if s.HasTransmissionLatency() {
			// mq_endpoint_consume_latency
			f.State(1).(*agg.LongAvg).Add(int64(s.TransmissionLatency))
			// mq_endpoint_consume_percentile
			f.State(2).(*agg.Percentile).Add(oal.Narrow(int64(s.TransmissionLatency)), 10)
		}
	}
	if oal.Equal(int64(s.Operation), 2) {
		// mq_endpoint_produce_cpm
		f.State(4).(*agg.CPM).Add()
		// mq_endpoint_produce_sla
		f.State(5).(*agg.Percent).Add(s.Status)
	}
}

func dispatchServiceInstanceJVMCPU(f *oal.Frame, s *source.ServiceInstanceJVMCPU) {
	// instance_jvm_cpu
	f.State(0).(*agg.DoubleAvg).Add(s.UsePercent)
}

func dispatchServiceInstanceJVMMemory(f *oal.Frame, s *source.ServiceInstanceJVMMemory) {
	if s.HeapStatus {
		// instance_jvm_memory_heap
		f.State(0).(*agg.LongAvg).Add(int64(s.Used))
		if oal.GreaterOrEqual(int64(s.Max), 0) {
			// instance_jvm_memory_heap_max
			f.State(2).(*agg.LongAvg).Add(int64(s.Max))
		}
	}
	if !(s.HeapStatus) {
		// instance_jvm_memory_noheap
		f.State(1).(*agg.LongAvg).Add(int64(s.Used))
		if oal.GreaterOrEqual(int64(s.Max), 0) {
			// instance_jvm_memory_noheap_max
			f.State(3).(*agg.LongAvg).Add(int64(s.Max))
		}
	}
}

func dispatchServiceInstanceJVMMemoryPool(f *oal.Frame, s *source.ServiceInstanceJVMMemoryPool) {
	if oal.Equal(int64(s.PoolType), 1) {
		// instance_jvm_memory_pool_code_cache
		f.State(0).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 2) {
		// instance_jvm_memory_pool_newgen
		f.State(1).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 3) {
		// instance_jvm_memory_pool_oldgen
		f.State(2).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 4) {
		// instance_jvm_memory_pool_survivor
		f.State(3).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 5) {
		// instance_jvm_memory_pool_permgen
		f.State(4).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 6) {
		// instance_jvm_memory_pool_metaspace
		f.State(5).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 7) {
		// instance_jvm_memory_pool_zheap
		f.State(6).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 8) {
		// instance_jvm_memory_pool_compressed_class_space
		f.State(7).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 9) {
		// instance_jvm_memory_pool_codeheap_non_nmethods
		f.State(8).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 10) {
		// instance_jvm_memory_pool_codeheap_profiled_nmethods
		f.State(9).(*agg.LongAvg).Add(int64(s.Used))
	}
	if oal.Equal(int64(s.PoolType), 11) {
		// instance_jvm_memory_pool_codeheap_non_profiled_nmethods
		f.State(10).(*agg.LongAvg).Add(int64(s.Used))
	}
}

func dispatchServiceInstanceJVMGC(f *oal.Frame, s *source.ServiceInstanceJVMGC) {
	if oal.Equal(int64(s.Phase), 1) {
		// instance_jvm_young_gc_time
		f.State(0).(*agg.Sum).Add(int64(s.Duration))
		// instance_jvm_young_gc_count
		f.State(3).(*agg.Sum).Add(int64(s.Count))
	}
	if oal.Equal(int64(s.Phase), 2) {
		// instance_jvm_old_gc_time
		f.State(1).(*agg.Sum).Add(int64(s.Duration))
		// instance_jvm_old_gc_count
		f.State(4).(*agg.Sum).Add(int64(s.Count))
	}
	if oal.Equal(int64(s.Phase), 3) {
		// instance_jvm_normal_gc_time
		f.State(2).(*agg.Sum).Add(int64(s.Duration))
		// instance_jvm_normal_gc_count
		f.State(5).(*agg.Sum).Add(int64(s.Count))
	}
}

func dispatchServiceInstanceJVMThread(f *oal.Frame, s *source.ServiceInstanceJVMThread) {
	// instance_jvm_thread_live_count
	f.State(0).(*agg.LongAvg).Add(int64(s.LiveCount))
	// instance_jvm_thread_daemon_count
	f.State(1).(*agg.LongAvg).Add(int64(s.DaemonCount))
	// instance_jvm_thread_peak_count
	f.State(2).(*agg.LongAvg).Add(int64(s.PeakCount))
	// instance_jvm_thread_runnable_state_thread_count
	f.State(3).(*agg.LongAvg).Add(int64(s.RunnableStateThreadCount))
	// instance_jvm_thread_blocked_state_thread_count
	f.State(4).(*agg.LongAvg).Add(int64(s.BlockedStateThreadCount))
	// instance_jvm_thread_waiting_state_thread_count
	f.State(5).(*agg.LongAvg).Add(int64(s.WaitingStateThreadCount))
	// instance_jvm_thread_timed_waiting_state_thread_count
	f.State(6).(*agg.LongAvg).Add(int64(s.TimedWaitingStateThreadCount))
}

func dispatchServiceInstanceJVMClass(f *oal.Frame, s *source.ServiceInstanceJVMClass) {
	// instance_jvm_class_loaded_class_count
	f.State(0).(*agg.LongAvg).Add(int64(s.LoadedClassCount))
	// instance_jvm_class_total_unloaded_class_count
	f.State(1).(*agg.LongAvg).Add(int64(s.TotalUnloadedClassCount))
	// instance_jvm_class_total_loaded_class_count
	f.State(2).(*agg.LongAvg).Add(int64(s.TotalLoadedClassCount))
}

func dispatchServiceInstanceCLRCPU(f *oal.Frame, s *source.ServiceInstanceCLRCPU) {
	// instance_clr_cpu
	f.State(0).(*agg.DoubleAvg).Add(s.UsePercent)
}

func dispatchServiceInstanceCLRGC(f *oal.Frame, s *source.ServiceInstanceCLRGC) {
	// instance_clr_gen0_collect_count
	f.State(0).(*agg.Sum).Add(int64(s.Gen0CollectCount))
	// instance_clr_gen1_collect_count
	f.State(1).(*agg.Sum).Add(int64(s.Gen1CollectCount))
	// instance_clr_gen2_collect_count
	f.State(2).(*agg.Sum).Add(int64(s.Gen2CollectCount))
	// instance_clr_heap_memory
	f.State(3).(*agg.LongAvg).Add(int64(s.HeapMemory))
}

func dispatchServiceInstanceCLRThread(f *oal.Frame, s *source.ServiceInstanceCLRThread) {
	// instance_clr_available_completion_port_threads
	f.State(0).(*agg.Max).Add(int64(s.AvailableCompletionPortThreads))
	// instance_clr_available_worker_threads
	f.State(1).(*agg.Max).Add(int64(s.AvailableWorkerThreads))
	// instance_clr_max_completion_port_threads
	f.State(2).(*agg.Max).Add(int64(s.MaxCompletionPortThreads))
	// instance_clr_max_worker_threads
	f.State(3).(*agg.Max).Add(int64(s.MaxWorkerThreads))
}

func dispatchBrowserAppTraffic(f *oal.Frame, s *source.BrowserAppTraffic) {
	// browser_app_error_rate
	f.State(1).(*agg.Rate).Add(oal.Equal(int64(s.TrafficCategory), 2), oal.Equal(int64(s.TrafficCategory), 1))
	if oal.Equal(int64(s.TrafficCategory), 1) {
		// browser_app_pv
		f.State(0).(*agg.Sum).Add(1)
	}
	if !(oal.Equal(int64(s.TrafficCategory), 1)) {
		// browser_app_error_sum
		f.State(2).(*agg.Sum).Add(1)
	}
}

func dispatchBrowserAppSingleVersionTraffic(f *oal.Frame, s *source.BrowserAppSingleVersionTraffic) {
	// browser_app_single_version_error_rate
	f.State(1).(*agg.Rate).Add(oal.Equal(int64(s.TrafficCategory), 2), oal.Equal(int64(s.TrafficCategory), 1))
	if oal.Equal(int64(s.TrafficCategory), 1) {
		// browser_app_single_version_pv
		f.State(0).(*agg.Sum).Add(1)
	}
	if !(oal.Equal(int64(s.TrafficCategory), 1)) {
		// browser_app_single_version_error_sum
		f.State(2).(*agg.Sum).Add(1)
	}
}

func dispatchBrowserAppPageTraffic(f *oal.Frame, s *source.BrowserAppPageTraffic) {
	// browser_app_page_error_rate
	f.State(1).(*agg.Rate).Add(oal.Equal(int64(s.TrafficCategory), 2), oal.Equal(int64(s.TrafficCategory), 1))
	if oal.Equal(int64(s.TrafficCategory), 1) {
		// browser_app_page_pv
		f.State(0).(*agg.Sum).Add(1)
	}
	if !(oal.Equal(int64(s.TrafficCategory), 1)) {
		// browser_app_page_error_sum
		f.State(2).(*agg.Sum).Add(1)
		if oal.Equal(int64(s.ErrorCategory), 1) {
			// browser_app_page_ajax_error_sum
			f.State(3).(*agg.Sum).Add(1)
		}
		if oal.Equal(int64(s.ErrorCategory), 2) {
			// browser_app_page_resource_error_sum
			f.State(4).(*agg.Sum).Add(1)
		}
		if oal.In(int64(s.ErrorCategory), []int64{5, 3, 4}) {
			// browser_app_page_js_error_sum
			f.State(5).(*agg.Sum).Add(1)
		}
		if oal.Equal(int64(s.ErrorCategory), 6) {
			// browser_app_page_unknown_error_sum
			f.State(6).(*agg.Sum).Add(1)
		}
	}
}

func dispatchBrowserAppPagePerf(f *oal.Frame, s *source.BrowserAppPagePerf) {
	if oal.GreaterOrEqual(int64(s.RedirectTime), 0) {
		// browser_app_page_redirect_avg
		f.State(0).(*agg.LongAvg).Add(int64(s.RedirectTime))
	}
	if oal.GreaterOrEqual(int64(s.DNSTime), 0) {
		// browser_app_page_dns_avg
		f.State(1).(*agg.LongAvg).Add(int64(s.DNSTime))
	}
	if oal.GreaterOrEqual(int64(s.TTFBTime), 0) {
		// browser_app_page_ttfb_avg
		f.State(2).(*agg.LongAvg).Add(int64(s.TTFBTime))
	}
	if oal.GreaterOrEqual(int64(s.TCPTime), 0) {
		// browser_app_page_tcp_avg
		f.State(3).(*agg.LongAvg).Add(int64(s.TCPTime))
	}
	if oal.GreaterOrEqual(int64(s.TransTime), 0) {
		// browser_app_page_trans_avg
		f.State(4).(*agg.LongAvg).Add(int64(s.TransTime))
	}
	if oal.GreaterOrEqual(int64(s.DOMAnalysisTime), 0) {
		// browser_app_page_dom_analysis_avg
		f.State(5).(*agg.LongAvg).Add(int64(s.DOMAnalysisTime))
	}
	if oal.GreaterOrEqual(int64(s.FPTTime), 0) {
		// browser_app_page_fpt_avg
		f.State(6).(*agg.LongAvg).Add(int64(s.FPTTime))
		// browser_app_page_fpt_percentile
		f.State(14).(*agg.Percentile).Add(int64(s.FPTTime), 10)
	}
	if oal.GreaterOrEqual(int64(s.DOMReadyTime), 0) {
		// browser_app_page_dom_ready_avg
		f.State(7).(*agg.LongAvg).Add(int64(s.DOMReadyTime))
		// browser_app_page_dom_ready_percentile
		f.State(16).(*agg.Percentile).Add(int64(s.DOMReadyTime), 10)
	}
	if oal.GreaterOrEqual(int64(s.LoadPageTime), 0) {
		// browser_app_page_load_page_avg
		f.State(8).(*agg.LongAvg).Add(int64(s.LoadPageTime))
		// browser_app_page_load_page_percentile
		f.State(17).(*agg.Percentile).Add(int64(s.LoadPageTime), 10)
	}
	if oal.GreaterOrEqual(int64(s.ResTime), 0) {
		// browser_app_page_res_avg
		f.State(9).(*agg.LongAvg).Add(int64(s.ResTime))
	}
	if oal.GreaterOrEqual(int64(s.SSLTime), 0) {
		// browser_app_page_ssl_avg
		f.State(10).(*agg.LongAvg).Add(int64(s.SSLTime))
	}
	if oal.GreaterOrEqual(int64(s.TTLTime), 0) {
		// browser_app_page_ttl_avg
		f.State(11).(*agg.LongAvg).Add(int64(s.TTLTime))
		// browser_app_page_ttl_percentile
		f.State(15).(*agg.Percentile).Add(int64(s.TTLTime), 10)
	}
	if oal.GreaterOrEqual(int64(s.FirstPackTime), 0) {
		// browser_app_page_first_pack_avg
		f.State(12).(*agg.LongAvg).Add(int64(s.FirstPackTime))
		// browser_app_page_first_pack_percentile
		f.State(18).(*agg.Percentile).Add(int64(s.FirstPackTime), 10)
	}
	if oal.GreaterOrEqual(int64(s.FMPTime), 0) {
		// browser_app_page_fmp_avg
		f.State(13).(*agg.LongAvg).Add(int64(s.FMPTime))
		// browser_app_page_fmp_percentile
		f.State(19).(*agg.Percentile).Add(int64(s.FMPTime), 10)
	}
}

func dispatchBrowserAppResourcePerf(f *oal.Frame, s *source.BrowserAppResourcePerf) {
	// browser_app_resource_duration_avg
	f.State(0).(*agg.LabelAvg).Add(s.Name, int64(s.Duration))
	// browser_app_resource_size_avg
	f.State(1).(*agg.LabelAvg).Add(s.Name, int64(s.Size))
	// browser_app_resource_protocol_count
	f.State(2).(*agg.LabelCount).Add(s.Protocol, 50)
	// browser_app_resource_type_count
	f.State(3).(*agg.LabelCount).Add(s.Type, 50)
}

func dispatchBrowserAppWebVitalsPerf(f *oal.Frame, s *source.BrowserAppWebVitalsPerf) {
	if oal.GreaterOrEqual(int64(s.FMPTime), 0) {
		// browser_app_web_vitals_fmp_avg
		f.State(0).(*agg.LongAvg).Add(int64(s.FMPTime))
	}
	if oal.GreaterOrEqual(int64(s.CLS), 0) {
		// browser_app_web_vitals_cls_avg
		f.State(1).(*agg.LongAvg).Add(int64(s.CLS))
	}
	if oal.GreaterOrEqual(int64(s.LCPTime), 0) {
		// browser_app_web_vitals_lcp_avg
		f.State(2).(*agg.LongAvg).Add(int64(s.LCPTime))
	}
}

func dispatchBrowserAppWebInteractionPerf(f *oal.Frame, s *source.BrowserAppWebInteractionPerf) {
	if oal.GreaterOrEqual(int64(s.INPTime), 0) {
		// browser_app_web_interaction_inp_percentile
		f.State(0).(*agg.Percentile).Add(int64(s.INPTime), 10)
	}
}
