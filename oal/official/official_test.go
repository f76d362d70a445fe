package official

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/agg/aggtest"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/gen"
	"github.com/windhover-apm/windhover/oal/oaltest"
	"github.com/windhover-apm/windhover/oal/source"
)

func plans(t testing.TB) (generated, closures *oal.Plan) {
	t.Helper()
	generated, err := Load()
	require.NoError(t, err)
	files, err := Files()
	require.NoError(t, err)
	closures, err = oal.Compile(files...)
	require.NoError(t, err)
	return generated, closures
}

func TestGeneratedCodeAgreesWithClosures(t *testing.T) {
	generated, closures := plans(t)
	oaltest.RequireSame(t, generated, closures)
}

func TestGeneratedFileIsCurrent(t *testing.T) {
	_, plan := plans(t)
	var code strings.Builder
	require.NoError(t, gen.Generate(&code, plan, "official"))
	file, err := os.ReadFile("dispatchers.go")
	require.NoError(t, err)
	require.Equal(t, code.String(), string(file), "run go generate ./oal/...")
}

func TestUserRulesChangeBuiltInOnes(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"": {"service_resp_time": "4", "service_calls": "1", "service_errors": "1", "service_latency": "50=4 75=4 90=4 95=4 99=4"},

		"service_resp_time = from(Service.*).count()":  {"service_resp_time": "1", "service_calls": "1"},
		"service_resp_time = from(Endpoint.*).count()": {"service_resp_time": "", "service_calls": "1"},
		"disable(service_resp_time)":                   {"service_resp_time": "", "service_calls": "1"},
		"mine = from(Service.latency).sum()":           {"service_resp_time": "4", "mine": "4"},
	} {
		plan, err := Load(oal.File{Name: "my.oal", Text: []byte(text)})
		require.NoError(t, err)
		run := oaltest.Bind(plan)
		run.Dispatch(&source.Service{Call: source.Call{Latency: 4}})
		for metric, value := range want {
			got := ""
			for _, cell := range run.Cells(metric) {
				got += aggtest.Format(cell.Result)
			}
			require.Equal(t, value, got, "%s after %q", metric, text)
		}
	}
}

// oneRow keeps the look-up of rows out of the benchmark.
type oneRow struct{ row agg.Row }

func (o *oneRow) Row(entity.Entity, int64) *agg.Row { return &o.row }

func BenchmarkDispatch(b *testing.B) {
	generated, closures := plans(b)
	var calls []source.Source
	for i := range int32(100) {
		call := source.Call{RPC: source.RPC{Status: i%10 > 0, Type: source.RequestHTTP}, Latency: i * i % 997}
		edge := source.Relation{RPC: call.RPC, Latency: call.Latency, DetectPoint: source.DetectServer}
		calls = append(calls, &source.Service{Call: call}, &source.Endpoint{Call: call}, &source.ServiceRelation{Relation: edge})
	}
	for name, plan := range map[string]*oal.Plan{"generated": generated, "closures": closures} {
		b.Run(name, func(b *testing.B) {
			dispatcher := plan.Bind(oal.Env{
				NewTable:       func(m []agg.Metric) agg.Table { return &oneRow{agg.Row{States: make([]agg.State, len(m))}} },
				ApdexThreshold: func(string) int64 { return 500 },
				OnCastError:    func(string, error) {},
			})
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				dispatcher.Dispatch(calls[i%len(calls)])
			}
		})
	}
}
