package graphql_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/profile"
)

const profileTaskID = "1768453200000_d2Vi.1"

func (n *node) createProfileTask(credential, serviceID string, minutes int) string {
	_, body := n.post(n.body(fmt.Sprintf(`mutation {result: createProfileTask(creationRequest: {
		serviceId: %q, endpointName: " /cart ", duration: %d, minDurationThreshold: 50, dumpPeriod: 10, maxSamplingCount: 5}) {id errorReason}}`,
		serviceID, minutes)), credential)
	var r reply
	require.NoError(n.t, json.Unmarshal(body, &r))
	require.Empty(n.t, r.Errors)
	return string(r.Data["result"])
}

func TestProfileTasks(t *testing.T) {
	const admin = "admin-of-this-test"
	n := start(t, map[string]string{"SW_CORE_ADMIN_CREDENTIAL": admin})
	require.Contains(t, n.createProfileTask("", "d2Vi.1", 5), "needs the admin credential")
	require.Contains(t, n.createProfileTask(admin, "d2Vi.0", 5), "not the ID of a service that has agents")
	require.Contains(t, n.createProfileTask(admin, "d2Vi.1", 16), `{"id":null,"errorReason":"duration is 16`)
	require.JSONEq(t, `{"id": "`+profileTaskID+`", "errorReason": null}`, n.createProfileTask(admin, "d2Vi.1", 5))
	n.analyse(func() {
		n.Profiles.AddLog(profileTaskID, profile.Log{Instance: "one", Operation: profile.Notified, Time: now})
		n.Profiles.AddLog(profileTaskID, profile.Log{Instance: "one", Operation: profile.Finished, Time: now + 1})
		n.Profiles.AddLog("unknown", profile.Log{Instance: "one", Operation: profile.Finished, Time: now})
	})

	require.JSONEq(t, `[{"serviceId": "d2Vi.1", "serviceName": "web", "endpointName": "/cart", "startTime": 1768453200000, "duration": 5,
		"minDurationThreshold": 50, "dumpPeriod": 10, "maxSamplingCount": 5, "logs": [{"operationType": "EXECUTION_FINISHED"}, {"operationType": "NOTIFIED"}]}]`,
		n.ask(`getProfileTaskList(serviceId: "d2Vi.1", endpointName: "") {
			serviceId serviceName endpointName startTime duration minDurationThreshold dumpPeriod maxSamplingCount logs {operationType}}`))
	require.JSONEq(t, `[{"id": "`+profileTaskID+`"}]`, n.ask(`getProfileTaskList {id}`))
	require.Contains(t, n.ask(`getProfileTaskLogs(taskID: %q) {instanceId instanceName operationTime}`, profileTaskID),
		`[{"instanceId":"d2Vi.1_b25l","instanceName":"one","operationTime":1768453200001},`)
	for _, field := range []string{
		`getProfileTaskList(serviceId: "ZGI=.1") {id}`, `getProfileTaskList(serviceId: "?") {id}`, `getProfileTaskList(endpointName: "/pay") {id}`,
		`getProfileTaskLogs(taskID: "unknown") {id}`, `getProfileTaskLogs {id}`, `getProfileTaskSegments(taskID: "unknown") {traceId}`,
	} {
		require.Equal(t, "[]", n.ask("%s", field), field)
	}
}

func profiledSegment(id, service, parent string, kind agent.RefType) *agent.SegmentObject {
	span := &agent.SpanObject{ParentSpanId: -1, OperationName: "/" + id, StartTime: now, EndTime: now + minute}
	if parent != "" {
		span.Refs = []*agent.SegmentReference{{RefType: kind, ParentTraceSegmentId: parent}}
	}
	return segment("t", id, service, span)
}

func TestProfiledCallsAndTheirTrees(t *testing.T) {
	n := start(t, nil)
	n.createProfileTask("", "d2Vi.1", 5)
	n.store(
		profiledSegment("front", "front", "", agent.RefType_CrossProcess), profiledSegment("cart", "web", "front", agent.RefType_CrossProcess),
		profiledSegment("worker", "web", "cart", agent.RefType_CrossThread), profiledSegment("again", "web", "cart", agent.RefType_CrossProcess))
	n.analyse(func() {
		for i, id := range []string{"cart", "cart", "lost"} {
			n.Profiles.AddStack(profile.Stack{
				TaskID: profileTaskID, SegmentID: id, Sequence: int32(i), Taken: now + 40_000 + 10*int64(i), Frames: []string{"main", "read"},
			}, now)
		}
	})
	require.JSONEq(t, `[{"traceId": "t", "instanceId": "d2Vi.1_d2ViLTE=", "instanceName": "web-1", "endpointNames": ["/cart"], "duration": 60000,
		"start": "1768453200000", "spans": [
			{"segmentId": "cart", "profiled": true, "refs": []}, {"segmentId": "worker", "profiled": false, "refs": [{"type": "CROSS_THREAD"}]}]}]`,
		n.ask(`getProfileTaskSegments(taskID: %q) {traceId instanceId instanceName endpointNames duration start spans {segmentId profiled refs {type}}}`, profileTaskID))
	require.JSONEq(t, `{"tip": null, "trees": [{"elements": [
		{"id": "1", "parentId": "0", "codeSignature": "main", "duration": 10, "durationChildExcluded": 0, "count": 2},
		{"id": "2", "parentId": "1", "codeSignature": "read", "duration": 10, "durationChildExcluded": 10, "count": 2}]}]}`, n.ask(flameQuery, now+minute))
	require.JSONEq(t, `{"tip": "No stacks were dumped in this time.", "trees": []}`, n.ask(flameQuery, now))
}

const flameQuery = `getSegmentsProfileAnalyze(queries: [{segmentId: "cart", timeRange: {start: 0, end: %d}}]) {
	tip trees {elements {id parentId codeSignature duration durationChildExcluded count}}}`

func BenchmarkProfile(b *testing.B) {
	for _, dumps := range []int{1000, 10_000} {
		n := start(b, nil)
		n.createProfileTask("", "d2Vi.1", 5)
		n.store(profiledSegment("cart", "web", "", agent.RefType_CrossProcess))
		n.analyse(func() {
			frames := make([]string, 100)
			for i := range dumps {
				for depth := range frames {
					frames[depth] = fmt.Sprintf("com.example.shop.CartController.step%d:%d", depth, depth/80*(i%20))
				}
				n.Profiles.AddStack(profile.Stack{TaskID: profileTaskID, SegmentID: "cart", Sequence: int32(i), Taken: now + 10*int64(i), Frames: frames}, now)
			}
		})
		b.Run(fmt.Sprint("analyze/", dumps), func(b *testing.B) { n.measure(b, flameQuery, now+5*minute) })
		b.Run(fmt.Sprint("segments/", dumps), func(b *testing.B) {
			n.measure(b, `getProfileTaskSegments(taskID: %q) {spans {profiled}}`, profileTaskID)
		})
	}
}
