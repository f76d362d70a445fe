package skywalking

import (
	"errors"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/server"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

const (
	maxBrowserPerfSize = 256 << 10
	// maxBrowserErrorSize leaves room for a failed request's whole reply, which the client sends as the stack.
	maxBrowserErrorSize = 4 << 20
	fullErrorSampleRate = 10000
)

// BrowserConfig is receiver-browser.default.
type BrowserConfig struct {
	// SampleRate is how many error logs in 10000 are stored. Metrics count them all.
	SampleRate int `yaml:"sampleRate"`
	// AllowedOrigins are the sites whose pages may report. "*" is all.
	AllowedOrigins []string `yaml:"allowedOrigins"`
	// SkipToken exempts those pages from the agents' token.
	SkipToken bool `yaml:"skipToken"`
}

// Validate names every key that has a bad value.
func (c BrowserConfig) Validate() error {
	var errs []error
	if c.SampleRate < 0 || c.SampleRate > fullErrorSampleRate {
		errs = append(errs, config.Invalid("sampleRate", "want 0 to %d, not %d", fullErrorSampleRate, c.SampleRate))
	}
	if _, err := server.ParseOrigins(c.AllowedOrigins); err != nil {
		errs = append(errs, config.Invalid("allowedOrigins", "%v", err))
	}
	return errors.Join(errs...)
}

// Browser is the provider of the module receiver-browser, which takes the views, timings and errors of web pages.
type Browser struct {
	module.Base
	intake
	config BrowserConfig
	recent recentErrors
}

// NewBrowser reads the provider's settings.
func NewBrowser(c *core.Core) (*Browser, error) {
	b := &Browser{intake: intake{c}, recent: newRecentErrors()}
	if err := c.Config.Decode("receiver-browser", &b.config); err != nil {
		return nil, err
	}
	return b, nil
}

// Prepare implements module.Provider.
func (b *Browser) Prepare() error {
	origins, originsErr := server.ParseOrigins(b.config.AllowedOrigins)
	types, typesErr := describeBrowserMessages()
	if err := errors.Join(originsErr, typesErr); err != nil {
		return err
	}
	view := handleDecoded(b.intake, journal.BrowserPerf, maxBrowserPerfSize, b.analyseView)
	failure := handleDecoded(b.intake, journal.BrowserError, maxBrowserErrorSize, b.analyseError)
	vitals := b.handleDescribed(journal.BrowserWebVitals, types.ByName(webVitalsMessage), b.analyseWebVitals)
	resource := b.handleDescribed(journal.BrowserResource, types.ByName(resourceMessage), b.analyseResource)
	interaction := b.handleDescribed(journal.BrowserInteraction, types.ByName(interactionMessage), b.analyseInteraction)

	b.serveWithTwin("skywalking.v3.BrowserPerfService",
		b.unary("collectPerfData", view), b.stream("collectErrorLogs", failure), b.unary("collectWebVitalsPerfData", vitals),
		b.unary("collectResourcePerfData", resource), b.unary("collectWebInteractionsPerfData", interaction))

	// Pages also trace their requests.
	paths := []string{"/v3/segment", "/v3/segments"}
	forPages := func(path string) string {
		paths = append(paths, path)
		return path
	}
	b.post(forPages("/browser/perfData"), view)
	b.post(forPages("/browser/perfData/webVitals"), vitals)
	b.postArray(forPages("/browser/perfData/resources"), resource)
	b.postArray(forPages("/browser/perfData/webInteractions"), interaction)
	b.post(forPages("/browser/errorLog"), failure)
	b.postArray(forPages("/browser/errorLogs"), failure)
	origins.SkipToken = b.config.SkipToken
	b.core.Servers.AllowOrigins(origins, paths...)
	return nil
}

// pageReport is what every message from a browser starts with.
type pageReport interface {
	report
	GetServiceVersion() string
	GetPagePath() string
}

// webPage is where a report came from, and when it was received: a visitor's clock may say anything.
type webPage struct {
	time                   int64
	service, version, path string
}

// see names the page of a report, alike for every kind so that errors are set against their views, and notes it in the inventory.
func (b *Browser) see(r pageReport, entry *journal.Entry) webPage {
	names, inventory := b.core.Names, b.core.Inventory
	p := webPage{time: entry.Received, service: names.Service(r.GetService()), version: r.GetServiceVersion(), path: r.GetPagePath()}
	if entity.IsBlank(p.version) {
		p.version = "latest"
	}
	if entity.IsBlank(p.path) {
		p.path = "/"
	}
	p.version, p.path = names.Instance(p.version), names.Endpoint(p.service, p.path, p.time)
	app := entity.LayerBrowser.Service(p.service)
	inventory.SeeService(p.service, entity.LayerBrowser, p.time)
	inventory.SeeInstance(app, p.version, p.time)
	inventory.SeeEndpoint(app, p.path, p.time)
	return p
}

func (p webPage) appPage() source.AppPage {
	return source.AppPage{Time: p.time, Name: p.path, ServiceName: p.service}
}

func (p webPage) appPath() source.AppPath {
	return source.AppPath{Time: p.time, Path: p.path, ServiceName: p.service}
}

// count adds a view or an error to the application, its version and its page.
func (b *Browser) count(p webPage, traffic source.Traffic) {
	dispatch := b.core.Dispatcher.Dispatch
	dispatch(&source.BrowserAppTraffic{App: source.App{Time: p.time, Name: p.service}, Traffic: traffic})
	dispatch(&source.BrowserAppSingleVersionTraffic{AppVersion: source.AppVersion{Time: p.time, Name: p.version, ServiceName: p.service}, Traffic: traffic})
	dispatch(&source.BrowserAppPageTraffic{AppPage: p.appPage(), Traffic: traffic})
}
