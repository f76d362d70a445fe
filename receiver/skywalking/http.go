package skywalking

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/server"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

// maxListedRefusals bounds the reply to an array.
const maxListedRefusals = 20

// post declares a path that takes one message, as JSON or as binary protobuf.
func (in intake) post(path string, m message) {
	in.route(path, func(c echo.Context, d *delivery, body []byte) error {
		read := m.readJSON
		if kind := strings.ToLower(c.Request().Header.Get(echo.HeaderContentType)); kind == "" ||
			strings.Contains(kind, "protobuf") || strings.HasPrefix(kind, echo.MIMEOctetStream) {
			read = readBinary
		}
		ctx := c.Request().Context()
		if err := d.addChecked(ctx, m, read, body); err != nil {
			return err
		}
		if err := d.receipt.Wait(ctx); err != nil {
			return httpError(err)
		}
		return c.NoContent(http.StatusOK)
	})
}

// arrayReply tells which elements of an array were refused.
type arrayReply struct {
	Accepted int              `json:"accepted"`
	Refused  int              `json:"refused"`
	Errors   []refusedElement `json:"errors"`
}

type refusedElement struct {
	Index   int `json:"index"`
	Message any `json:"message"`
}

// postArray declares a path that takes a JSON array of messages. If any is accepted the status is 200,
// whatever became of the others, because a client that tried again would have it counted twice.
func (in intake) postArray(path string, m message) {
	in.route(path, func(c echo.Context, d *delivery, body []byte) error {
		elements, err := openArray(body)
		if err != nil {
			return d.badRequest(malformed(err))
		}
		ctx := c.Request().Context()
		var reply arrayReply
		status := http.StatusOK
		for element := json.RawMessage(nil); elements.More(); {
			if err := elements.Decode(&element); err != nil {
				return err
			}
			err := d.addChecked(ctx, m, m.readJSON, element)
			refused, ok := errors.AsType[*echo.HTTPError](err)
			switch {
			case err == nil:
				reply.Accepted++
			case !ok:
				return err
			default:
				if reply.Refused < maxListedRefusals {
					reply.Errors = append(reply.Errors, refusedElement{reply.Accepted + reply.Refused, refused.Message})
				}
				reply.Refused++
				status = refused.Code
			}
		}
		switch err := d.receipt.Wait(ctx); {
		case err != nil:
			return httpError(err)
		case reply.Refused == 0:
			return c.NoContent(http.StatusOK)
		case reply.Accepted > 0:
			return c.JSON(http.StatusOK, reply)
		default:
			return c.JSON(status, reply)
		}
	})
}

// openArray checks the syntax of the whole body, so that a damaged one has no effect and may be sent again.
func openArray(body []byte) (*json.Decoder, error) {
	body = bytes.TrimPrefix(body, []byte(byteOrderMark))
	if !json.Valid(body) {
		return nil, fmt.Errorf("the body is not JSON: %w", json.Unmarshal(body, new(any)))
	}
	elements := json.NewDecoder(bytes.NewReader(body))
	if first, err := elements.Token(); err != nil || first != json.Delim('[') {
		return nil, errors.New("the body is not a JSON array")
	}
	return elements, nil
}

func (in intake) route(path string, take func(c echo.Context, d *delivery, body []byte) error) {
	in.core.Servers.RegisterAgentRoute(http.MethodPost, path, func(c echo.Context) error {
		body, err := io.ReadAll(c.Request().Body)
		if err != nil {
			return err
		}
		return take(c, &delivery{intake: in, sender: server.HTTPSender(c.Request())}, body)
	})
}

// addChecked returns an *echo.HTTPError unless the caller has gone.
func (d *delivery) addChecked(ctx context.Context, m message, read func([]byte) ([]byte, error), body []byte) error {
	payload, err := read(body)
	if err != nil {
		return d.badRequest(malformed(err))
	}
	if m.check != nil {
		if fault := m.check(payload); fault != nil {
			return d.badRequest(fault)
		}
	}
	return httpError(d.add(ctx, m, payload))
}

func readBinary(body []byte) (_ []byte, err error) {
	for rest := body; len(rest) > 0; {
		if _, _, rest, err = nextField(rest); err != nil {
			return nil, fmt.Errorf("%w; JSON needs Content-Type: application/json", err)
		}
	}
	return body, nil
}

func (d *delivery) badRequest(fault *analysis.Fault) error {
	d.refuse(fault)
	return echo.NewHTTPError(http.StatusBadRequest, fault.Err.Error())
}

func httpError(err error) error {
	if errors.Is(err, journal.ErrClosed) {
		return echo.NewHTTPError(http.StatusServiceUnavailable, "the server is stopping")
	}
	return err
}
