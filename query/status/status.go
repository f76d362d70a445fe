// Package status tells over plain HTTP how a node is set up. Booster UI's settings page shows it.
package status

import (
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
)

// Provider is the provider default of the module status-query.
type Provider struct {
	module.Base

	core *core.Core
}

// New returns the provider, which has no settings.
func New(c *core.Core) (*Provider, error) { return &Provider{core: c}, nil }

// Prepare registers the routes.
func (p *Provider) Prepare() error {
	p.core.Servers.RegisterReadRoute(http.MethodGet, "/status/config/ttl", p.ttl)
	p.core.Servers.RegisterReadRoute(http.MethodGet, "/status/cluster/nodes", p.nodes)
	p.core.Servers.RegisterReadRoute(http.MethodGet, "/debugging/config/dump", p.dump)
	return nil
}

func (p *Provider) ttl(c echo.Context) error {
	const noColdStage = -1
	document, lines := map[string]map[string]int{}, map[string]string{}
	add := func(group string, days int, kinds ...string) {
		document[group] = map[string]int{}
		for _, kind := range kinds {
			document[group][kind], document[group]["cold"+strings.ToUpper(kind[:1])+kind[1:]] = days, noColdStage
			lines[group+"."+kind], lines[group+"."+kind+".cold"] = fmt.Sprint(days), fmt.Sprint(noColdStage)
		}
	}
	add("metrics", p.core.Settings.MetricsDataTTL, "minute", "hour", "day")
	add("records", p.core.Settings.RecordDataTTL, "normal", "trace", "zipkinTrace", "log", "browserErrorLog")
	return reply(c, document, lines)
}

type node struct {
	Host string `json:"host"`
	Port uint16 `json:"port"`
	Self bool   `json:"self"`
}

// nodes lists this node, which is a cluster of one, by its gRPC address.
func (p *Provider) nodes(c echo.Context) error {
	address, err := netip.ParseAddrPort(p.core.Servers.GRPCAddr())
	if err != nil {
		return fmt.Errorf("read the node's own address: %w", err)
	}
	return c.JSON(http.StatusOK, map[string][]node{"nodes": {{Host: address.Addr().String(), Port: address.Port(), Self: true}}})
}

// dump needs no list of secret keys: a setting of the type config.Secret prints redacted.
func (p *Provider) dump(c echo.Context) error {
	settings := p.core.Config.Dump()
	return reply(c, settings, settings)
}

// reply sends the document to a caller who asks for JSON, and to any other the lines, as key=value.
func reply(c echo.Context, document any, lines map[string]string) error {
	c.Response().Header().Add(echo.HeaderVary, echo.HeaderAccept)
	if strings.Contains(c.Request().Header.Get(echo.HeaderAccept), echo.MIMEApplicationJSON) {
		return c.JSON(http.StatusOK, document)
	}
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(lines)) {
		fmt.Fprintf(&text, "%s=%s\n", key, lines[key])
	}
	return c.String(http.StatusOK, text.String())
}
