package shop

import (
	"fmt"
	"strings"
	"time"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

const (
	browserApp        = "shop-web"
	storefrontVersion = "1.15.0"
)

// browse adds what a customer's browser reports if the segment served a page.
func (g *Generator) browse(r *Report, segment *agent.SegmentObject) {
	entry := entrySpan(segment)
	path, isGet := strings.CutPrefix(entry.OperationName, "GET:")
	if !isGet || len(entry.Refs) > 0 {
		return
	}
	r.PageViews = append(r.PageViews, g.pageView(path, entry))

	var e *agent.BrowserErrorLog
	switch script := fmt.Sprintf("https://%s/assets/shop-%s.js", publicHost, storefrontVersion); {
	case g.chance(0.02):
		const message = "TypeError: Cannot read properties of undefined (reading 'price')"
		e = &agent.BrowserErrorLog{
			Category: agent.ErrorCategory_js, Message: message, ErrorUrl: script, Line: 212, Col: 31,
			Stack: fmt.Sprintf("%s\n    at showBasket (%s:212:31)", message, script),
		}
	case g.chance(0.012):
		e = &agent.BrowserErrorLog{Category: agent.ErrorCategory_resource, Message: "load IMG resource error", ErrorUrl: "https://" + publicHost + "/photos/" + g.key() + ".webp"}
	case g.chance(0.008):
		e = &agent.BrowserErrorLog{Category: agent.ErrorCategory_ajax, Message: "status: 503; statusText: Service Unavailable", ErrorUrl: "https://" + publicHost + "/reviews"}
	default:
		return
	}
	e.UniqueId, e.Service, e.ServiceVersion, e.PagePath, e.Time = g.id(), browserApp, storefrontVersion, path, entry.EndTime
	e.Grade, e.FirstReportedError = "Error", true
	r.BrowserErrors = append(r.BrowserErrors, e)
}

// pageView times the phases of loading a page, which include the server's.
func (g *Generator) pageView(path string, served *agent.SpanObject) *agent.BrowserPerfData {
	phase := func(median time.Duration) int32 { return int32(g.around(median).Milliseconds()) }
	v := &agent.BrowserPerfData{
		Service: browserApp, ServiceVersion: storefrontVersion, PagePath: path, Time: served.EndTime,
		DnsTime: phase(12 * ms), SslTime: phase(35 * ms), TtfbTime: phase(30*ms) + int32(latency(served).Milliseconds()),
		TransTime: phase(25 * ms), DomAnalysisTime: phase(180 * ms), ResTime: phase(420 * ms),
	}
	v.TcpTime = v.SslTime + phase(20*ms)
	v.FirstPackTime = v.DnsTime + v.TcpTime + v.TtfbTime
	v.FptTime = v.FirstPackTime + v.TransTime
	v.TtlTime = v.FptTime + v.DomAnalysisTime
	v.DomReadyTime = v.TtlTime + phase(15*ms)
	v.FmpTime = v.DomReadyTime + v.ResTime/2
	v.LoadPageTime = v.DomReadyTime + v.ResTime
	return v
}
