package server

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/require"
)

func TestBodiesAreDecompressedAndLimited(t *testing.T) {
	const limit = 1000
	n := newNode(t)
	n.core.MaxMessageSize = limit
	n.prepare().start()
	send := func(coding, text string) (int, string) {
		var body bytes.Buffer
		if w := map[string]io.WriteCloser{"gzip": gzip.NewWriter(&body), "deflate": zlib.NewWriter(&body)}[coding]; w != nil {
			_, err := io.WriteString(w, text)
			require.NoError(t, errors.Join(err, w.Close()))
		} else {
			body.WriteString(text)
		}
		if coding == "identity" { // with no Content-Length
			return post(t, n.HTTPAddr(), "/agent", io.MultiReader(&body))
		}
		return post(t, n.HTTPAddr(), "/agent", &body, "Content-Encoding", coding)
	}
	full := strings.Repeat("x", limit)
	for _, coding := range []string{"", "identity", "gzip", "deflate"} {
		status, reply := send(coding, full)
		require.Equal(t, 200, status, coding)
		require.Equal(t, full, reply, coding)
		status, reply = send(coding, full+"x")
		require.Equal(t, 413, status, coding)
		require.Contains(t, reply, "over 1000 bytes (maxMessageSize)")
	}
	status, _ := send("br", "x")
	require.Equal(t, 415, status)
	status, _ = send("x-gzip", "not compressed")
	require.Equal(t, 400, status)

	const large, bad = "too_large 127.0.0.1", "bad_encoding 127.0.0.1"
	require.Equal(t, []string{large, large, large, large, bad, bad}, n.refusals())
}

func TestContextPath(t *testing.T) {
	for _, written := range []string{"/oap", "/oap/", "oap"} {
		n := newNode(t)
		n.core.RESTContextPath = written
		n.prepare().start()
		status, _ := post(t, n.HTTPAddr(), "/oap/read", nil)
		require.Equal(t, 200, status)
		require.Equal(t, [4]int{404, 404, 404, 404}, statuses(t, n.HTTPAddr()))
	}
}

func TestHeadersAreLimited(t *testing.T) {
	n := newNode(t)
	n.core.HTTPMaxRequestHeaderSize = 8192
	n.prepare().start()
	status, _ := post(t, n.HTTPAddr(), "/public", nil, "Cookie", strings.Repeat("x", 16<<10))
	require.Equal(t, http.StatusRequestHeaderFieldsTooLarge, status)
}

func TestARoutesFaultIsLoggedAndNotShown(t *testing.T) {
	var log bytes.Buffer
	n := newNode(t)
	n.opts.Logger = slog.New(slog.NewTextHandler(&log, nil))
	n.prepare()
	n.RegisterReadRoute(http.MethodPost, "/panic", func(echo.Context) error { panic("first detail") })
	n.RegisterReadRoute(http.MethodPost, "/error", func(echo.Context) error { return errors.New("second detail") })
	n.RegisterReadRoute(http.MethodPost, "/refuse", func(echo.Context) error { return echo.NewHTTPError(400, "mend it") })
	n.start()
	for _, path := range []string{"/panic", "/error"} {
		status, reply := post(t, n.HTTPAddr(), path, nil)
		require.Equal(t, 500, status)
		require.NotContains(t, reply, "detail")
	}
	status, reply := post(t, n.HTTPAddr(), "/refuse", nil)
	require.Equal(t, 400, status)
	require.JSONEq(t, `{"message": "mend it"}`, reply)

	stopNow(t, n.Servers)
	require.Contains(t, log.String(), "first detail")
	require.Contains(t, log.String(), "second detail")
}
