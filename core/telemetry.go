package core

import (
	"errors"
	"net/http"
	"net/http/pprof"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Health is nil while the node takes data in and stores it, and otherwise says what holds it up.
func (c *Core) Health() error {
	return errors.Join(c.Installed(), c.Journal.Failure(), c.pipeline.Failure())
}

func (c *Core) registerTelemetry() {
	c.Telemetry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(c.Telemetry).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "windhover_journal_backlog_bytes", Help: "Acknowledged data that is not sealed yet.",
	}, func() float64 { return float64(c.Journal.Backlog()) })

	c.Servers.RegisterReadRoute(http.MethodGet, "/metrics", echo.WrapHandler(promhttp.HandlerFor(c.Telemetry, promhttp.HandlerOpts{})))
	c.Servers.RegisterAdminRoute(http.MethodGet, "/debug/pprof/:profile", func(request echo.Context) error {
		handler := pprof.Handler(request.Param("profile"))
		if request.Param("profile") == "profile" {
			handler = http.HandlerFunc(pprof.Profile)
		}
		return echo.WrapHandler(handler)(request)
	})
	for _, method := range []string{http.MethodGet, http.MethodHead} {
		c.Servers.RegisterPublicRoute(method, "/healthcheck", func(request echo.Context) error {
			if c.Health() != nil {
				// Anyone may ask, so the cause stays in the log.
				return request.String(http.StatusServiceUnavailable, "cannot store data\n")
			}
			return request.String(http.StatusOK, "ok\n")
		})
	}
}
