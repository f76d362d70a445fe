//go:build integration

package integration

import "github.com/stretchr/testify/require"

type keyValues []struct{ Key, Value string }

func (all keyValues) get(key string) string {
	for _, kv := range all {
		if kv.Key == key {
			return kv.Value
		}
	}
	return ""
}

// paged asks for the first page of what a condition finds.
func paged(condition object) object {
	condition["paging"] = object{"pageSize": 1000}
	return object{"condition": condition}
}

type event struct {
	Name               string
	Source             struct{ ServiceInstance string }
	Parameters         keyValues
	StartTime, EndTime int64
}

// events returns a service's events, the latest first.
func (s *server) events(t require.TestingT, service string, duration object) []event {
	return ask[struct{ Events []event }](t, s, `query ($condition: EventQueryCondition!) {
		answer: queryEvents(condition: $condition) {
			events { name source { serviceInstance } parameters { key value } startTime endTime }
		}
	}`, paged(object{"source": object{"service": service}, "time": duration})).Events
}

type logLine struct {
	ServiceInstanceName, EndpointName, TraceID, Content string
	Tags                                                keyValues
}

func (s *server) logs(t require.TestingT, condition object) []logLine {
	return ask[struct{ Logs []logLine }](t, s, `query ($condition: LogQueryCondition!) {
		answer: queryLogs(condition: $condition) { logs { serviceInstanceName endpointName traceId content tags { key value } } }
	}`, paged(condition)).Logs
}

type browserError struct{ Service, ServiceVersion, PagePath, Category, Message string }

func (s *server) browserErrors(t require.TestingT) []browserError {
	return ask[struct{ Logs []browserError }](t, s, `query ($condition: BrowserErrorLogQueryCondition!) {
		answer: queryBrowserErrorLogs(condition: $condition) { logs { service serviceVersion pagePath category message } }
	}`, paged(object{"queryDuration": s.uptime()})).Logs
}
