package graphql_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestUnbuiltFeaturesListNothing(t *testing.T) {
	n := start(t, nil)
	for field, want := range map[string]string{
		`getAlarm(duration: $NOW, paging: {pageSize: 9}, tags: [{key: "level"}], scope: null) {msgs {id events {uuid}}}`: `{"msgs": []}`,

		`queryAlarmTagAutocompleteKeys(duration: $NOW)`:                                        `[]`,
		`queryAlarmTagAutocompleteValues(tagKey: "level", duration: $NOW)`:                     `[]`,
		`queryAsyncProfilerTaskList(request: {serviceId: "a"}) {errorReason tasks {id}}`:       `{"errorReason": null, "tasks": []}`,
		`queryPprofTaskList(request: {serviceId: "a", queryDuration: $NOW}) {tasks {id}}`:      `{"tasks": []}`,
		`queryPprofTaskProgress(taskId: "a") {logs {id} errorInstanceIds}`:                     `{"logs": [], "errorInstanceIds": []}`,
		`queryPrepareCreateEBPFProfilingTaskData(serviceId: "a") {couldProfiling}`:             `{"couldProfiling": false}`,
		`queryEBPFProfilingTasks(serviceId: "a", targets: [ON_CPU]) {taskId}`:                  `[]`,
		`queryEBPFProfilingSchedules(taskId: "a") {scheduleId}`:                                `[]`,
		`queryContinuousProfilingServiceTargets(serviceId: "a") {type}`:                        `[]`,
		`queryContinuousProfilingMonitoringInstances(serviceId: "a", target: NETWORK) {name }`: `[]`,
	} {
		require.JSONEq(t, want, n.ask("%s", field), field)
	}
}

func TestUnbuiltFeaturesRefuse(t *testing.T) {
	const unsupported = "is not supported by Windhover"
	n := start(t, nil)
	for _, field := range []string{
		`queryAsyncProfilerAnalyze(request: {taskId: "a", instanceIds: [], eventType: LOCK}) {tree {type}}`,
		`queryPprofAnalyze(request: {taskId: "a", instanceIds: []}) {tree {elements {id}}}`,
		`analysisEBPFProfilingResult(scheduleIdList: ["a"], timeRanges: [{start: 1, end: 2}]) {tip}`,
	} {
		require.Contains(t, n.refusal("%s", field), unsupported)
	}
	require.Contains(t, n.ask(`listContainers {errorReason containers}`), unsupported)
	require.Contains(t, n.ask(`ondemandPodLogs(condition: {container: "a"}) {errorReason logs {content}}`), unsupported)

	r := n.send(`mutation {
		createAsyncProfilerTask(asyncProfilerTaskCreationRequest: {serviceId: "a", serviceInstanceIds: [], duration: 1, events: [CPU]}) {code errorReason}
		createPprofTask(pprofTaskCreationRequest: {serviceId: "a", serviceInstanceIds: [], events: HEAP}) {code errorReason}
		createEBPFProfilingFixedTimeTask(request: {serviceId: "a", processLabels: [], startTime: 1, duration: 60, targetType: ON_CPU}) {status errorReason}
		createEBPFNetworkProfiling(request: {instanceId: "a"}) {status errorReason}
		keepEBPFNetworkProfiling(taskId: "a") {status errorReason}
		setContinuousProfilingPolicy(request: {serviceId: "a", targets: []}) {status errorReason}}`)
	require.Empty(t, r.Errors)
	require.Len(t, r.Data, 6)
	for _, answer := range r.Data {
		require.Regexp(t, `("status":false|"ARGUMENT_ERROR").*`+unsupported, string(answer))
	}
}
