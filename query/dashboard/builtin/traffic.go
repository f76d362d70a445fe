package builtin

import "fmt"

// exact is the prefix of metrics that count every call: PREFIX_calls, _errors, _latency and _resp_time.
type exact string

// columns weigh every call alike, where a mean of steps would let a quiet minute count as much as a busy one.
func (p exact) columns() []column {
	return []column{
		{"Requests", "calls", p.expand("sum(%[1]s_calls)"), p.expand("%[1]s_calls")},
		{"Failed", "%", p.expand("round(100 * sum(%[1]s_errors) / sum(%[1]s_calls), 2)"), p.expand("100 * %[1]s_errors / %[1]s_calls")},
		{"Mean latency", "ms", p.expand("round(sum(%[1]s_resp_time * %[1]s_calls) / sum(%[1]s_calls), 0)"), p.expand("%[1]s_resp_time")},
	}
}

func (p exact) charts() row {
	return row{
		line("Calls", p.expand("%[1]s_calls")).tracing("ALL", "BY_START_TIME"),
		bars("Failed calls", of("Failed", p.expand("%[1]s_errors"))).tracing("ERROR", "BY_START_TIME"),
		line("Latency percentiles (ms)", p.expand("%[1]s_latency{p='50,90,99'}")).tracing("ALL", "BY_DURATION"),
	}
}

func (p exact) expand(format string) string { return fmt.Sprintf(format, p) }

// inherited is the prefix of metrics that have no exact counterparts: PREFIX_cpm, _sla, _resp_time and _percentile.
type inherited string

func (p inherited) columns() []column {
	return []column{
		mean("Load", "calls/min", string(p)+"_cpm"),
		mean("Failed", "%", failed(string(p)+"_sla")),
		mean("Mean latency", "ms", string(p)+"_resp_time"),
	}
}

func (p inherited) charts(subject string) row {
	return row{
		line(subject+" per minute", string(p)+"_cpm"),
		line(subject+" that failed (%)", failed(string(p)+"_sla")),
		line(subject+": mean latency (ms)", string(p)+"_resp_time"),
		line(subject+": percentiles (ms)", string(p)+"_percentile{p='50,90,99'}"),
	}
}

// failed turns successes in ten thousand into failures in a hundred.
func failed(sla string) string { return "(10000 - " + sla + ") / 100" }

// leaders ranks entities by load, latency and failures. The filter is empty, or more arguments of top_n.
func leaders(subject, prefix, filter, opens string) row {
	top := func(suffix, order string) string {
		return fmt.Sprintf("top_n(%s_%s, 10, %s%s)", prefix, suffix, order, filter)
	}
	return row{
		ranking("Busiest "+subject+" (calls per step)", top("calls", "des"), opens),
		ranking("Slowest "+subject+" (mean ms)", top("resp_time", "des"), opens),
		ranking("Least reliable "+subject+" (% failed)", failed(top("sla", "asc")), opens),
	}
}
