// Code generated from OAL rules. DO NOT EDIT.

package official

import (
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

func dispatchers() map[source.Kind]op.Dispatch {
	return map[source.Kind]op.Dispatch{
		new(source.Service).Kind():                        dispatchService,
		new(source.ServiceInstance).Kind():                dispatchServiceInstance,
		new(source.Endpoint).Kind():                       dispatchEndpoint,
		new(source.ServiceRelation).Kind():                dispatchServiceRelation,
		new(source.ServiceInstanceRelation).Kind():        dispatchServiceInstanceRelation,
		new(source.EndpointRelation).Kind():               dispatchEndpointRelation,
		new(source.DatabaseAccess).Kind():                 dispatchDatabaseAccess,
		new(source.CacheAccess).Kind():                    dispatchCacheAccess,
		new(source.MQAccess).Kind():                       dispatchMQAccess,
		new(source.MQEndpointAccess).Kind():               dispatchMQEndpointAccess,
		new(source.ServiceInstanceJVMCPU).Kind():          dispatchServiceInstanceJVMCPU,
		new(source.ServiceInstanceJVMMemory).Kind():       dispatchServiceInstanceJVMMemory,
		new(source.ServiceInstanceJVMMemoryPool).Kind():   dispatchServiceInstanceJVMMemoryPool,
		new(source.ServiceInstanceJVMGC).Kind():           dispatchServiceInstanceJVMGC,
		new(source.ServiceInstanceJVMThread).Kind():       dispatchServiceInstanceJVMThread,
		new(source.ServiceInstanceJVMClass).Kind():        dispatchServiceInstanceJVMClass,
		new(source.ServiceInstanceCLRCPU).Kind():          dispatchServiceInstanceCLRCPU,
		new(source.ServiceInstanceCLRGC).Kind():           dispatchServiceInstanceCLRGC,
		new(source.ServiceInstanceCLRThread).Kind():       dispatchServiceInstanceCLRThread,
		new(source.BrowserAppTraffic).Kind():              dispatchBrowserAppTraffic,
		new(source.BrowserAppSingleVersionTraffic).Kind(): dispatchBrowserAppSingleVersionTraffic,
		new(source.BrowserAppPageTraffic).Kind():          dispatchBrowserAppPageTraffic,
		new(source.BrowserAppPagePerf).Kind():             dispatchBrowserAppPagePerf,
		new(source.BrowserAppResourcePerf).Kind():         dispatchBrowserAppResourcePerf,
		new(source.BrowserAppWebVitalsPerf).Kind():        dispatchBrowserAppWebVitalsPerf,
		new(source.BrowserAppWebInteractionPerf).Kind():   dispatchBrowserAppWebInteractionPerf,
	}
}

func dispatchService(c *op.Call) {
	s := c.Source.(*source.Service)
	c.Time = s.Time
	// service_resp_time
	op.State[agg.LongAvg](c, 0).Add(int64(s.Latency))
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_sla
	op.State[agg.Percent](c, 1).Add(op.Equal(s.Status, true))
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_cpm
	op.State[agg.CPM](c, 2).Add()
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_percentile
	op.State[agg.Percentile](c, 3).Add(int64(s.Latency), 10)
	// service_apdex
	op.State[agg.Apdex](c, 4).Add(int64(s.Latency), op.Threshold(c, source.Some(s.Name)), s.Status)
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_mq_consume_count
	if op.Equal(int64(s.Type), 7) {
		op.State[agg.Count](c, 5).Add()
	}
	// service_mq_consume_latency
	if op.Equal(int64(s.Type), 7) && s.Tag("transmission.latency").Valid && op.Castable(c, "service_mq_consume_latency", s.Tag("transmission.latency"), 64) {
		op.State[agg.LongAvg](c, 6).Add(op.Cast(s.Tag("transmission.latency")))
	}
	// service_calls
	op.State[agg.Count](c, 7).Add()
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_errors
	op.State[agg.Count](c, 8).AddIf(op.Equal(s.Status, false))
	op.Decorate(c, entity.Layer(int64(s.Layer)))
	// service_latency
	op.State[agg.Quantile](c, 9).Add(int64(s.Latency))
	// service_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 10).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// service_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 11).Add(s.SideCar.InternalResponseLatencyNanos)
	}
}

func dispatchServiceInstance(c *op.Call) {
	s := c.Source.(*source.ServiceInstance)
	c.Time = s.Time
	// service_instance_sla
	op.State[agg.Percent](c, 0).Add(op.Equal(s.Status, true))
	// service_instance_resp_time
	op.State[agg.LongAvg](c, 1).Add(int64(s.Latency))
	// service_instance_cpm
	op.State[agg.CPM](c, 2).Add()
	// service_instance_calls
	op.State[agg.Count](c, 3).Add()
	// service_instance_errors
	op.State[agg.Count](c, 4).AddIf(op.Equal(s.Status, false))
	// service_instance_latency
	op.State[agg.Quantile](c, 5).Add(int64(s.Latency))
	// service_instance_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 6).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// service_instance_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 7).Add(s.SideCar.InternalResponseLatencyNanos)
	}
}

func dispatchEndpoint(c *op.Call) {
	s := c.Source.(*source.Endpoint)
	c.Time = s.Time
	// endpoint_cpm
	op.State[agg.CPM](c, 0).Add()
	op.Decorate(c, entity.Layer(int64(s.ServiceLayer)))
	// endpoint_resp_time
	op.State[agg.LongAvg](c, 1).Add(int64(s.Latency))
	op.Decorate(c, entity.Layer(int64(s.ServiceLayer)))
	// endpoint_sla
	op.State[agg.Percent](c, 2).Add(op.Equal(s.Status, true))
	op.Decorate(c, entity.Layer(int64(s.ServiceLayer)))
	// endpoint_percentile
	op.State[agg.Percentile](c, 3).Add(int64(s.Latency), 10)
	// endpoint_mq_consume_latency
	if op.Equal(int64(s.Type), 7) && s.Tag("transmission.latency").Valid && op.Castable(c, "endpoint_mq_consume_latency", s.Tag("transmission.latency"), 64) {
		op.State[agg.LongAvg](c, 4).Add(op.Cast(s.Tag("transmission.latency")))
	}
	// endpoint_calls
	op.State[agg.Count](c, 5).Add()
	op.Decorate(c, entity.Layer(int64(s.ServiceLayer)))
	// endpoint_errors
	op.State[agg.Count](c, 6).AddIf(op.Equal(s.Status, false))
	op.Decorate(c, entity.Layer(int64(s.ServiceLayer)))
	// endpoint_latency
	op.State[agg.Quantile](c, 7).Add(int64(s.Latency))
	// endpoint_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 8).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// endpoint_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) {
		op.State[agg.LongAvg](c, 9).Add(s.SideCar.InternalResponseLatencyNanos)
	}
}

func dispatchServiceRelation(c *op.Call) {
	s := c.Source.(*source.ServiceRelation)
	c.Time = s.Time
	// service_relation_client_cpm
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.CPM](c, 0).Add()
	}
	// service_relation_server_cpm
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.CPM](c, 1).Add()
	}
	// service_relation_client_call_sla
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Percent](c, 2).Add(op.Equal(s.Status, true))
	}
	// service_relation_server_call_sla
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percent](c, 3).Add(op.Equal(s.Status, true))
	}
	// service_relation_client_resp_time
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 4).Add(int64(s.Latency))
	}
	// service_relation_server_resp_time
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 5).Add(int64(s.Latency))
	}
	// service_relation_client_percentile
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Percentile](c, 6).Add(int64(s.Latency), 10)
	}
	// service_relation_server_percentile
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percentile](c, 7).Add(int64(s.Latency), 10)
	}
	// service_relation_client_calls
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Count](c, 8).Add()
	}
	// service_relation_client_errors
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Count](c, 9).AddIf(op.Equal(s.Status, false))
	}
	// service_relation_client_latency
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Quantile](c, 10).Add(int64(s.Latency))
	}
	// service_relation_server_calls
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Count](c, 11).Add()
	}
	// service_relation_server_errors
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Count](c, 12).AddIf(op.Equal(s.Status, false))
	}
	// service_relation_server_latency
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Quantile](c, 13).Add(int64(s.Latency))
	}
	// service_client_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 14).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// service_client_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 15).Add(s.SideCar.InternalResponseLatencyNanos)
	}
	// service_server_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 16).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// service_server_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 17).Add(s.SideCar.InternalResponseLatencyNanos)
	}
	// service_relation_client_side
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Distinct](c, 18).Add(int64(s.ComponentID))
	}
	// service_relation_server_side
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Distinct](c, 19).Add(int64(s.ComponentID))
	}
}

func dispatchServiceInstanceRelation(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceRelation)
	c.Time = s.Time
	// service_instance_relation_client_cpm
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.CPM](c, 0).Add()
	}
	// service_instance_relation_server_cpm
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.CPM](c, 1).Add()
	}
	// service_instance_relation_client_call_sla
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Percent](c, 2).Add(op.Equal(s.Status, true))
	}
	// service_instance_relation_server_call_sla
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percent](c, 3).Add(op.Equal(s.Status, true))
	}
	// service_instance_relation_client_resp_time
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 4).Add(int64(s.Latency))
	}
	// service_instance_relation_server_resp_time
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 5).Add(int64(s.Latency))
	}
	// service_instance_relation_client_percentile
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Percentile](c, 6).Add(int64(s.Latency), 10)
	}
	// service_instance_relation_server_percentile
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percentile](c, 7).Add(int64(s.Latency), 10)
	}
	// instance_client_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 8).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// instance_client_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.LongAvg](c, 9).Add(s.SideCar.InternalResponseLatencyNanos)
	}
	// instance_server_sidecar_internal_req_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 10).Add(s.SideCar.InternalRequestLatencyNanos)
	}
	// instance_server_sidecar_internal_resp_latency_nanos
	if op.HasSideCar(s.SideCar) && op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 11).Add(s.SideCar.InternalResponseLatencyNanos)
	}
	// service_instance_relation_client_side
	if op.Equal(int64(s.DetectPoint), 2) {
		op.State[agg.Count](c, 12).Add()
	}
	// service_instance_relation_server_side
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Count](c, 13).Add()
	}
}

func dispatchEndpointRelation(c *op.Call) {
	s := c.Source.(*source.EndpointRelation)
	c.Time = s.Time
	// endpoint_relation_cpm
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.CPM](c, 0).Add()
	}
	// endpoint_relation_resp_time
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.LongAvg](c, 1).Add(int64(s.RPCLatency))
	}
	// endpoint_relation_sla
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percent](c, 2).Add(op.Equal(s.Status, true))
	}
	// endpoint_relation_percentile
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Percentile](c, 3).Add(int64(s.RPCLatency), 10)
	}
	// endpoint_relation_server_side
	if op.Equal(int64(s.DetectPoint), 1) {
		op.State[agg.Count](c, 4).Add()
	}
}

func dispatchDatabaseAccess(c *op.Call) {
	s := c.Source.(*source.DatabaseAccess)
	c.Time = s.Time
	// database_access_resp_time
	op.State[agg.LongAvg](c, 0).Add(int64(s.Latency))
	// database_access_sla
	op.State[agg.Percent](c, 1).Add(op.Equal(s.Status, true))
	// database_access_cpm
	op.State[agg.CPM](c, 2).Add()
	// database_access_percentile
	op.State[agg.Percentile](c, 3).Add(int64(s.Latency), 10)
}

func dispatchCacheAccess(c *op.Call) {
	s := c.Source.(*source.CacheAccess)
	c.Time = s.Time
	// cache_read_resp_time
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.LongAvg](c, 0).Add(int64(s.Latency))
	}
	// cache_read_sla
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.Percent](c, 1).Add(op.Equal(s.Status, true))
	}
	// cache_read_cpm
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.CPM](c, 2).Add()
	}
	// cache_read_percentile
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.Percentile](c, 3).Add(int64(s.Latency), 10)
	}
	// cache_write_resp_time
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.LongAvg](c, 4).Add(int64(s.Latency))
	}
	// cache_write_sla
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.Percent](c, 5).Add(op.Equal(s.Status, true))
	}
	// cache_write_cpm
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.CPM](c, 6).Add()
	}
	// cache_write_percentile
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.Percentile](c, 7).Add(int64(s.Latency), 10)
	}
	// cache_access_resp_time
	op.State[agg.LongAvg](c, 8).Add(int64(s.Latency))
	// cache_access_sla
	op.State[agg.Percent](c, 9).Add(op.Equal(s.Status, true))
	// cache_access_cpm
	op.State[agg.CPM](c, 10).Add()
	// cache_access_percentile
	op.State[agg.Percentile](c, 11).Add(int64(s.Latency), 10)
}

func dispatchMQAccess(c *op.Call) {
	s := c.Source.(*source.MQAccess)
	c.Time = s.Time
	// mq_service_consume_cpm
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.CPM](c, 0).Add()
	}
	// mq_service_consume_sla
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.Percent](c, 1).Add(op.Equal(s.Status, true))
	}
	// mq_service_consume_latency
	if op.Equal(int64(s.Operation), 1) && op.Not(s.NoTransmissionLatency) {
		op.State[agg.LongAvg](c, 2).Add(s.TransmissionLatency)
	}
	// mq_service_consume_percentile
	if op.Equal(int64(s.Operation), 1) && op.Not(s.NoTransmissionLatency) {
		op.State[agg.Percentile](c, 3).Add(s.TransmissionLatency, 10)
	}
	// mq_service_produce_cpm
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.CPM](c, 4).Add()
	}
	// mq_service_produce_sla
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.Percent](c, 5).Add(op.Equal(s.Status, true))
	}
}

func dispatchMQEndpointAccess(c *op.Call) {
	s := c.Source.(*source.MQEndpointAccess)
	c.Time = s.Time
	// mq_endpoint_consume_cpm
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.CPM](c, 0).Add()
	}
	// mq_endpoint_consume_latency
	if op.Equal(int64(s.Operation), 1) && op.Not(s.NoTransmissionLatency) {
		op.State[agg.LongAvg](c, 1).Add(s.TransmissionLatency)
	}
	// mq_endpoint_consume_percentile
	if op.Equal(int64(s.Operation), 1) && op.Not(s.NoTransmissionLatency) {
		op.State[agg.Percentile](c, 2).Add(s.TransmissionLatency, 10)
	}
	// mq_endpoint_consume_sla
	if op.Equal(int64(s.Operation), 1) {
		op.State[agg.Percent](c, 3).Add(op.Equal(s.Status, true))
	}
	// mq_endpoint_produce_cpm
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.CPM](c, 4).Add()
	}
	// mq_endpoint_produce_sla
	if op.Equal(int64(s.Operation), 2) {
		op.State[agg.Percent](c, 5).Add(op.Equal(s.Status, true))
	}
}

func dispatchServiceInstanceJVMCPU(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMCPU)
	c.Time = s.Time
	// instance_jvm_cpu
	op.State[agg.DoubleAvg](c, 0).Add(s.UsePercent)
}

func dispatchServiceInstanceJVMMemory(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMMemory)
	c.Time = s.Time
	// instance_jvm_memory_heap
	if op.Equal(s.HeapStatus, true) {
		op.State[agg.LongAvg](c, 0).Add(s.Used)
	}
	// instance_jvm_memory_noheap
	if op.Equal(s.HeapStatus, false) {
		op.State[agg.LongAvg](c, 1).Add(s.Used)
	}
	// instance_jvm_memory_heap_max
	if op.Equal(s.HeapStatus, true) {
		op.State[agg.LongAvg](c, 2).Add(s.Max)
	}
	// instance_jvm_memory_noheap_max
	if op.Equal(s.HeapStatus, false) {
		op.State[agg.LongAvg](c, 3).Add(s.Max)
	}
}

func dispatchServiceInstanceJVMMemoryPool(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMMemoryPool)
	c.Time = s.Time
	// instance_jvm_memory_pool_code_cache
	if op.Equal(int64(s.PoolType), 1) {
		op.State[agg.LongAvg](c, 0).Add(s.Used)
	}
	// instance_jvm_memory_pool_newgen
	if op.Equal(int64(s.PoolType), 2) {
		op.State[agg.LongAvg](c, 1).Add(s.Used)
	}
	// instance_jvm_memory_pool_oldgen
	if op.Equal(int64(s.PoolType), 3) {
		op.State[agg.LongAvg](c, 2).Add(s.Used)
	}
	// instance_jvm_memory_pool_survivor
	if op.Equal(int64(s.PoolType), 4) {
		op.State[agg.LongAvg](c, 3).Add(s.Used)
	}
	// instance_jvm_memory_pool_permgen
	if op.Equal(int64(s.PoolType), 5) {
		op.State[agg.LongAvg](c, 4).Add(s.Used)
	}
	// instance_jvm_memory_pool_metaspace
	if op.Equal(int64(s.PoolType), 6) {
		op.State[agg.LongAvg](c, 5).Add(s.Used)
	}
	// instance_jvm_memory_pool_zheap
	if op.Equal(int64(s.PoolType), 7) {
		op.State[agg.LongAvg](c, 6).Add(s.Used)
	}
	// instance_jvm_memory_pool_compressed_class_space
	if op.Equal(int64(s.PoolType), 8) {
		op.State[agg.LongAvg](c, 7).Add(s.Used)
	}
	// instance_jvm_memory_pool_codeheap_non_nmethods
	if op.Equal(int64(s.PoolType), 9) {
		op.State[agg.LongAvg](c, 8).Add(s.Used)
	}
	// instance_jvm_memory_pool_codeheap_profiled_nmethods
	if op.Equal(int64(s.PoolType), 10) {
		op.State[agg.LongAvg](c, 9).Add(s.Used)
	}
	// instance_jvm_memory_pool_codeheap_non_profiled_nmethods
	if op.Equal(int64(s.PoolType), 11) {
		op.State[agg.LongAvg](c, 10).Add(s.Used)
	}
}

func dispatchServiceInstanceJVMGC(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMGC)
	c.Time = s.Time
	// instance_jvm_young_gc_time
	if op.Equal(int64(s.Phase), 1) {
		op.State[agg.Sum](c, 0).Add(s.Duration)
	}
	// instance_jvm_old_gc_time
	if op.Equal(int64(s.Phase), 2) {
		op.State[agg.Sum](c, 1).Add(s.Duration)
	}
	// instance_jvm_normal_gc_time
	if op.Equal(int64(s.Phase), 3) {
		op.State[agg.Sum](c, 2).Add(s.Duration)
	}
	// instance_jvm_young_gc_count
	if op.Equal(int64(s.Phase), 1) {
		op.State[agg.Sum](c, 3).Add(s.Count)
	}
	// instance_jvm_old_gc_count
	if op.Equal(int64(s.Phase), 2) {
		op.State[agg.Sum](c, 4).Add(s.Count)
	}
	// instance_jvm_normal_gc_count
	if op.Equal(int64(s.Phase), 3) {
		op.State[agg.Sum](c, 5).Add(s.Count)
	}
}

func dispatchServiceInstanceJVMThread(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMThread)
	c.Time = s.Time
	// instance_jvm_thread_live_count
	op.State[agg.LongAvg](c, 0).Add(s.LiveCount)
	// instance_jvm_thread_daemon_count
	op.State[agg.LongAvg](c, 1).Add(s.DaemonCount)
	// instance_jvm_thread_peak_count
	op.State[agg.LongAvg](c, 2).Add(s.PeakCount)
	// instance_jvm_thread_runnable_state_thread_count
	op.State[agg.LongAvg](c, 3).Add(s.RunnableStateThreadCount)
	// instance_jvm_thread_blocked_state_thread_count
	op.State[agg.LongAvg](c, 4).Add(s.BlockedStateThreadCount)
	// instance_jvm_thread_waiting_state_thread_count
	op.State[agg.LongAvg](c, 5).Add(s.WaitingStateThreadCount)
	// instance_jvm_thread_timed_waiting_state_thread_count
	op.State[agg.LongAvg](c, 6).Add(s.TimedWaitingStateThreadCount)
}

func dispatchServiceInstanceJVMClass(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceJVMClass)
	c.Time = s.Time
	// instance_jvm_class_loaded_class_count
	op.State[agg.LongAvg](c, 0).Add(s.LoadedClassCount)
	// instance_jvm_class_total_unloaded_class_count
	op.State[agg.LongAvg](c, 1).Add(s.TotalUnloadedClassCount)
	// instance_jvm_class_total_loaded_class_count
	op.State[agg.LongAvg](c, 2).Add(s.TotalLoadedClassCount)
}

func dispatchServiceInstanceCLRCPU(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceCLRCPU)
	c.Time = s.Time
	// instance_clr_cpu
	op.State[agg.DoubleAvg](c, 0).Add(s.UsePercent)
}

func dispatchServiceInstanceCLRGC(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceCLRGC)
	c.Time = s.Time
	// instance_clr_gen0_collect_count
	op.State[agg.Sum](c, 0).Add(s.Gen0CollectCount)
	// instance_clr_gen1_collect_count
	op.State[agg.Sum](c, 1).Add(s.Gen1CollectCount)
	// instance_clr_gen2_collect_count
	op.State[agg.Sum](c, 2).Add(s.Gen2CollectCount)
	// instance_clr_heap_memory
	op.State[agg.LongAvg](c, 3).Add(s.HeapMemory)
}

func dispatchServiceInstanceCLRThread(c *op.Call) {
	s := c.Source.(*source.ServiceInstanceCLRThread)
	c.Time = s.Time
	// instance_clr_available_completion_port_threads
	op.State[agg.Max](c, 0).Add(s.AvailableCompletionPortThreads)
	// instance_clr_available_worker_threads
	op.State[agg.Max](c, 1).Add(s.AvailableWorkerThreads)
	// instance_clr_max_completion_port_threads
	op.State[agg.Max](c, 2).Add(s.MaxCompletionPortThreads)
	// instance_clr_max_worker_threads
	op.State[agg.Max](c, 3).Add(s.MaxWorkerThreads)
}

func dispatchBrowserAppTraffic(c *op.Call) {
	s := c.Source.(*source.BrowserAppTraffic)
	c.Time = s.Time
	// browser_app_pv
	if op.Equal(int64(s.TrafficCategory), 1) {
		op.State[agg.Sum](c, 0).Add(int64(s.Count()))
	}
	// browser_app_error_rate
	op.State[agg.Rate](c, 1).Add(op.Equal(int64(s.TrafficCategory), 2), op.Equal(int64(s.TrafficCategory), 1))
	// browser_app_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) {
		op.State[agg.Sum](c, 2).Add(int64(s.Count()))
	}
}

func dispatchBrowserAppSingleVersionTraffic(c *op.Call) {
	s := c.Source.(*source.BrowserAppSingleVersionTraffic)
	c.Time = s.Time
	// browser_app_single_version_pv
	if op.Equal(int64(s.TrafficCategory), 1) {
		op.State[agg.Sum](c, 0).Add(int64(s.Count()))
	}
	// browser_app_single_version_error_rate
	op.State[agg.Rate](c, 1).Add(op.Equal(int64(s.TrafficCategory), 2), op.Equal(int64(s.TrafficCategory), 1))
	// browser_app_single_version_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) {
		op.State[agg.Sum](c, 2).Add(int64(s.Count()))
	}
}

func dispatchBrowserAppPageTraffic(c *op.Call) {
	s := c.Source.(*source.BrowserAppPageTraffic)
	c.Time = s.Time
	// browser_app_page_pv
	if op.Equal(int64(s.TrafficCategory), 1) {
		op.State[agg.Sum](c, 0).Add(int64(s.Count()))
	}
	// browser_app_page_error_rate
	op.State[agg.Rate](c, 1).Add(op.Equal(int64(s.TrafficCategory), 2), op.Equal(int64(s.TrafficCategory), 1))
	// browser_app_page_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) {
		op.State[agg.Sum](c, 2).Add(int64(s.Count()))
	}
	// browser_app_page_ajax_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) && op.Equal(int64(s.ErrorCategory), 1) {
		op.State[agg.Sum](c, 3).Add(int64(s.Count()))
	}
	// browser_app_page_resource_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) && op.Equal(int64(s.ErrorCategory), 2) {
		op.State[agg.Sum](c, 4).Add(int64(s.Count()))
	}
	// browser_app_page_js_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) && op.In(int64(s.ErrorCategory), 5, 3, 4) {
		op.State[agg.Sum](c, 5).Add(int64(s.Count()))
	}
	// browser_app_page_unknown_error_sum
	if op.Not(op.Equal(int64(s.TrafficCategory), 1)) && op.Equal(int64(s.ErrorCategory), 6) {
		op.State[agg.Sum](c, 6).Add(int64(s.Count()))
	}
}

func dispatchBrowserAppPagePerf(c *op.Call) {
	s := c.Source.(*source.BrowserAppPagePerf)
	c.Time = s.Time
	// browser_app_page_redirect_avg
	op.State[agg.LongAvg](c, 0).Add(int64(s.RedirectTime))
	// browser_app_page_dns_avg
	op.State[agg.LongAvg](c, 1).Add(int64(s.DNSTime))
	// browser_app_page_ttfb_avg
	op.State[agg.LongAvg](c, 2).Add(int64(s.TTFBTime))
	// browser_app_page_tcp_avg
	op.State[agg.LongAvg](c, 3).Add(int64(s.TCPTime))
	// browser_app_page_trans_avg
	op.State[agg.LongAvg](c, 4).Add(int64(s.TransTime))
	// browser_app_page_dom_analysis_avg
	op.State[agg.LongAvg](c, 5).Add(int64(s.DOMAnalysisTime))
	// browser_app_page_fpt_avg
	op.State[agg.LongAvg](c, 6).Add(int64(s.FPTTime))
	// browser_app_page_dom_ready_avg
	op.State[agg.LongAvg](c, 7).Add(int64(s.DOMReadyTime))
	// browser_app_page_load_page_avg
	op.State[agg.LongAvg](c, 8).Add(int64(s.LoadPageTime))
	// browser_app_page_res_avg
	op.State[agg.LongAvg](c, 9).Add(int64(s.ResTime))
	// browser_app_page_ssl_avg
	op.State[agg.LongAvg](c, 10).Add(int64(s.SSLTime))
	// browser_app_page_ttl_avg
	op.State[agg.LongAvg](c, 11).Add(int64(s.TTLTime))
	// browser_app_page_first_pack_avg
	op.State[agg.LongAvg](c, 12).Add(int64(s.FirstPackTime))
	// browser_app_page_fmp_avg
	op.State[agg.LongAvg](c, 13).Add(int64(s.FMPTime))
	// browser_app_page_fpt_percentile
	op.State[agg.Percentile](c, 14).Add(int64(s.FPTTime), 10)
	// browser_app_page_ttl_percentile
	op.State[agg.Percentile](c, 15).Add(int64(s.TTLTime), 10)
	// browser_app_page_dom_ready_percentile
	op.State[agg.Percentile](c, 16).Add(int64(s.DOMReadyTime), 10)
	// browser_app_page_load_page_percentile
	op.State[agg.Percentile](c, 17).Add(int64(s.LoadPageTime), 10)
	// browser_app_page_first_pack_percentile
	op.State[agg.Percentile](c, 18).Add(int64(s.FirstPackTime), 10)
	// browser_app_page_fmp_percentile
	op.State[agg.Percentile](c, 19).Add(int64(s.FMPTime), 10)
}

func dispatchBrowserAppResourcePerf(c *op.Call) {
	s := c.Source.(*source.BrowserAppResourcePerf)
	c.Time = s.Time
	// browser_app_resource_duration_avg
	op.State[agg.LabelAvg](c, 0).Add(op.Label(source.Some(s.Name)), int64(s.Duration))
	// browser_app_resource_size_avg
	op.State[agg.LabelAvg](c, 1).Add(op.Label(source.Some(s.Name)), int64(s.Size))
	// browser_app_resource_protocol_count
	op.State[agg.LabelCount](c, 2).Add(op.Label(source.Some(s.Protocol)), 50)
	// browser_app_resource_type_count
	op.State[agg.LabelCount](c, 3).Add(op.Label(source.Some(s.Type)), 50)
}

func dispatchBrowserAppWebVitalsPerf(c *op.Call) {
	s := c.Source.(*source.BrowserAppWebVitalsPerf)
	c.Time = s.Time
	// browser_app_web_vitals_fmp_avg
	if op.Not(op.Less(int64(s.FMPTime), 0)) {
		op.State[agg.LongAvg](c, 0).Add(int64(s.FMPTime))
	}
	// browser_app_web_vitals_cls_avg
	if op.Not(op.Less(int64(s.CLS), 0)) {
		op.State[agg.LongAvg](c, 1).Add(int64(s.CLS))
	}
	// browser_app_web_vitals_lcp_avg
	if op.Not(op.Less(int64(s.LCPTime), 0)) {
		op.State[agg.LongAvg](c, 2).Add(int64(s.LCPTime))
	}
}

func dispatchBrowserAppWebInteractionPerf(c *op.Call) {
	s := c.Source.(*source.BrowserAppWebInteractionPerf)
	c.Time = s.Time
	// browser_app_web_interaction_inp_percentile
	if op.Not(op.Less(int64(s.INPTime), 0)) {
		op.State[agg.Percentile](c, 0).Add(int64(s.INPTime), 10)
	}
}
