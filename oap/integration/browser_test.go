//go:build integration

package integration

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestBrowserReportsFromAnotherOrigin(t *testing.T) {
	t.Parallel()
	installed(t, "testdata/browser/node_modules/skywalking-client-js", ".ci/install-browser-agent")
	routes := http.NewServeMux()
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	s := startServer(t, []string{"SW_RECEIVER_BROWSER_ALLOWED_ORIGINS=" + site.URL})
	pricing := startPythonApp(t, s, "pricing")

	leave := make(chan struct{})
	routes.Handle("/", http.FileServer(http.Dir("testdata/browser")))
	routes.Handle("/price", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: pricing.address()}))
	routes.HandleFunc("/leave.js", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-leave:
			w.Header().Set("Content-Type", "text/javascript")
		case <-r.Context().Done():
		}
	})
	startChromium(t, site.URL+"/?collector="+s.http.url())

	eventually(t, func(t require.TestingT) {
		require.Equal(t, 1, s.total(t, "browser_app_pv", service("shop-web")))
		require.Equal(t, 1, s.total(t, "browser_app_page_pv", endpoint("shop-web", "/basket")))
		require.Positive(t, s.total(t, "browser_app_page_dom_ready_avg", endpoint("shop-web", "/basket")))
	})
	eventually(t, func(t require.TestingT) {
		segments := s.search(t, "ALL", s.uptime())
		require.Len(t, segments, 2)
		require.Equal(t, []span{
			{"shop-web", "Exit", "/basket", false},
			{"pricing", "Entry", "/price", false},
		}, s.trace(t, segments[0]))
	})

	// The client holds errors for a minute, or until the page is left. It then
	// sends a beacon, which unlike its other requests asks for CORS with credentials.
	close(leave)
	eventually(t, func(t require.TestingT) {
		require.Equal(t, []browserError{
			{"shop-web", "1.2.3", "/basket", "JS", "Uncaught Error: the basket is upside down"},
		}, s.browserErrors(t))
		require.Equal(t, 1, s.total(t, "browser_app_page_js_error_sum", endpoint("shop-web", "/basket")))
	})
}

// startChromium opens a page in a new profile. The browser can look up no host, and so stays on loopback.
func startChromium(t *testing.T, page string) {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	require.NoError(t, err, "install it with .ci/install-chromium")
	args := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--user-data-dir=" + t.TempDir(),
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--enable-logging=stderr", // shows the page's console when the test fails
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root otherwise
	}
	start(t, nil, chromium, append(args, page)...)
}
