package builtin

import "github.com/windhover-apm/windhover/oal/entity"

func database() []Dashboard {
	const layer, opens, access = entity.LayerVirtualDatabase, "Virtual-Database-Service", inherited("database_access")
	return []Dashboard{
		dashboard(layer, "All", "Virtual-Database-Root", page("", list("Service", opens, access.columns()))),
		dashboard(layer, "Service", opens, page("",
			cards(access.columns()), access.charts("Statements"), row{statements("Slowest statements (ms)", "top_n_database_statement")},
		)).asDefault(access.columns()),
	}
}

func cache() []Dashboard {
	const layer, opens, access = entity.LayerVirtualCache, "Virtual-Cache-Service", inherited("cache_access")
	return []Dashboard{
		dashboard(layer, "All", "Virtual-Cache-Root", page("", list("Service", opens, access.columns()))),
		dashboard(layer, "Service", opens,
			page("Overview", cards(access.columns()), access.charts("Commands"),
				inherited("cache_read").charts("Reads"), inherited("cache_write").charts("Writes")),
			page("Slow commands", row{
				statements("Slowest reads (ms)", "top_n_cache_read_command"), statements("Slowest writes (ms)", "top_n_cache_write_command"),
			}),
		).asDefault(access.columns()),
	}
}

func queue() []Dashboard {
	const layer, broker, topic = entity.LayerVirtualMQ, "Virtual-MQ-Service", "Virtual-MQ-Endpoint"
	columns := func(m string) []column {
		return []column{
			mean("Produced", "per minute", m+"produce_cpm"), mean("Consumed", "per minute", m+"consume_cpm"), mean("Mean wait", "ms", m+"consume_latency"),
		}
	}
	overview := func(m string) tab {
		return page("Overview", cards(columns(m)), row{
			lines("Messages per minute", of("Produced", m+"produce_cpm"), of("Consumed", m+"consume_cpm")),
			lines("Failed (%)", of("Producing", failed(m+"produce_sla")), of("Consuming", failed(m+"consume_sla"))),
			line("Wait in the queue: percentiles (ms)", m+"consume_percentile{p='50,90,99'}"),
		})
	}
	return []Dashboard{
		dashboard(layer, "All", "Virtual-MQ-Root", page("", list("Service", broker, columns("mq_service_")))),
		dashboard(layer, "Service", broker,
			overview("mq_service_"), page("Topics and queues", list("Endpoint", topic, columns("mq_endpoint_"))),
		).asDefault(columns("mq_service_")),
		dashboard(layer, "Endpoint", topic, overview("mq_endpoint_")),
	}
}
