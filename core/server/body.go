package server

import (
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"
)

// withBody runs handle with the request's body decompressed and limited in size.
// If reading it fails, that is the answer, whatever handle made of the error.
func withBody(c echo.Context, limit int64, handle func() error) error {
	r, w := c.Request(), c.Response().Writer
	if r.ContentLength > limit {
		return refuseBody(&http.MaxBytesError{Limit: limit})
	}
	source := http.MaxBytesReader(w, r.Body, limit)

	var decompressed io.ReadCloser
	var err error
	switch coding := strings.ToLower(r.Header.Get(echo.HeaderContentEncoding)); coding {
	case "", "identity":
	case "gzip", "x-gzip":
		decompressed, err = gzip.NewReader(source)
	case "deflate":
		decompressed, err = zlib.NewReader(source)
	default:
		return &refusal{http.StatusUnsupportedMediaType, ReasonBadEncoding, fmt.Sprintf("Content-Encoding %q is not supported; use gzip or deflate", coding)}
	}
	if err != nil {
		return refuseBody(err)
	}

	body := &watchedBody{ReadCloser: source}
	inner := *r // net/http still needs the original, to drain or close the connection.
	inner.Body = body
	if decompressed != nil {
		body.ReadCloser = http.MaxBytesReader(w, decompressed, limit)
		inner.ContentLength = -1
		inner.Header = r.Header.Clone()
		inner.Header.Del(echo.HeaderContentEncoding)
		inner.Header.Del(echo.HeaderContentLength)
	}
	c.SetRequest(&inner)

	err = handle()
	if body.err != nil {
		return refuseBody(body.err)
	}
	return err
}

func refuseBody(err error) error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return &refusal{http.StatusRequestEntityTooLarge, ReasonTooLarge, fmt.Sprintf("the body is over %d bytes (maxMessageSize)", tooLarge.Limit)}
	}
	return &refusal{http.StatusBadRequest, ReasonBadEncoding, "the body cannot be read: " + err.Error()}
}

// watchedBody remembers why reading failed.
type watchedBody struct {
	io.ReadCloser
	err error
}

func (b *watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		b.err = err
	}
	return n, err
}
