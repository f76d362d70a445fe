package admin

import (
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/core/archive"
)

// Client is the archive.Store of a running server.
type Client struct {
	// URL is the server's query port, with its context path if it has one.
	URL        string
	Credential string
}

// Describe implements archive.Store.
func (c Client) Describe(ctx context.Context) (d archive.Description, err error) {
	if err = c.post(ctx, describePath, nil, &d); err == nil && len(d.Tables) == 0 {
		err = fmt.Errorf("%s did not answer as a Windhover server does", c.URL)
	}
	return d, err
}

// Check implements archive.Store.
func (c Client) Check(ctx context.Context, data []byte, related bool) error {
	return c.post(ctx, checkPath+"?related="+strconv.FormatBool(related), data, new(any))
}

// Load implements archive.Store.
func (c Client) Load(ctx context.Context, data []byte) (changed int, err error) {
	err = c.post(ctx, loadPath, data, &changed)
	return changed, err
}

// Pieces implements archive.Store.
func (c Client) Pieces(ctx context.Context, table string, from int64) iter.Seq2[archive.Piece, error] {
	return func(yield func(archive.Piece, error) bool) {
		path := fmt.Sprintf("%s?table=%s&from=%d", piecesPath, url.QueryEscape(table), from)
		err := c.call(ctx, http.MethodGet, path, nil, func(body io.Reader) error {
			for decoder := gob.NewDecoder(body); ; {
				var f frame
				if err := decoder.Decode(&f); err != nil {
					return fmt.Errorf("the server broke off in table %s: %w", table, err)
				}
				if f.Failure != "" {
					return errors.New(f.Failure)
				}
				if !yield(f.Piece, nil) || f.Piece.Final {
					return nil
				}
			}
		})
		if err != nil {
			yield(archive.Piece{}, err)
		}
	}
}

func (c Client) post(ctx context.Context, path string, data []byte, answer any) error {
	return c.call(ctx, http.MethodPost, path, data, func(body io.Reader) error { return json.NewDecoder(body).Decode(answer) })
}

func (c Client) call(ctx context.Context, method, path string, data []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(c.URL, "/")+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	request.Close = true // Calls are few and large.
	if c.Credential != "" {
		request.Header.Set("Authorization", "Bearer "+c.Credential)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	var refusal struct{ Message string }
	_ = json.NewDecoder(response.Body).Decode(&refusal) // The status is all that a proxy's page tells.
	if response.StatusCode == http.StatusUnprocessableEntity && refusal.Message != "" {
		return errors.New(refusal.Message)
	}
	return fmt.Errorf("the server answered %s: %s", response.Status, refusal.Message)
}
