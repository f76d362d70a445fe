package estest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
)

// None is a database that works.
func None(r Request) (Reply, bool) { return forward(r), false }

// Away breaks every connection before the database has seen the request.
func Away(Request) (Reply, bool) { return Reply{}, true }

// Share returns a function that is true for about that share of its calls, in the same order in every run.
func Share(share float64) func() bool {
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	return func() bool {
		mu.Lock()
		defer mu.Unlock()
		return random.Float64() < share
	}
}

// LoseReplies breaks the connection of the chosen bulk requests, once the database has carried them out.
func LoseReplies(chosen func() bool) Fault {
	return func(r Request) (Reply, bool) {
		reply := forward(r)
		if r.Is("_bulk") && reply.Status == http.StatusOK && chosen() {
			return Reply{}, true
		}
		return reply, false
	}
}

// RejectItems keeps the chosen bulk items from the database, and answers for each with the status and type of error.
func RejectItems(status int, kind string, chosen func(source []byte) bool) Fault {
	rejection := fmt.Appendf(nil, `{"index":{"status":%d,"error":{"type":%q,"reason":"rejected by the test"}}}`, status, kind)
	return func(r Request) (Reply, bool) {
		if !r.Is("_bulk") {
			return None(r)
		}
		var kept []byte
		var rejected []int
		for item, lines := 0, slices.Collect(bytes.Lines(r.Body)); len(lines) > 0; item++ {
			action, source := lines[0], []byte(nil)
			if lines = lines[1:]; !bytes.HasPrefix(action, []byte(`{"delete"`)) {
				source, lines = lines[0], lines[1:]
			}
			if chosen(source) {
				rejected = append(rejected, item)
			} else {
				kept = append(append(kept, action...), source...)
			}
		}
		var result struct {
			Items []json.RawMessage `json:"items"`
		}
		if r.Body = kept; kept != nil {
			if reply := forward(r); rejected == nil || reply.Status != http.StatusOK || json.Unmarshal(reply.Body, &result) != nil {
				return reply, false
			}
		}
		for _, item := range rejected {
			result.Items = slices.Insert(result.Items, item, rejection)
		}
		body, _ := json.Marshal(result) // all its parts are JSON already
		return Reply{http.StatusOK, body}, true
	}
}

// Overlay replaces top-level fields of the database's replies for an API such as "_search".
func Overlay(api, fields string) Fault {
	return func(r Request) (Reply, bool) {
		reply := forward(r)
		var merged map[string]json.RawMessage
		if !r.Is(api) || json.Unmarshal(reply.Body, &merged) != nil || json.Unmarshal([]byte(fields), &merged) != nil {
			return reply, false
		}
		reply.Body, _ = json.Marshal(merged) // all its parts are JSON already
		return reply, true
	}
}
