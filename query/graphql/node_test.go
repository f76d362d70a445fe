package graphql_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/jonboulle/clockwork"
	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/query/graphql"
	"github.com/windhover-apm/windhover/storage/memory"
)

// The node's clock stands at 10:30 on 15 January 2026, in a zone 5½ hours ahead of UTC.
// In a query, $NOW stands for the three minutes up to then, and $EARLIER for an hour before.
const (
	now     int64 = 1768453200000
	minute  int64 = 60_000
	recent        = `{start: "2026-01-15 1028", end: "2026-01-15 1030", step: MINUTE}`
	earlier       = `{start: "2026-01-15 09", end: "2026-01-15 09", step: HOUR}`
)

// node is a core and the provider, on real sockets and the memory backend.
type node struct {
	*core.Core

	t       testing.TB
	client  *http.Client
	actions chan func()
}

// action is the journal format of the entries that analyse makes.
const action journal.Format = 255

func newCore(t testing.TB, env map[string]string) *core.Core {
	all := map[string]string{"SW_CORE_REST_PORT": "0", "SW_CORE_GRPC_PORT": "0"}
	maps.Copy(all, env)
	cfg, err := config.Load("", func(name string) (string, bool) { value, ok := all[name]; return value, ok })
	require.NoError(t, err)
	zone, err := time.LoadLocation("Asia/Kolkata")
	require.NoError(t, err)
	c, err := core.New(core.Host{
		Config: cfg, Clock: clockwork.NewFakeClockAt(time.UnixMilli(now)), Zone: zone, Log: slog.New(slog.DiscardHandler),
	}, memory.New(), vfs.NewMem())
	require.NoError(t, err)
	return c
}

func start(t testing.TB, env map[string]string) *node {
	n := &node{Core: newCore(t, env), t: t, client: &http.Client{Transport: &http.Transport{}}, actions: make(chan func(), 1)}
	n.Streams.Handle(action, func(*journal.Entry) { (<-n.actions)() })
	provider, err := graphql.New(n.Core)
	require.NoError(t, err)
	runner := module.NewRunner(module.Named{Name: "core", Provider: n.Core}, module.Named{Name: "query", Provider: provider})
	require.NoError(t, runner.Start(t.Context()))
	t.Cleanup(func() {
		n.client.CloseIdleConnections()
		require.NoError(t, runner.Stop(context.Background()))
	})
	return n
}

// analyse runs feed on the analysis goroutine, and waits until its results are stored.
func (n *node) analyse(feed func()) {
	n.actions <- feed
	receipt, err := n.Journal.Append(n.t.Context(), journal.Entry{Format: action, Payload: make([]byte, 1<<16)})
	require.NoError(n.t, err)
	require.NoError(n.t, receipt.Wait(n.t.Context()))
	require.NoError(n.t, n.Flush(n.t.Context()))
}

func (n *node) post(body, credential string) (status int, reply []byte) {
	req, err := http.NewRequestWithContext(n.t.Context(), http.MethodPost, "http://"+n.Servers.HTTPAddr()+"/graphql", strings.NewReader(body))
	require.NoError(n.t, err)
	req.Header.Set("Content-Type", "application/json")
	if credential != "" {
		req.Header.Set("Authorization", "Bearer "+credential)
	}
	response, err := n.client.Do(req)
	require.NoError(n.t, err)
	defer response.Body.Close()
	var buffer bytes.Buffer
	_, err = io.Copy(&buffer, response.Body)
	require.NoError(n.t, err)
	return response.StatusCode, buffer.Bytes()
}

type reply struct {
	Data   map[string]json.RawMessage
	Errors []struct {
		Message    string
		Path       []any
		Extensions struct{ Classification string }
	}
}

func (n *node) body(query string) string {
	body, err := json.Marshal(map[string]any{"query": strings.NewReplacer("$NOW", recent, "$EARLIER", earlier).Replace(query), "variables": nil})
	require.NoError(n.t, err)
	return string(body)
}

func (n *node) send(query string) (r reply) {
	n.t.Helper()
	status, body := n.post(n.body(query), "")
	require.Equal(n.t, http.StatusOK, status, string(body))
	require.NoError(n.t, json.Unmarshal(body, &r), string(body))
	return r
}

// ask returns the answer to one field of Query.
func (n *node) ask(field string, args ...any) string {
	n.t.Helper()
	r := n.send("{answer: " + fmt.Sprintf(field, args...) + "}")
	require.Empty(n.t, r.Errors)
	return string(r.Data["answer"])
}

// refusal returns the error that one field of Query gives.
func (n *node) refusal(field string, args ...any) string {
	n.t.Helper()
	r := n.send("{" + fmt.Sprintf(field, args...) + "}")
	require.Len(n.t, r.Errors, 1)
	return r.Errors[0].Message
}

// measure times a whole request, but not the decoding of its reply.
func (n *node) measure(b *testing.B, field string, args ...any) {
	n.ask(field, args...)
	body := n.body("{" + fmt.Sprintf(field, args...) + "}")
	b.ReportAllocs()
	for b.Loop() {
		_, answer := n.post(body, "")
		b.SetBytes(int64(len(answer)))
	}
}

func named(name string) entity.Service { return entity.Service{Name: name} }
