package oal_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/gen"
	"github.com/windhover-apm/windhover/oal/oaltest"
	"github.com/windhover-apm/windhover/oal/source"
)

func file(text string) oal.File { return oal.File{Name: "f.oal", Text: []byte(text)} }

func TestErrorsNameTheirPlaceAndCause(t *testing.T) {
	const from = "m = from(Service.latency)"
	for _, c := range [][2]string{
		{"m = from(Servce.*).count();", "1:10: unknown source Servce; did you mean Service?"},
		{"\uFEFFm = from(Service.latncy).count();", "1:18: Service has no field latncy; did you mean latency?"},
		{"// 标题\r\n\r\n/* 中 */ m = from(Service).count();", "3:18: name a field after the source"},
		{"m = from(DatabaseAccess.tag[\"a\"]).count();", `1:25: DatabaseAccess has no field tag["a"]; choose from databaseTypeId,`},
		{"m = from(Service.*).longAvg();", "1:18: longAvg needs a value"},
		{"m = from(Service.name).sum();", "1:18: name is a string, not a number: cast it"},
		{"m = from(Service.type).sum();", "1:18: type is a RequestType, not a number"},
		{"m = from(DatabaseAccess.*).cpm().decorator(\"ServiceDecorator\");", "1:34: only metrics from Service and Endpoint"},
		{"Service = from(Service.*).count();", "1:1: Service is a reserved word"},
		{from + ";", "1:1: m has no function"},
		{from + ".longavg();", "1:27: unknown function longavg; did you mean longAvg?"},
		{from + ".sum(1);", "1:31: too many arguments for sum"},
		{from + ".percentile2();", "1:27: percentile2 lacks an argument"},
		{from + ".percentile2(0);", "1:39: the width of a bucket must be from 1"},
		{from + ".histogram(1, 10001);", "1:40: the number of steps must be from 1 to 10000"},
		{from + ".percent(latency);", "1:35: expected a test"},
		{from + ".labelCount(status);", "1:38: status is a bool, not a string"},
		{from + ".sum().filter(status == true);", "1:33: unexpected filter"},
		{from + ".sum().decorator(\"EndpointDecorator\");", `1:33: the decorator of Service is "ServiceDecorator"`},
		{from + ".filter().sum();", "1:27: filter takes one test"},
		{from + ".filter(status == \"true\").sum();", "1:44: expected true or false"},
		{from + ".filter(name == 1).sum();", "1:42: expected a string"},
		{from + ".filter(name > 1).sum();", "1:39: this operator does not apply to name, which is a string"},
		{from + ".filter(latency in [1, \"2\"]).sum();", "1:49: expected a number"},
		{from + ".filter(latency > 9223372036854775808).sum();", "1:44: the number does not fit"},
		{from + ".filter(latency > -1).sum();", "1:44: unexpected \"-\": numbers have no sign"},
		{from + ".filter(type == DetectPoint.CLIENT).sum();", "1:42: expected a constant of RequestType"},
		{from + ".filter(type == RequestType.GRPC).sum();", "1:42: RequestType has no constant GRPC; did you mean gRPC?"},
		{from + ".filter(name == \"a\nb\").sum();", "1:42: the string is not closed"},
		{from + `.filter(name == "\d").sum();`, `1:42: the string has an unknown escape \d`},
		{from + ".filter(status && true).sum();", `1:41: unexpected "&"`},
		{from + ".sum()\nn = from(Service.*).count();", `2:1: unexpected token "n"`},
		{from + ".sum(", "1:31: unexpected token"},
		{from + ".sum();\n" + from + ".max();", "2:1: m is already defined at f.oal:1:1"},
		{"/* open", "1:1: the comment is not closed"},
		{"\xff\xfem\x00", "1:1: the text is not UTF-8"},
		{strings.Repeat("m", 256), "1:1: a name may have at most 255 bytes"},
		{strings.Repeat("(", 50_000), "1:1: unexpected token"},
		{from + strings.Repeat("\n.filter(status == true)", 101), "102:2: a rule may have at most 100 calls"},
		{strings.Repeat(" ", 1<<20+1), "1:1: the file has 1048577 bytes"},
	} {
		t.Run(c[1], func(t *testing.T) {
			_, err := oal.Compile(file(c[0]))
			require.ErrorContains(t, err, "f.oal:"+c[1])
		})
	}
}

func TestEveryFaultyRuleIsReported(t *testing.T) {
	_, err := oal.Compile(file("a = from(K8SService.*).cpm();\nb = from(Service.x).sum();"), oal.File{Name: "g.oal", Text: []byte("a = from(Service.*).cpm()")})
	var notFed *source.NotFedError
	require.ErrorAs(t, err, &notFed)
	require.Equal(t, "K8SService", notFed.Source)
	var first *oal.Error
	require.ErrorAs(t, err, &first)
	require.Equal(t, []any{"f.oal", 1, 10}, []any{first.File, first.Line, first.Column})
	require.ErrorContains(t, err, "f.oal:2:18: Service has no field x")
	require.ErrorContains(t, err, "g.oal:1:1: a is already defined at f.oal:1:1")
}

func TestFilesAsUsersSaveThem(t *testing.T) {
	for text, metrics := range map[string]int{
		"": 0, "// nothing": 0, "disable(m)": 0,
		"m = from(Service.*).count()": 1,
		"\uFEFF/* a\r\ntitle */\r\nm\u00a0= from(Service.*)\r\n\t.count(); // \xb1\xea\r\n": 1,
		"调用$1 = from(Service.*).count(); disabled = from(Service.*).cpm();":                 2,
		"m = from(Service.*).count(); disable(m);":                                          0,
	} {
		plan, err := oal.Compile(file(text))
		require.NoError(t, err, text)
		require.Len(t, plan.Metrics(), metrics, text)
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(`m = from((long)Service.tag["a"]).filter(type in [RequestType.MQ]).filter(tags not contain "\u00e9").apdex(name, status);`)
	f.Add(`disable(m); n = from(Endpoint.*).labelAvg(name, latency).decorator("EndpointDecorator")`)
	f.Fuzz(func(t *testing.T, text string) {
		plan, err := oal.Compile(file(text))
		if err != nil {
			require.Regexp(t, `^f\.oal:[1-9]\d*:[1-9]\d*: `, err.Error())
			return
		}
		require.NoError(t, gen.Generate(io.Discard, plan, "fuzzed"))
		run := oaltest.Bind(plan)
		for _, s := range source.All() {
			run.Dispatch(s)
		}
	})
}

func TestOverridesThatNothingFeedsAreSkipped(t *testing.T) {
	base := []oal.File{file("cls = from(BrowserAppWebVitalsPerf.cls).longAvg();")}
	own := oal.File{Name: "g.oal", Text: []byte(`
		pods = from(K8SService.*).cpm();
		cls = from(BrowserAppWebVitalsPerf.clsTime).longAvg();
		calls = from(Service.*).cpm();`)}
	plan, err := oal.Override(base, []oal.File{own})
	require.NoError(t, err)
	require.Equal(t, []oal.FileUse{{Name: "g.oal", Used: 1, Skipped: []string{"pods", "cls"}}}, plan.Overrides())
	require.Len(t, plan.Metrics(), 2, "a skipped rule replaces nothing")
}
