package skywalking

import (
	"math"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/oal/source"
)

func (b *Browser) analyseView(v *agent.BrowserPerfData, entry *journal.Entry) {
	page := b.see(v, entry)
	b.count(page, source.Traffic{TrafficCategory: source.TrafficNormal})
	b.core.Dispatcher.Dispatch(&source.BrowserAppPagePerf{AppPage: page.appPage(), Perf: source.Perf{
		RedirectTime: v.GetRedirectTime(), DNSTime: v.GetDnsTime(), TTFBTime: v.GetTtfbTime(), TCPTime: v.GetTcpTime(),
		TransTime: v.GetTransTime(), DOMAnalysisTime: v.GetDomAnalysisTime(), FPTTime: v.GetFptTime(), DOMReadyTime: v.GetDomReadyTime(),
		LoadPageTime: v.GetLoadPageTime(), ResTime: v.GetResTime(), SSLTime: v.GetSslTime(), TTLTime: v.GetTtlTime(),
		FirstPackTime: v.GetFirstPackTime(), FMPTime: v.GetFmpTime(),
	}})
}

func (b *Browser) analyseWebVitals(page webPage, m describedMessage) {
	// Rules take a negative figure for one that was not measured.
	cls := int32(-1)
	if thousandths := math.Round(m.get("cls").Float() * 1000); thousandths >= 0 && thousandths <= math.MaxInt32 {
		cls = int32(thousandths)
	}
	b.core.Dispatcher.Dispatch(&source.BrowserAppWebVitalsPerf{AppPath: page.appPath(), FMPTime: m.int32("fmpTime"), LCPTime: m.int32("lcpTime"), CLS: cls})
}

// analyseResource takes only what crossed the network. A browser gives size 0 for what it had cached, or may not measure.
func (b *Browser) analyseResource(page webPage, m describedMessage) {
	label := func(field string) string { return b.core.Names.CutEndpoint(m.get(field).String()) }
	if duration, size := m.int32("duration"), m.int32("size"); duration > 0 && size > 0 {
		b.core.Dispatcher.Dispatch(&source.BrowserAppResourcePerf{
			AppPath: page.appPath(), Name: label("name"), Protocol: label("protocol"), Type: label("resourceType"), Duration: duration, Size: size,
		})
	}
}

func (b *Browser) analyseInteraction(page webPage, m describedMessage) {
	b.core.Dispatcher.Dispatch(&source.BrowserAppWebInteractionPerf{AppPath: page.appPath(), INPTime: m.int32("inpTime")})
}
