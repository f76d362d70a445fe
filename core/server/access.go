package server

import (
	"cmp"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// gate is the access policy of one HTTP port.
type gate struct {
	loopback    bool // whether only this machine reaches the port
	hosts       trustedHosts
	read, admin credential
	// Whether a caller with no credential has the level.
	openRead, openAdmin bool
}

type adminKey struct{}

// IsAdmin reports whether the caller of a read or admin route may change things.
// It takes the request's context, or one derived from it.
func IsAdmin(ctx context.Context) bool { return ctx.Value(adminKey{}) != nil }

// admit returns nil if the caller has the access level.
func (s *Servers) admit(c echo.Context, access Access, g gate) error {
	switch r := c.Request(); access {
	case Public:
		return nil
	case Agent:
		if !s.token.isSet() {
			return g.refuseForeignPage(r)
		}
		if reason := s.refuseToken(cmp.Or(r.Header.Get("Authentication"), bearer(r))); reason != "" {
			c.Response().Header().Set(echo.HeaderWWWAuthenticate, "Bearer")
			return &refusal{http.StatusUnauthorized, reason, "send the agents' token in the Authentication header, or as a Bearer token"}
		}
		return nil
	default:
		return g.admitQuery(c, access)
	}
}

// refuseToken returns why an agent's token is refused, or "" if it is not.
func (s *Servers) refuseToken(presented string) (reason string) {
	switch {
	case !s.token.isSet() || s.token.matches(presented):
		return ""
	case presented == "":
		return ReasonMissingToken
	default:
		return ReasonWrongToken
	}
}

func (s *Servers) warnOfOpenIntake(address string) {
	if !s.token.isSet() && !IsLoopback(address) {
		s.opts.Logger.Warn("anyone who reaches this port can report data; SW_AUTHENTICATION sets a token", "address", address)
	}
}

func (g gate) admitQuery(c echo.Context, access Access) error {
	r := c.Request()
	_, password, basic := r.BasicAuth()
	presented := cmp.Or(password, bearer(r))
	holdsAdmin, holdsRead := g.admin.matches(presented), g.read.matches(presented)

	if !holdsAdmin && !holdsRead {
		if !g.openRead {
			return challenge(c, "this needs a credential, as a Bearer token or as the password of HTTP Basic")
		}
		if err := g.refuseForeignPage(r); err != nil {
			return err
		}
	}
	// A browser adds the Basic credential that it remembers to whatever another site's page sends.
	forged := holdsAdmin && basic && !g.hosts.allowsOrigin(r)
	switch {
	case g.openAdmin || (holdsAdmin && !forged):
		c.SetRequest(r.WithContext(context.WithValue(r.Context(), adminKey{}, true)))
		return nil
	case access == Read:
		return nil
	case forged:
		return foreignPage()
	case !g.admin.isSet():
		return &refusal{status: http.StatusForbidden, message: "this needs the admin credential, and the server has none; set SW_CORE_ADMIN_CREDENTIAL"}
	case holdsRead:
		return &refusal{status: http.StatusForbidden, message: "this needs the admin credential"}
	default:
		return challenge(c, "this needs the admin credential")
	}
}

// refuseForeignPage guards the trust that a loopback port gives to this machine, where a browser runs other
// sites' scripts. Origin shows a cross-site request, and Host a site whose name was pointed at 127.0.0.1.
func (g gate) refuseForeignPage(r *http.Request) error {
	if g.loopback && (!g.hosts.allows(r.Host) || !g.hosts.allowsOrigin(r)) {
		return foreignPage()
	}
	return nil
}

func foreignPage() error {
	return &refusal{http.StatusForbidden, ReasonForeignPage, "the Host or Origin header names another site; if it is yours, add it to SW_CORE_TRUSTED_HOSTS"}
}

func challenge(c echo.Context, message string) error {
	c.Response().Header().Set(echo.HeaderWWWAuthenticate, `Basic realm="Windhover", charset="UTF-8"`)
	return &refusal{status: http.StatusUnauthorized, message: message}
}

func bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get(echo.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// trustedHosts are the names that, like loopback ones, do not belong to a foreign page.
type trustedHosts []string

func (t trustedHosts) allows(address string) bool {
	host := hostOf(address)
	return IsLoopback(host) || slices.ContainsFunc(t, func(trusted string) bool {
		return trusted == "*" || strings.EqualFold(hostOf(trusted), host)
	})
}

// allowsOrigin reports whether the request came from no page, the server's own, or a trusted one.
func (t trustedHosts) allowsOrigin(r *http.Request) bool {
	origin := r.Header.Get(echo.HeaderOrigin)
	if origin == "" {
		return true
	}
	page, err := url.Parse(origin)
	return err == nil && (t.allows(page.Host) || (page.Host != "" && strings.EqualFold(page.Host, r.Host)))
}

// IsLoopback reports whether a host, with or without a port, is this machine's own.
func IsLoopback(address string) bool {
	host := strings.ToLower(hostOf(address))
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}
