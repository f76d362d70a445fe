// Package estest gives tests a share of a real OpenSearch or Elasticsearch on this machine, and a proxy that makes it fail.
package estest

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Server is the database's address.
func Server() string { return "127.0.0.1:" + cmp.Or(os.Getenv("OPENSEARCH_PORT"), "19200") }

// Namespace is one of the test's own. Its indices and templates are deleted after the test.
func Namespace(t testing.TB) string {
	name := "test" + strings.ToLower(rand.Text()[:12])
	Call(t, http.MethodGet, "/", "", nil) // fails at once without a database
	t.Cleanup(func() {
		Call(t, http.MethodDelete, "/"+name+"_*", "", nil)
		templates := forward(Request{Method: http.MethodDelete, URI: "/_index_template/" + name + "_*"})
		require.Contains(t, []int{http.StatusOK, http.StatusNotFound}, templates.Status)
	})
	return name
}

// Call sends the database a request that must succeed, and decodes the answer into reply unless that is nil.
func Call(t testing.TB, method, uri, body string, reply any) {
	t.Helper()
	answer := forward(Request{Method: method, URI: uri, Body: []byte(body)})
	require.Equal(t, http.StatusOK, answer.Status, "%s %s%s: %s", method, Server(), uri, answer.Body)
	if reply != nil {
		require.NoError(t, json.Unmarshal(answer.Body, reply))
	}
}

// Request is what a client asks of the database.
type Request struct {
	Method, URI string
	Body        []byte
}

// Is reports whether the request is for an API such as "_bulk".
func (r Request) Is(api string) bool {
	path, _, _ := strings.Cut(r.URI, "?")
	return strings.HasSuffix(path, "/"+api)
}

// Reply is an answer. One without a status is a broken connection.
type Reply struct {
	Status int
	Body   []byte
}

func forward(r Request) Reply {
	request, err := http.NewRequest(r.Method, "http://"+Server()+r.URI, bytes.NewReader(r.Body))
	if err != nil {
		return Reply{Body: []byte(err.Error())}
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept-Encoding", "identity")
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	if err != nil {
		return Reply{Body: []byte(err.Error())}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return Reply{Body: []byte(err.Error())}
	}
	return Reply{response.StatusCode, body}
}
