package elasticsearch

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/elastic/elastic-transport-go/v8/elastictransport"
	"github.com/elastic/go-elasticsearch/v8/esapi"
	"github.com/segmentio/encoding/json"

	"github.com/windhover-apm/windhover/storage"
)

// client sends requests that Elasticsearch 8 and OpenSearch both document.
// It is esapi on the bare transport, because the library's own client refuses OpenSearch.
type client struct {
	transport   *elastictransport.Client
	connections *http.Transport
	// attempts is how often a request is sent before the caller gets the error.
	attempts                  int
	readTimeout, writeTimeout time.Duration
}

func newClient(cfg Config) (*client, error) {
	security, tlsConfig, err := cfg.load()
	if err != nil {
		return nil, err
	}
	var urls []*url.URL
	for _, node := range cfg.ClusterNodes {
		urls = append(urls, &url.URL{Scheme: strings.ToLower(cfg.Protocol), Host: node})
	}
	milliseconds := func(n int) time.Duration { return time.Duration(n) * time.Millisecond }
	c := &client{
		attempts: len(urls) + 2, writeTimeout: milliseconds(cfg.SocketTimeout), readTimeout: milliseconds(cmp.Or(cfg.ResponseTimeout, cfg.SocketTimeout)),
		connections: &http.Transport{
			DialContext: (&net.Dialer{Timeout: milliseconds(cfg.ConnectTimeout)}).DialContext, TLSClientConfig: tlsConfig,
			MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
			DisableCompression: true, // rows are compressed already
		},
	}
	options := []elastictransport.Option{
		elastictransport.WithURLs(urls...), elastictransport.WithTransport(c.connections),
		elastictransport.WithDisableRetry(), // it would repeat a conditional write whose outcome is unknown
	}
	if security.APIKey != "" {
		options = append(options, elastictransport.WithAPIKey(string(security.APIKey)))
	} else if security.User != "" {
		options = append(options, elastictransport.WithBasicAuth(security.User, string(security.Password)))
	}
	c.transport, err = elastictransport.NewClient(options...)
	return c, err
}

// cause is the database's account of a failure.
type cause struct {
	Type     string `json:"type"`
	Reason   string `json:"reason"`
	CausedBy *cause `json:"caused_by"`
}

func (c *cause) String() string {
	if c == nil {
		return "no cause given"
	}
	text := fmt.Sprintf("%s: %.300s", c.Type, c.Reason)
	if c.CausedBy != nil {
		text += ": " + c.CausedBy.String()
	}
	return text
}

func (c *cause) is(kind string) bool { return c != nil && c.Type == kind }

// failure is a request, or an item of one, that the database did not carry out.
type failure struct {
	Status int    `json:"status"`
	Cause  *cause `json:"error"`
}

func (f *failure) Error() string {
	return fmt.Sprintf("the database answered %d %s (%s)", f.Status, http.StatusText(f.Status), f.Cause)
}

// Is makes an overloaded or failing database storage.ErrUnavailable.
func (f *failure) Is(target error) bool {
	return target == storage.ErrUnavailable && (f.Status == http.StatusTooManyRequests || f.Status == http.StatusRequestTimeout || f.Status >= http.StatusInternalServerError)
}

// request makes a request anew for each attempt, around the body's reader.
type request func(body io.Reader) esapi.Request

// read sends a request that is safe to repeat, with a body that is encoded as JSON unless it is nil.
func (c *client) read(ctx context.Context, r request, body, reply any) error {
	var encoded []byte
	if body != nil {
		var err error
		if encoded, err = json.Marshal(body); err != nil {
			return err
		}
	}
	return c.repeat(ctx, isUnavailable, func() error { return c.send(ctx, c.readTimeout, r, encoded, reply) })
}

func isUnavailable(err error) bool { return errors.Is(err, storage.ErrUnavailable) }

// shardPatience outlasts the moment, at every midnight, in which a new index has no shard to answer for it.
const shardPatience = 2 * time.Second

func isShardStarting(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return isShardFailure(err) || ok && f.Status == http.StatusServiceUnavailable && f.Cause != nil
}

// hadNoEffect reports whether a request surely did not reach a shard.
func hadNoEffect(err error) bool {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.Status == http.StatusTooManyRequests
	}
	dial, ok := errors.AsType[*net.OpError](err)
	return ok && dial.Op == "dial"
}

// repeat tries again, on the next node, while the error is of the given kind.
func (c *client) repeat(ctx context.Context, worthIt func(error) bool, try func() error) error {
	for attempt, began := 1, time.Now(); ; attempt++ {
		err := try()
		if err == nil || !worthIt(err) || attempt >= c.attempts && (!isShardStarting(err) || time.Since(began) > shardPatience) {
			return err
		}
		if err := backOff(ctx, attempt); err != nil {
			return err
		}
	}
}

func backOff(ctx context.Context, attempt int) error {
	pause := 10 * time.Millisecond << min(attempt, 7)
	select {
	case <-time.After(pause/2 + rand.N(pause/2)):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *client) send(ctx context.Context, timeout time.Duration, r request, body []byte, reply any) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var reader io.Reader
	if body != nil {
		reader = bytes.NewReader(body)
	}
	var content bytes.Buffer
	response, err := r(reader).Do(limited, c.transport)
	if err == nil {
		size, _ := strconv.Atoi(response.Header.Get("Content-Length"))
		content.Grow(min(max(size, 0), maxUnpacked) + bytes.MinRead)
		_, err = content.ReadFrom(response.Body)
		err = errors.Join(err, response.Body.Close())
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	alert, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case untrusted:
		return fmt.Errorf("%w; name the database's authority in SW_STORAGE_ES_SSL_JKS_PATH", err)
	case notTLS || isNetwork && alert.Op == "remote error":
		return fmt.Errorf("%w; check SW_STORAGE_ES_HTTP_PROTOCOL and the client certificate", err)
	case err != nil:
		return fmt.Errorf("%w: %w", storage.ErrUnavailable, err)
	case response.IsError():
		f := &failure{}
		_ = json.Unmarshal(content.Bytes(), f) // a proxy's answer has no cause
		f.Status = response.StatusCode
		return f
	case reply == nil:
		return nil
	default:
		return json.Unmarshal(content.Bytes(), reply)
	}
}

// object is a part of a request's body.
type object = map[string]any
