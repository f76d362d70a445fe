//go:build integration

package integration

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An object is a GraphQL input, or the variables of a query.
type object = map[string]any

// eventually repeats check until it passes, since data takes seconds to show.
func eventually(t *testing.T, check func(t require.TestingT)) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) { check(c) }, patience, poll)
}

// ask sends a query whose one field has the alias "answer", and decodes that.
func ask[T any](t require.TestingT, s *server, query string, variables object) T {
	body, err := json.Marshal(object{"query": query, "variables": variables})
	require.NoError(t, err)
	response, err := newClient().Post(s.http.url()+"/graphql", "application/json", bytes.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)

	var reply struct {
		Data   struct{ Answer T }
		Errors []struct{ Message string }
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&reply))
	require.Empty(t, reply.Errors)
	return reply.Data.Answer
}

// minutes is the Duration that covers from and to.
func minutes(from, to time.Time) object {
	const layout = "2006-01-02 1504"
	return object{"start": from.UTC().Format(layout), "end": to.UTC().Format(layout), "step": "MINUTE"}
}

// uptime is the Duration from the server's start until now.
func (s *server) uptime() object { return minutes(s.started, time.Now()) }

func service(name string) object { return object{"serviceName": name, "normal": true} }

func serviceID(name string) string { return base64.StdEncoding.EncodeToString([]byte(name)) + ".1" }

func firstInstance(service string) object {
	return object{"serviceName": service, "normal": true, "serviceInstanceName": firstInstanceName(service)}
}

func endpoint(service, name string) object {
	return object{"serviceName": service, "normal": true, "endpointName": name}
}

func relation(caller, callee string) object {
	return object{"serviceName": caller, "normal": true, "destServiceName": callee, "destNormal": true}
}

// values evaluates an expression of one series of whole numbers. It leaves out the gaps.
func (s *server) values(t require.TestingT, expression string, entity, duration object) []int {
	result := ask[struct {
		Error   string
		Results []struct{ Values []struct{ Value *string } }
	}](t, s, `query ($expression: String!, $entity: Entity!, $duration: Duration!) {
		answer: execExpression(expression: $expression, entity: $entity, duration: $duration) {
			error results { values { value } }
		}
	}`, object{"expression": expression, "entity": entity, "duration": duration})
	require.Empty(t, result.Error, expression)
	require.Len(t, result.Results, 1, expression)

	var values []int
	for _, point := range result.Results[0].Values {
		if point.Value != nil {
			value, err := strconv.Atoi(*point.Value)
			require.NoError(t, err)
			values = append(values, value)
		}
	}
	return values
}

// total adds up the minutes of a metric since the server's start.
func (s *server) total(t require.TestingT, metric string, entity object) int {
	total := 0
	for _, value := range s.values(t, metric, entity, s.uptime()) {
		total += value
	}
	return total
}

// edges returns the service map, as the sides that saw each "caller → callee".
func (s *server) edges(t require.TestingT, duration object) map[string][]string {
	topology := ask[struct {
		Nodes []struct{ ID, Name string }
		Calls []struct {
			Source, Target string
			DetectPoints   []string
		}
	}](t, s, `query ($duration: Duration!) {
		answer: getGlobalTopology(duration: $duration) { nodes { id name } calls { source target detectPoints } }
	}`, object{"duration": duration})

	names := map[string]string{}
	for _, node := range topology.Nodes {
		names[node.ID] = node.Name
	}
	edges := map[string][]string{}
	for _, call := range topology.Calls {
		edges[names[call.Source]+" → "+names[call.Target]] = call.DetectPoints
	}
	return edges
}

// search returns the trace ID of each segment in the given state: ALL, SUCCESS or ERROR.
func (s *server) search(t require.TestingT, state string, duration object) []string {
	brief := ask[struct{ Traces []struct{ TraceIDs []string } }](t, s, `query ($condition: TraceQueryCondition!) {
		answer: queryBasicTraces(condition: $condition) { traces { traceIds } }
	}`, paged(object{"queryDuration": duration, "traceState": state, "queryOrder": "BY_START_TIME"}))

	var ids []string
	for _, segment := range brief.Traces {
		ids = append(ids, segment.TraceIDs...)
	}
	return ids
}

type span struct {
	ServiceCode, Type, EndpointName string
	IsError                         bool
}

// trace returns a trace's spans, each parent before its children.
func (s *server) trace(t require.TestingT, id string) []span {
	return ask[struct{ Spans []span }](t, s, `query ($id: ID!) {
		answer: queryTrace(traceId: $id) { spans { serviceCode type endpointName isError } }
	}`, object{"id": id}).Spans
}
