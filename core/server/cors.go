package server

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

const (
	anyOrigin = "*"
	// preflightSeconds is the longest that Chromium remembers a preflight.
	preflightSeconds = "7200"
)

// Origins are the sites whose pages may report, each as a browser writes it in the Origin header.
type Origins struct {
	sites []string
	// SkipToken lets their pages report without the agents' token, and with them anyone who writes such an Origin.
	SkipToken bool
}

// ParseOrigins reads origins such as https://shop.example, or * for all. Case, a final slash and a default port do not matter.
func ParseOrigins(texts []string) (Origins, error) {
	var o Origins
	for _, text := range texts {
		site := strings.TrimSuffix(strings.ToLower(text), "/")
		if text != anyOrigin {
			u, err := url.Parse(site)
			if err != nil || u.Host == "" || site != u.Scheme+"://"+u.Host || strings.Contains(site, "*") {
				return Origins{}, fmt.Errorf("want * or origins such as https://shop.example:8443, with no path or wildcard, not %q", text)
			}
			site = strings.TrimSuffix(site, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
		}
		o.sites = append(o.sites, site)
	}
	return o, nil
}

func (o Origins) allows(r *http.Request) bool {
	origin := r.Header.Get(echo.HeaderOrigin)
	return origin != "" && (slices.Contains(o.sites, origin) || slices.Contains(o.sites, anyOrigin))
}

// AllowOrigins opens the agent routes at the paths to the origins' pages, whether the routes are registered before or after.
func (s *Servers) AllowOrigins(origins Origins, paths ...string) {
	for _, path := range paths {
		s.origins[path] = origins
	}
	if s.token.isSet() && len(origins.sites) > 0 && !origins.SkipToken {
		s.opts.Logger.Warn("pages of the allowed origins must send the agents' token; a proxy can add it, or SW_RECEIVER_BROWSER_SKIP_TOKEN=true exempts them")
	}
}

// admitPage reports whether the request is from an allowed page, and if so lets that page read the reply.
func (o Origins) admitPage(c echo.Context) bool {
	if !o.allows(c.Request()) {
		return false
	}
	// A beacon is sent with credentials, so the reply must allow them and name the origin, never *.
	reply := c.Response().Header()
	reply.Set(echo.HeaderAccessControlAllowOrigin, c.Request().Header.Get(echo.HeaderOrigin))
	reply.Set(echo.HeaderAccessControlAllowCredentials, "true")
	reply.Add(echo.HeaderVary, echo.HeaderOrigin)
	return true
}

// preflight answers a browser that asks whether its page may call the route.
func (s *Servers) preflight(r route, origins Origins) echo.HandlerFunc {
	return func(c echo.Context) error {
		if !origins.admitPage(c) {
			s.opts.Refused(ReasonForeignPage, HTTPSender(c.Request()))
			return echo.NewHTTPError(http.StatusForbidden, "pages of this origin may not report; if it is yours, add it to SW_RECEIVER_BROWSER_ALLOWED_ORIGINS")
		}
		reply := c.Response().Header()
		reply.Set(echo.HeaderAccessControlAllowMethods, r.method)
		reply.Set(echo.HeaderAccessControlAllowHeaders, c.Request().Header.Get(echo.HeaderAccessControlRequestHeaders))
		reply.Set(echo.HeaderAccessControlMaxAge, preflightSeconds)
		return c.NoContent(http.StatusNoContent)
	}
}
