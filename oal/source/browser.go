package source

import "github.com/windhover-apm/windhover/oal/entity"

// App is a browser application, which is a service.
type App struct {
	Time int64
	Name string
}

// Entity implements Source.
func (s *App) Entity() entity.Entity {
	return serviceEntity(entity.LayerBrowser.Service(s.Name))
}

// AppVersion is a version of a browser application, which is an instance.
type AppVersion struct {
	Time        int64
	Name        string
	ServiceName string
}

// Entity implements Source.
func (s *AppVersion) Entity() entity.Entity {
	return instanceEntity(entity.LayerBrowser.Service(s.ServiceName), s.Name)
}

// AppPage is a page of a browser application, which is an endpoint.
type AppPage struct {
	Time        int64
	Name        string
	ServiceName string
}

// Entity implements Source.
func (s *AppPage) Entity() entity.Entity {
	return endpointEntity(entity.LayerBrowser.Service(s.ServiceName), s.Name)
}

// AppPath is an AppPage for the sources that call its name a path.
type AppPath struct {
	Time        int64
	Path        string
	ServiceName string
}

// Entity implements Source.
func (s *AppPath) Entity() entity.Entity {
	return endpointEntity(entity.LayerBrowser.Service(s.ServiceName), s.Path)
}

// Traffic is one page view or one error, so its `count` in rules is 1.
type Traffic struct {
	TrafficCategory TrafficCategory
	ErrorCategory   ErrorCategory
}

// Perf is how long the stages of loading a page took.
type Perf struct {
	RedirectTime    int32
	DNSTime         int32 `oal:"dnsTime"`
	TTFBTime        int32 `oal:"ttfbTime"`
	TCPTime         int32 `oal:"tcpTime"`
	TransTime       int32
	DOMAnalysisTime int32 `oal:"domAnalysisTime"`
	FPTTime         int32 `oal:"fptTime"`
	DOMReadyTime    int32 `oal:"domReadyTime"`
	LoadPageTime    int32
	ResTime         int32
	SSLTime         int32 `oal:"sslTime"`
	TTLTime         int32 `oal:"ttlTime"`
	FirstPackTime   int32
	FMPTime         int32 `oal:"fmpTime"`
}

// BrowserAppTraffic is a page view or an error of an application.
type BrowserAppTraffic struct {
	App
	Traffic
}

// Kind implements Source.
func (*BrowserAppTraffic) Kind() Kind { return KindBrowserAppTraffic }

// BrowserAppSingleVersionTraffic is a page view or an error of a version.
type BrowserAppSingleVersionTraffic struct {
	AppVersion
	Traffic
}

// Kind implements Source.
func (*BrowserAppSingleVersionTraffic) Kind() Kind { return KindBrowserAppSingleVersionTraffic }

// BrowserAppPageTraffic is a view or an error of a page.
type BrowserAppPageTraffic struct {
	AppPage
	Traffic
}

// Kind implements Source.
func (*BrowserAppPageTraffic) Kind() Kind { return KindBrowserAppPageTraffic }

// BrowserAppPerf is a page load of an application. As in SkyWalking, no receiver emits it.
type BrowserAppPerf struct {
	App
	Perf
}

// Kind implements Source.
func (*BrowserAppPerf) Kind() Kind { return KindBrowserAppPerf }

// BrowserAppSingleVersionPerf is a page load of a version. As in SkyWalking, no receiver emits it.
type BrowserAppSingleVersionPerf struct {
	AppVersion
	Perf
}

// Kind implements Source.
func (*BrowserAppSingleVersionPerf) Kind() Kind { return KindBrowserAppSingleVersionPerf }

// BrowserAppPagePerf is a load of a page.
type BrowserAppPagePerf struct {
	AppPage
	Perf
}

// Kind implements Source.
func (*BrowserAppPagePerf) Kind() Kind { return KindBrowserAppPagePerf }

// BrowserAppResourcePerf is a resource that a page loaded.
type BrowserAppResourcePerf struct {
	AppPath
	Name     string
	Protocol string
	Type     string
	Duration int32
	Size     int32
}

// Kind implements Source.
func (*BrowserAppResourcePerf) Kind() Kind { return KindBrowserAppResourcePerf }

// BrowserAppWebVitalsPerf is the web vitals of a page.
type BrowserAppWebVitalsPerf struct {
	AppPath
	FMPTime int32 `oal:"fmpTime"`
	LCPTime int32 `oal:"lcpTime"`
	// CLS is the cumulative layout shift in thousandths.
	CLS int32 `oal:"cls"`
}

// Kind implements Source.
func (*BrowserAppWebVitalsPerf) Kind() Kind { return KindBrowserAppWebVitalsPerf }

// BrowserAppWebInteractionPerf is how long a page took to answer an interaction.
type BrowserAppWebInteractionPerf struct {
	AppPath
	INPTime int32 `oal:"inpTime"`
}

// Kind implements Source.
func (*BrowserAppWebInteractionPerf) Kind() Kind { return KindBrowserAppWebInteractionPerf }
