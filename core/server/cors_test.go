package server

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
)

const shop = "https://shop.example"

func (n *node) startFor(sites ...string) *node {
	origins, err := ParseOrigins(sites)
	require.NoError(n.t, err)
	n.prepare().AllowOrigins(origins, "/agent", "/read")
	require.NoError(n.t, n.Listen(n.t.Context()))
	return n
}

func (n *node) fromPage(method, origin string) (status int, headers http.Header) {
	r, err := http.NewRequestWithContext(n.t.Context(), method, "http://"+n.HTTPAddr()+"/agent", nil)
	require.NoError(n.t, err)
	r.Header.Set("Origin", origin)
	r.Header.Set("Access-Control-Request-Headers", "content-type,sw8")
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(r)
	require.NoError(n.t, err)
	require.NoError(n.t, response.Body.Close())
	return response.StatusCode, response.Header
}

func TestAllowedPageMaySendABeacon(t *testing.T) {
	for _, site := range []string{shop, "HTTPS://Shop.Example:443/", "*"} {
		n := newNode(t).startFor(site)
		for method, want := range map[string]int{http.MethodOptions: 204, http.MethodPost: 200} {
			status, headers := n.fromPage(method, shop)
			require.Equal(t, want, status)
			require.Equal(t, shop, headers.Get("Access-Control-Allow-Origin"))
			require.Equal(t, "true", headers.Get("Access-Control-Allow-Credentials"))
			require.Equal(t, method == http.MethodOptions, headers.Get("Access-Control-Allow-Headers") == "content-type,sw8")
		}
		require.Equal(t, [4]int{200, 200, 403, 403}, statuses(t, n.HTTPAddr(), "Origin", shop), "only agents' routes are opened")
	}
}

func TestOtherPagesAreRefused(t *testing.T) {
	n := newNode(t).startFor(shop)
	for _, origin := range []string{"http://shop.example", shop + ":8443", shop + ".other.example", "null"} {
		for _, method := range []string{http.MethodOptions, http.MethodPost} {
			status, headers := n.fromPage(method, origin)
			require.Equal(t, 403, status, origin)
			require.Empty(t, headers.Get("Access-Control-Allow-Origin"))
		}
	}
	require.Len(t, n.refusals(), 8)
}

func TestOnlyExemptedPagesNeedNoToken(t *testing.T) {
	for _, c := range []struct {
		sites  []string
		skip   bool
		origin string
		want   int
	}{
		{[]string{shop}, true, shop, 200}, {[]string{shop}, false, shop, 401},
		{[]string{shop}, true, "https://other.example", 401}, {[]string{"*"}, true, "", 401}, {nil, true, shop, 401},
	} {
		n := newNode(t)
		n.sharing.Authentication = "secret"
		origins, err := ParseOrigins(c.sites)
		require.NoError(t, err)
		origins.SkipToken = c.skip
		n.prepare().AllowOrigins(origins, "/agent")
		require.NoError(t, n.Listen(t.Context()))
		status, _ := n.fromPage(http.MethodPost, c.origin)
		require.Equal(t, c.want, status, c)
	}
}

func TestBadOrigins(t *testing.T) {
	for _, text := range []string{"shop.example", "https://*.example", shop + "/cart", "https://me@shop.example", "null", ""} {
		_, err := ParseOrigins([]string{text})
		require.ErrorContains(t, err, "https://shop.example:8443", text)
	}
}
