package builtin

import "github.com/windhover-apm/windhover/oal/entity"

func browser() []Dashboard {
	const (
		layer                       = entity.LayerBrowser
		app, version, webPage       = "Browser-App", "Browser-Version", "Browser-Page"
		appViews, versionViews, per = "browser_app_", "browser_app_single_version_", "browser_app_page_"
	)
	columns := func(m string) []column {
		return []column{
			{"Page views", "views", "sum(" + m + "pv)", m + "pv"},
			{"Errors", "errors", "sum(" + m + "error_sum)", m + "error_sum"},
			mean("Views with an error", "%", m+"error_rate / 100"),
		}
	}
	charts := func(m string) row {
		return row{line("Page views", m+"pv"), bars("Errors", of("Errors", m+"error_sum")), line("Views with an error (%)", m+"error_rate / 100")}
	}
	pageColumns := append(columns(per), mean("Load time", "ms", per+"load_page_avg"))
	traces, errorLogs := panel("Traces", "Trace"), panel("Error logs", "Log")

	return []Dashboard{
		dashboard(layer, "All", "Browser-Root", page("Applications", list("Service", app, columns(appViews))), traces, errorLogs),
		dashboard(layer, "Service", app,
			page("Overview", cards(columns(appViews)), charts(appViews), row{
				ranking("Most viewed pages (views per step)", highest(per+"pv"), webPage),
				ranking("Slowest pages (mean ms)", highest(per+"load_page_avg"), webPage),
				ranking("Least reliable pages (% of views)", highest(per+"error_rate")+" / 100", webPage),
			}),
			page("Versions", list("Instance", version, columns(versionViews))),
			page("Pages", list("Endpoint", webPage, pageColumns)),
			traces, errorLogs,
		).asDefault(columns(appViews)),
		dashboard(layer, "ServiceInstance", version, page("Overview", cards(columns(versionViews)), charts(versionViews)), errorLogs),
		dashboard(layer, "Endpoint", webPage,
			page("Overview", cards(pageColumns), charts(per), row{
				bars("Errors by kind",
					of("Script", per+"js_error_sum"), of("Request", per+"ajax_error_sum"),
					of("Resource", per+"resource_error_sum"), of("Other", per+"unknown_error_sum")),
				line("Load time: percentiles (ms)", per+"load_page_percentile{p='50,90,99'}"),
			}),
			pageSpeed(), pageResources(), errorLogs),
	}
}

func pageSpeed() tab {
	const m, vitals = "browser_app_page_", "browser_app_web_vitals_"
	return page("Speed",
		row{
			lines("Network (mean ms)",
				of("Redirect", m+"redirect_avg"), of("DNS", m+"dns_avg"), of("TCP", m+"tcp_avg"), of("TLS", m+"ssl_avg"),
				of("First byte", m+"ttfb_avg"), of("Transfer", m+"trans_avg")),
			lines("Milestones (mean ms)",
				of("First paint", m+"fpt_avg"), of("Interactive", m+"ttl_avg"), of("DOM ready", m+"dom_ready_avg"), of("Loaded", m+"load_page_avg")),
		},
		row{
			lines("Paints (mean ms)", of("Largest", vitals+"lcp_avg"), of("First meaningful", vitals+"fmp_avg")),
			line("Interaction to next paint (ms)", "browser_app_web_interaction_inp_percentile{p='50,75,99'}"),
			line("Cumulative layout shift", vitals+"cls_avg / 1000"),
		})
}

func pageResources() tab {
	const m = "browser_app_resource_"
	return page("Resources",
		row{line("Slowest resources (mean ms)", "sort_values("+m+"duration_avg, 10, des, avg)"), line("Largest resources (bytes)", "sort_values("+m+"size_avg, 10, des, avg)")},
		row{bars("Requests by type", of("Type", m+"type_count")), bars("Requests by protocol", of("Protocol", m+"protocol_count"))})
}
