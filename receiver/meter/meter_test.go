package meter_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg/aggtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/receiver/meter"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

func rule(prefix, name, exp string) string {
	return fmt.Sprintf("metricPrefix: %s\nmetricsRules:\n- name: %s\n  exp: %s\n", prefix, name, exp)
}

func folder(files map[string]string) coretest.Options {
	options := coretest.Options{Files: map[string]string{}}
	for name, text := range files {
		if name != "application.yml" {
			name = meter.AgentRules + "/" + name
		}
		options.Files[name] = text
	}
	return options
}

const inService = ".service(['s'], Layer.GENERAL)"

func TestLoading(t *testing.T) {
	files := map[string]string{
		"datasource.yml": rule("meter", "own", "a"+inService),
		"oal.yaml":       rule("service", "cpm", "a"+inService),
		"twin.yaml":      rule("meter", "thread_pool", "a"+inService),
		"triplet.yaml":   rule("meter", "thread_pool", "b"+inService),
		"ebpf.yaml":      rule("meter", "cpu", "a.process(['s'], ['i'], ['p'], 'layer')"),
	}
	load := func(active ...string) (*coretest.Node, error) {
		n := coretest.New(t, folder(files))
		_, err := meter.New(n.Core, meter.AgentRules, active)
		return n, err
	}
	n, err := load("datasource", "threadpool", "threadpool.yaml", "spring-micrometer", "python-runtime", "go-runtime", "nodejs-runtime", "java-agent", "go-agent")
	require.NoError(t, err)
	for name, want := range map[string]bool{"meter_own": true, "meter_datasource": false, "meter_sw_go_interceptor_error_count": true} {
		_, found := n.Metrics.Lookup(name)
		require.Equal(t, want, found, name)
	}
	for name, want := range map[string]string{
		"oal":     "oal.yaml:3: there is a metric service_cpm already",
		"triplet": "triplet.yaml:3: the metric meter_thread_pool is also defined at ",
		"ebpf":    "ebpf.yaml:4: the function process is not supported",
		"absent":  `the meter rules "absent" are active, but are not built in`,
	} {
		_, err := load("threadpool", "twin", name)
		require.ErrorContains(t, err, want)
	}

	for _, active := range [][]string{{"twin", "threadpool"}, {"threadpool", "twin"}} {
		n, err = load(active...)
		require.NoError(t, err)
		m, _ := n.Metrics.Lookup("meter_thread_pool")
		require.Equal(t, entity.ScopeService, m.Scope, "the built-in rule is an instance's")
	}

	files["application.yml"] = "receiver-zabbix:\n  selector: default\n  default:\n"
	n, err = load("ebpf", "threadpool")
	require.True(t, n.Config.IsOAPFolder())
	require.NoError(t, err)
}

// analysed runs one rule over batches that are 20 s apart, and returns the node and the first minute.
func analysed(t *testing.T, exp string, batches ...map[string][]mal.Sample) (*coretest.Node, calendar.Range) {
	n := coretest.New(t, folder(map[string]string{"own.yaml": rule("m", "r", exp)}))
	analyzer, err := meter.New(n.Core, meter.AgentRules, []string{"own"})
	require.NoError(t, err)
	now := streamtest.Now().UnixMilli()
	n.Streams.Handle(journal.MeterBatch, func(entry *journal.Entry) {
		for i, families := range batches {
			for _, samples := range families {
				for j := range samples {
					samples[j].Time = now + int64(i)*20_000
				}
			}
			analyzer.Analyse(mal.Batch{Families: families, BoundUnit: time.Second, Received: entry.Received}, "")
		}
	})
	n.Run()
	receipt, err := n.Journal.Append(t.Context(), journal.Entry{Format: journal.MeterBatch})
	require.NoError(t, err)
	require.NoError(t, receipt.Wait(t.Context()))
	n.Settle()
	return n, calendar.Range{Step: calendar.Minute, From: now, To: now + 60_000}
}

func samples(values ...float64) (all []mal.Sample) {
	for i, value := range values {
		all = append(all, mal.Sample{Labels: mal.Labels{}.Set("s", "shop").Set("k", fmt.Sprint("k", i)).Set("c", "49"), Value: value})
	}
	return all
}

func stored(t *testing.T, n *coretest.Node, name string, r calendar.Range) (results []string) {
	m, _ := n.Metrics.Lookup(name)
	for point, err := range n.Metrics.Scan(t.Context(), m, r, metric.Filter{}) {
		require.NoError(t, err)
		results = append(results, aggtest.Format(point.Result))
	}
	return results
}

func TestCountersAreFollowedApart(t *testing.T) {
	for exp, want := range map[string]string{
		"a.sum(['s']).increase('PT1M')":                           "43",
		"a.tag({t -> t.remove('k')}).sum(['s']).increase('PT1M')": "43",
		"(a.increase('PT1M') + b.increase('PT1M'))":               "243",
		"a.rate('PT1M').multiply(40)":                             "86",
		"a.irate().multiply(20)":                                  "43",
	} {
		n, minute := analysed(t, exp+inService+".downsampling(LATEST)",
			map[string][]mal.Sample{"a": samples(1000, 500), "b": samples(7, 7)},
			map[string][]mal.Sample{"a": samples(1040, 3), "b": samples(107, 107)})
		require.Equal(t, []string{want}, stored(t, n, "m_r", minute), exp)
	}
}

func TestRulesOfOneFileShareAMetric(t *testing.T) {
	const summed = ".increase('PT1M')" + inService + ".downsampling(SUM)"
	n, minute := analysed(t, "a"+summed+"\n- name: r\n  exp: b"+summed,
		map[string][]mal.Sample{"a": samples(10), "b": samples(500)}, map[string][]mal.Sample{"a": samples(13), "b": samples(540)})
	require.Equal(t, []string{"43"}, stored(t, n, "m_r", minute))
}

func TestEntitiesAreRegistered(t *testing.T) {
	shop, batch := entity.Service{Name: "shop"}, map[string][]mal.Sample{"a": samples(5)}
	n, _ := analysed(t, `"a.instance(['s'], '', ['k'], '', Layer.MYSQL, {t -> ['pod': t.k]})"`, batch)
	service, err := n.Inventory.Service(t.Context(), shop)
	require.NoError(t, err)
	require.Len(t, service.Layers, 1)
	require.Equal(t, "MYSQL", service.Layers[0].String())
	instance, err := n.Inventory.Instance(t.Context(), shop, "k0")
	require.NoError(t, err)
	require.Equal(t, "[{pod k0}]", fmt.Sprint(instance.Properties))

	n, minute := analysed(t, "a.endpoint(['s'], ['k'], Layer.NGINX)", batch)
	endpoints, err := n.Inventory.FindEndpoints(t.Context(), shop, "k0", minute, 5)
	require.NoError(t, err)
	require.Len(t, endpoints, 1)

	n, _ = analysed(t, "a.serviceRelation(DetectPoint.SERVER, ['s'], ['k'], '.', Layer.MESH, 'c')", batch)
	require.Equal(t, []string{"49=1"}, stored(t, n, "service_relation_server_side", minute))

	n, _ = analysed(t, "a.instance(['s'], ['absent'], Layer.GENERAL)", batch)
	require.Equal(t, 1, n.Dropped("no_entity"))
}
