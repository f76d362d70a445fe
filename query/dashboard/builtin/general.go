package builtin

import "github.com/windhover-apm/windhover/oal/entity"

const (
	generalService          = "General-Service"
	generalInstance         = "General-Instance"
	generalEndpoint         = "General-Endpoint"
	generalServiceRelation  = "General-Service-Relation"
	generalInstanceRelation = "General-Instance-Relation"
	generalEndpointRelation = "General-Endpoint-Relation"

	service  exact = "service"
	instance exact = "service_instance"
	endpoint exact = "endpoint"
	client   exact = "service_relation_client"
	server   exact = "service_relation_server"
)

func general() []Dashboard {
	const layer, inLayer = entity.LayerGeneral, ", attr0='GENERAL'"
	traces, logs := panel("Traces", "Trace"), panel("Logs", "Log")
	serviceColumns := append(service.columns(), mean("Apdex", "of 1", "service_apdex / 10000"))
	instanceTabs := append([]tab{page("Overview", cards(instance.columns()), instance.charts()), traces, logs}, runtimes()...)

	return []Dashboard{
		dashboard(layer, "All", "General-Root",
			page("Services", list("Service", generalService, serviceColumns), leaders("endpoints", "endpoint", inLayer, generalEndpoint)),
			serviceMap(), traces, logs),

		dashboard(layer, "Service", generalService,
			page("Overview", cards(serviceColumns), service.charts(),
				leaders("endpoints", "endpoint", "", generalEndpoint),
				row{
					line("Apdex", "service_apdex / 10000"),
					line("Messages consumed", "service_mq_consume_count"),
					line("Time that messages waited (ms)", "service_mq_consume_latency"),
				}),
			page("Instances", list("Instance", generalInstance, instance.columns()), leaders("instances", "service_instance", "", generalInstance)),
			page("Endpoints", list("Endpoint", generalEndpoint, endpoint.columns())),
			serviceMap(), traces, logs, panel("Trace profiling", "Profile"),
			page("Slow statements", row{statements("Slowest database statements (ms)", "top_n_service_database_statement")}),
		).withEvents().asDefault(serviceColumns),

		dashboard(layer, "ServiceInstance", generalInstance, instanceTabs...).asDefault(instance.columns()),

		dashboard(layer, "Endpoint", generalEndpoint,
			page("Overview", cards(endpoint.columns()), endpoint.charts(), row{
				line("Mean latency (ms)", "endpoint_resp_time"), line("Time that messages waited (ms)", "endpoint_mq_consume_latency"),
			}),
			endpointMap(), traces, logs),

		dashboard(layer, "ServiceRelation", generalServiceRelation,
			page("Caller's view", cards(client.columns()), client.charts()),
			page("Callee's view", cards(server.columns()), server.charts()),
			instanceMap()),

		dashboard(layer, "ServiceInstanceRelation", generalInstanceRelation, page("", instanceCalls("Caller", "client"), instanceCalls("Callee", "server"))),

		dashboard(layer, "EndpointRelation", generalEndpointRelation,
			page("", cards(inherited("endpoint_relation").columns()), inherited("endpoint_relation").charts("Calls"))),
	}
}

func instanceCalls(title, side string) row {
	prefix := "service_instance_relation_" + side
	return row{
		line(title+": calls per minute", prefix+"_cpm"),
		line(title+": failed (%)", failed(prefix+"_call_sla")),
		line(title+": mean latency (ms)", prefix+"_resp_time"),
		line(title+": percentiles (ms)", prefix+"_percentile{p='50,90,99'}"),
	}
}

func serviceMap() tab {
	t := topology{
		LinkDashboard: generalServiceRelation,
		NodeDashboard: []nodeLink{{"Service", generalService}, {"ServiceInstance", generalInstance}, {"Endpoint", generalEndpoint}},
		LegendMQE:     map[string]string{"expression": "20 * sum(service_errors) > sum(service_calls)"},
		Description:   map[string]string{"healthy": "Healthy", "unhealthy": "Over 5% of calls failed"},
	}
	return mapPage("Topology", t, service.columns(), client.columns(), server.columns())
}

func instanceMap() tab {
	side := func(name string) []column {
		prefix := "service_instance_relation_" + name
		return []column{mean("Load", "calls/min", prefix+"_cpm"), mean("Mean latency", "ms", prefix+"_resp_time")}
	}
	t := topology{LinkDashboard: generalInstanceRelation, NodeDashboard: generalInstance}
	return mapPage("Instances", t, instance.columns(), side("client"), side("server"))
}

func endpointMap() tab {
	t := topology{LinkDashboard: generalEndpointRelation, NodeDashboard: generalEndpoint}
	return mapPage("Topology", t, endpoint.columns(), nil, inherited("endpoint_relation").columns())
}

// mapPage is a topology with the figures that its nodes and the two ends of its links show.
func mapPage(name string, t topology, nodes, callers, callees []column) tab {
	from := func(side string, config []series) []series {
		for i := range config {
			config[i].Label += " at the " + side
		}
		return config
	}
	t.NodeExpressions, t.NodeMetricConfig = totals(nodes)
	t.LinkClientExpressions, t.LinkClientMetricConfig = totals(callers)
	t.LinkServerExpressions, t.LinkServerMetricConfig = totals(callees)
	t.LinkClientMetricConfig, t.LinkServerMetricConfig = from("caller", t.LinkClientMetricConfig), from("callee", t.LinkServerMetricConfig)
	return page(name, row{{Type: "Topology", H: panelHeight, Graph: graph{Depth: 2, ShowDepth: true}, topology: t}})
}
