package analysis_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/record"
	"github.com/windhover-apm/windhover/core/trace"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

func TestSummaries(t *testing.T) {
	n := start(t, coretest.Options{})
	noRoot := func(s *agent.SpanObject) { s.SpanId = 5 }
	n.send(
		segment("web", "usual", local("root", moved(-10)), entry("/first"), entry("/last"), exit("api:80", lasting(90), failed, tags("k", "v"))),
		segment("web", "no root", local("late", noRoot), local("early", noRoot, moved(-1)), local("later", noRoot, moved(1))),
	)
	require.Equal(t, map[string]trace.Summary{
		"usual":   {Service: "web", Instance: "web-1", Endpoint: "/last", Start: now() - 10, Latency: 100, IsError: true},
		"no root": {Service: "web", Instance: "web-1", Endpoint: "early", Start: now() - 1, Latency: 7},
	}, n.stored())
	offered, err := n.Inventory.TagValues(t.Context(), inventory.TraceTags, "k", n.ever())
	require.NoError(t, err)
	require.Equal(t, []string{"v"}, offered)
}

func TestErrorsAreKeptByTheStatusStrategy(t *testing.T) {
	for _, c := range []struct {
		env  text
		want []string
	}{
		{nil, []string{"entry", "exit", "first"}},
		{text{"SW_SEGMENT_STATUS_ANALYSIS_STRATEGY": "from_entry_span"}, []string{"entry"}},
		{text{"SW_SEGMENT_STATUS_ANALYSIS_STRATEGY": "FROM_FIRST_SPAN"}, []string{"first"}},
		{text{"SW_FORCE_SAMPLE_ERROR_SEGMENT": "false"}, nil},
	} {
		n := start(t, coretest.Options{Env: c.env, Files: text{"trace-sampling-policy-settings.yml": "default: {rate: 0}"}})
		n.send(
			segment("web", "first", local("a", failed), entry("b")), segment("web", "entry", local("a"), entry("b", failed)),
			segment("web", "exit", entry("a"), exit("b", failed)), segment("web", "fine", entry("a")))
		require.Equal(t, c.want, n.storedIDs(), c.env)
	}
}

func TestSampling(t *testing.T) {
	// SkyWalking places the trace "abc" at 6354, "trace-0001" at 809, and "😀" at 2899.
	n := start(t, coretest.Options{Files: text{"trace-sampling-policy-settings.yml": `
default: {rate: 809, duration: 100}
services:
  - {name: a, rate: 6355}
  - {name: b, rate: 6354, duration: -1}
  - {name: c, rate: 810}
  - {name: d, rate: 2900}
  - {name: e, rate: 2899}`}})
	for _, service := range []string{"a", "b", "c", "d", "e", "other"} {
		n.send(segment(service, "abc", entry("/")), segment(service, "trace-0001", entry("/")),
			segment(service, "😀", entry("/")), segment(service, "zzzz", entry("/", lasting(100)))) // "zzzz" is at 5648
	}
	for id, want := range map[string][]string{
		"abc": {"a"}, "trace-0001": {"a", "b", "c", "d", "e"}, "😀": {"a", "b", "d"}, "zzzz": {"a", "b", "c", "d", "e", "other"},
	} {
		matches, err := n.Traces.Search(t.Context(), trace.Condition{TraceID: id, PageSize: 10})
		require.NoError(t, err)
		var services []string
		for _, m := range matches {
			services = append(services, m.Service)
		}
		require.ElementsMatch(t, want, services, id)
	}
	n.expect("services", values{"a": 4, "b": 4, "c": 4, "d": 4, "e": 4, "other": 4})
}

func TestDisabledStreams(t *testing.T) {
	n := start(t, coretest.Options{Files: text{"oal/disable.oal": "disable(segment); disable(top_n_database_statement);"}})
	n.send(segment("web", "1", entry("/"), query("db:1", "Mysql", "slow", 900)))
	n.expect("services", values{"web": 1})
	require.Empty(t, n.stored())
	require.Empty(t, n.slow(record.DatabaseStatement, entity.LayerVirtualDatabase.Service("db:1")))
	require.Equal(t, []string{"slow"}, n.slow(record.ServiceDatabaseStatement, entity.Service{Name: "web"}))
}

func TestBadSegmentsHaveNoEffect(t *testing.T) {
	n := start(t, coretest.Options{})
	with := func(second *agent.SpanObject) []byte { return encode(t, segment("bad", "bad", entry("/"), second)) }
	for reason, payload := range map[string][]byte{
		"malformed":        with(local("cut"))[:20],
		"invalid_utf8":     bytes.Replace(with(local("§")), []byte("§"), []byte("\xff\xff"), 1),
		"no_service":       encode(t, segment(" ", "bad", entry("/"))),
		"no_trace_id":      encode(t, segment("bad", "", entry("/"))),
		"no_spans":         encode(t, segment("bad", "bad")),
		"end_before_start": with(local("unfinished", lasting(-now()))),
		"too_old":          with(local("old", moved(-7*day-1))),
		"in_the_future":    with(local("ahead", lasting(day+1))),
	} {
		n.sendRaw(payload, encode(t, segment("good", "good", entry("/"))))
		require.Equal(t, 1, n.Dropped(reason), reason)
	}
	n.expect("services", values{"good": 8})
	require.Equal(t, []string{"good"}, n.storedIDs())
	require.Equal(t, []string{"good[GENERAL]"}, n.listedServices())
}

func TestOddSegmentsThatAreKept(t *testing.T) {
	n := start(t, coretest.Options{})
	bare := segment("web", "bare", entry(""))
	bare.ServiceInstance, bare.TraceSegmentId = "", ""
	n.send(bare,
		segment("web", "old log", entry("/", lasting(0), func(s *agent.SpanObject) { s.Logs = []*agent.Log{{Time: 1}} })),
		segment("web", "ahead", entry("/", lasting(day))),
		segment("web", "only metrics", entry("/", moved(-7*day))))
	n.expect("services", values{"web": 4})
	require.Equal(t, []string{"ahead", "bare", "old log"}, n.storedIDs())
	require.Equal(t, 1, n.Dropped("record_too_old"))
}

func TestBadSettings(t *testing.T) {
	for want, options := range map[string]coretest.Options{
		`(SW_SLOW_DB_THRESHOLD): want a list of type:milliseconds`: {Env: text{"SW_SLOW_DB_THRESHOLD": "200"}},
		`FROM_FIRST_SPAN, not "ANY"`:                               {Env: text{"SW_SEGMENT_STATUS_ANALYSIS_STRATEGY": "ANY"}},
		"absent.yml: no such file":                                 {Env: text{"SW_TRACE_SAMPLING_POLICY_SETTINGS_FILE": "absent.yml"}},
		"settings.yml:2: services[0].rate: want 0 to 10000":        {Files: text{"trace-sampling-policy-settings.yml": "services:\n- {name: a, rate: -1}"}},
		"gateways.yml:1: gateways[0].instances[0].host":            {Files: text{"gateways.yml": "gateways: [{instances: [{port: 1}]}]"}},
	} {
		_, err := analysis.New(coretest.New(t, options).Core)
		require.ErrorContains(t, err, want)
	}
}
