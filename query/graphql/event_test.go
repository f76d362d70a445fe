package graphql_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/event"
)

func startWithEvents(t testing.TB, count int) *node {
	n := start(t, nil)
	n.analyse(func() {
		for i := range count {
			n.Events.Add(event.Event{UUID: fmt.Sprint(i), Name: "Start", Type: event.Normal, Layer: "GENERAL", Start: now + int64(i)})
		}
		n.Events.Add(event.Event{
			UUID: "1", Source: event.Source{Service: "web", Instance: "one", Endpoint: "/cart"}, Name: "Upgrade", Type: event.Error, Layer: "K8S",
			Message: "failed", Parameters: map[string]string{"to": "2", "from": "1"}, End: now + 9*minute,
		})
	})
	return n
}

const eventFields = `uuid source {service serviceInstance endpoint} name type message parameters {key value} startTime endTime layer`

func TestQueryEvents(t *testing.T) {
	n := startWithEvents(t, 3)
	require.JSONEq(t, `{"events": [{"uuid": "1", "source": {"service": "web", "serviceInstance": "one", "endpoint": "/cart"}, "name": "Upgrade",
		"type": "Error", "message": "failed", "parameters": [{"key": "from", "value": "1"}, {"key": "to", "value": "2"}],
		"startTime": 1768453200001, "endTime": 1768453740000, "layer": "K8S"}]}`,
		n.ask(`queryEvents(condition: {uuid: "1", paging: {pageSize: 9}}) {events {%s}}`, eventFields))
	digits := strings.NewReplacer(`{"events":[`, "", `{"uuid":"`, "", `"}`, "", "]}", "")
	for condition, want := range map[string]string{
		`uuid: "", name: "", layer: "", source: {service: ""}`: "2,1,0", `order: ASC`: "0,1,2", `type: Normal`: "2,0", `name: "Upgrade"`: "1", `layer: "K8S"`: "1",
		`source: {service: "web"}`: "1", `source: {serviceInstance: "one"}`: "1", `source: {endpoint: "/cart"}`: "1", `source: {service: "api"}`: "",
	} {
		require.Equal(t, want, digits.Replace(n.ask(`queryEvents(condition: {%s, time: $NOW, paging: {pageSize: 9}}) {events {uuid}}`, condition)), condition)
	}
	require.Equal(t, "0", digits.Replace(n.ask(`queryEvents(condition: {time: $NOW, paging: {pageNum: 2, pageSize: 2}}) {events {uuid}}`)))
	require.Empty(t, digits.Replace(n.ask(`queryEvents(condition: {time: $EARLIER, paging: {pageSize: 2}}) {events {uuid}}`)))
	require.Contains(t, n.refusal(`queryEvents(condition: {paging: {pageSize: 2}}) {events {uuid}}`), "needs a uuid or a time")
}

func BenchmarkQueryEvents(b *testing.B) {
	startWithEvents(b, 10_000).measure(b, `queryEvents(condition: {time: $NOW, paging: {pageSize: 20}}) {events {%s}}`, eventFields)
}
