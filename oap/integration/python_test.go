//go:build integration

package integration

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestPythonAgent(t *testing.T) {
	onEachStorage(t, func(t *testing.T, s *server) {
		pricing := startPythonApp(t, s, "pricing")
		t.Run("logs", func(t *testing.T) { testPythonLogs(t, s, pricing) })
		t.Run("meters", func(t *testing.T) { testPythonMeters(t, s) })
		t.Run("profile", func(t *testing.T) { testPythonProfile(t, s, pricing) })
	})
}

func testPythonLogs(t *testing.T, s *server, pricing port) {
	call(t, pricing.url()+"/discount?code=FERN", http.StatusNotFound)
	call(t, pricing.url()+"/discount?code=CACTUS", http.StatusNotFound)

	eventually(t, func(t require.TestingT) {
		warnings := object{"queryDuration": s.uptime(), "tags": []object{{"key": "level", "value": "WARNING"}}}
		require.Len(t, s.logs(t, warnings), 2)

		found := s.logs(t, object{"queryDuration": s.uptime(), "keywordsOfContent": []string{"fern"}})
		require.Len(t, found, 1)
		line := found[0]
		require.Contains(t, line.Content, "no discount is called FERN")
		require.Equal(t, "pricing-1", line.ServiceInstanceName)
		require.Equal(t, "/discount", line.EndpointName)
		require.Equal(t, "discounts", line.Tags.get("logger"))

		require.Equal(t, []span{{"pricing", "Entry", "/discount", true}}, s.trace(t, line.TraceID))
		require.Equal(t, found, s.logs(t, object{"relatedTrace": object{"traceId": line.TraceID}}))
	})
}

func testPythonMeters(t *testing.T, s *server) {
	eventually(t, func(t require.TestingT) {
		pricing := firstInstance("pricing")
		require.Positive(t, s.total(t, "meter_instance_pvm_thread_active_count", pricing))
		require.Positive(t, s.total(t, "meter_instance_pvm_gc_g0", pricing))
		require.NotEmpty(t, s.values(t, "meter_instance_pvm_gc_time", pricing, s.uptime()))
	})
}

func testPythonProfile(t *testing.T, s *server, pricing port) {
	task := ask[struct{ ID, ErrorReason string }](t, s, `mutation ($task: ProfileTaskCreationRequest!) {
		answer: createProfileTask(creationRequest: $task) { id errorReason }
	}`, object{"task": object{
		"serviceId": serviceID("pricing"), "endpointName": "/reprice",
		"duration": 1, "minDurationThreshold": 0, "dumpPeriod": 20, "maxSamplingCount": 5,
	}})
	require.Empty(t, task.ErrorReason)

	eventually(t, func(t require.TestingT) {
		// Only calls that come after the agent has fetched the task are profiled.
		call(t, pricing.url()+"/reprice", http.StatusOK)

		profiled := ask[[]struct{ Spans []profiledSpan }](t, s, `query ($task: ID!) {
			answer: getProfileTaskSegments(taskID: $task) { spans { segmentId endpointName startTime endTime profiled } }
		}`, object{"task": task.ID})
		require.NotEmpty(t, profiled)
		entry := profiled[0].Spans[0]
		require.Equal(t, "/reprice", entry.EndpointName)
		require.True(t, entry.Profiled)

		frames := s.flameTree(t, entry)
		require.Contains(t, frames[0].CodeSignature, "threading.py._bootstrap")
		caller, callee := frameOf(t, frames, "app.py.reprice"), frameOf(t, frames, "app.py.wait_for_rates")
		require.Equal(t, caller.ID, callee.ParentID)
		require.Greater(t, callee.Count, 1)
		require.Positive(t, callee.Duration)
		require.LessOrEqual(t, callee.Duration, entry.EndTime-entry.StartTime)
	})

	require.Equal(t, []struct{ InstanceName, OperationType string }{{"pricing-1", "NOTIFIED"}},
		ask[[]struct{ InstanceName, OperationType string }](t, s, `query ($task: String) {
			answer: getProfileTaskLogs(taskID: $task) { instanceName operationType }
		}`, object{"task": task.ID}))
}

type profiledSpan struct {
	SegmentID, EndpointName string
	StartTime, EndTime      int64
	Profiled                bool
}

type frame struct {
	ID, ParentID, CodeSignature string
	Count                       int
	Duration                    int64
}

// flameTree merges the stacks that were dumped during a span. Its root comes first.
func (s *server) flameTree(t require.TestingT, of profiledSpan) []frame {
	trees := ask[struct{ Trees []struct{ Elements []frame } }](t, s, `query ($queries: [SegmentProfileAnalyzeQuery!]!) {
		answer: getSegmentsProfileAnalyze(queries: $queries) { trees { elements { id parentId codeSignature count duration } } }
	}`, object{"queries": []object{{"segmentId": of.SegmentID, "timeRange": object{"start": of.StartTime, "end": of.EndTime}}}}).Trees
	require.Len(t, trees, 1)
	return trees[0].Elements
}

func frameOf(t require.TestingT, frames []frame, function string) frame {
	i := slices.IndexFunc(frames, func(f frame) bool { return strings.Contains(f.CodeSignature, function) })
	require.NotEqual(t, -1, i, "no %s in %v", function, frames)
	return frames[i]
}
