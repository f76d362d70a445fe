package mal_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/receiver/meter/mal"
)

// batch reads lines of "name value key=value...".
func batch(text string) mal.Batch {
	b := mal.Batch{Families: map[string][]mal.Sample{}, BoundUnit: time.Second, Received: 90_000}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		fields := strings.Fields(line)
		value, _ := strconv.ParseFloat(fields[1], 64)
		labels := mal.Labels{}.Set("s", "shop")
		for _, pair := range fields[2:] {
			k, v, _ := strings.Cut(pair, "=")
			labels = labels.Set(k, v)
		}
		b.Families[fields[0]] = append(b.Families[fields[0]], mal.Sample{Labels: labels, Value: value})
	}
	return b
}

const input = `
a 1 k=x j=1
a 2 k=x j=2
a 6 k=y j=2
b 10 k=x j=1
h 5 le=0.1 k=x
h 4 le=0.02 k=x
h 1 le=1 k=x`

func run(t *testing.T, header, exp string) string {
	f, err := mal.Parse("f.yaml", fmt.Appendf(nil, "metricPrefix: m\n%s\nmetricsRules:\n- name: r\n  exp: %q", header, exp))
	require.NoError(t, err, exp)
	var results []string
	b := batch(input)
	f.Run(b, nil, func(o mal.Output) {
		var state agg.State
		text := strings.TrimSuffix(o.Service+"/"+o.Other, "/")
		if err := o.AddTo(&state); err != nil {
			text += " " + err.Error()
		} else if result := state.Result(2); result.Series == nil {
			text += fmt.Sprint(" ", result.Value)
		} else {
			text += fmt.Sprint(" ", result.Series)
		}
		if o.Properties != nil {
			text += fmt.Sprint(" ", o.Properties)
		}
		results = append(results, text)
	})
	require.Equal(t, batch(input), b, "the batch is shared")
	slices.Sort(results)
	return strings.Join(results, "; ")
}

const inService = "expSuffix: service(['s'], Layer.GENERAL)"

func TestExpressions(t *testing.T) {
	for exp, want := range map[string]string{
		"a":                                    "shop 9",
		"a.downsampling(MAX)":                  "shop 6",
		"a.downsampling(DownsamplingType.MIN)": "shop 1",
		"b.downsampling(SUM_PER_MIN)":          "shop 5",
		"b / 1000":                             "shop 1",
		"b.div(4)":                             "shop 3",
		"-b":                                   "shop 0",
		"100 - b * 2 - (1 + 2) * 3":            "shop 71",
		"time() - b":                           "shop 80",
		"a + b":                                "shop 11",
		"none + b":                             "shop 10",
		"b - none":                             "shop 10",
		"(none - b) * -1":                      "shop 10",
		"b * none":                             "",
		"b * 0 / 0":                            "",
		"b / 0":                                "shop the value +Inf is out of range",
		"a.sum(['s', 'k'])":                    "shop [{[{k x}] 3} {[{k y}] 6}]",
		"a.sum((['s', 'gone']))":               "shop [{[{gone }] 9}]",
		"a.avg(['s'])":                         "shop 3",
		"a.max(['s']) - a.min(['s'])":          "shop 5",
		"a.count(['s', 'k'])":                  "shop [{[] 2}]",
		"a.tagEqual('k', 'x', 'j', '2')":       "shop 2",
		"a.tagNotEqual('k', 'y', 'gone', 'z')": "shop 3",
		"a.tagMatch('k', 'y|z')":               "shop 6",
		`h.tagNotMatch('le', '0\\.\\d')`:       "shop 5",
		"a.valueEqual(2) + a.valueGreater(6)":  "shop 2",
		"a.valueLessEqual(2).valueNotEqual(1)": "shop 2",
		"h.histogram()":                        "shop [{[{_ 20}] 4} {[{_ 100}] 5} {[{_ 1000}] 1}]",
		"h.histogram().histogram_percentile([40, 50, 99])": "shop [{[{k x} {p 40}] 20} {[{k x} {p 50}] 100} {[{k x} {p 99}] 1000}]",

		"b.tag({tags -> tags.s = 'db::' + tags['s'] + tags.gone})":                                   "db::shopnull 10",
		"b.tag({t -> t.s = t.gone?.trim() ?: 'none'})":                                               "none 10",
		"a.tag({t -> t.s = t.j == '1' ? t.k + t.j : 'rest'})":                                        "rest 8; x1 1",
		"a.tag({t -> if (t.k == 'x' && t.j != '1') {t.s = 'p'} else {t.s = 'q'} })":                  "p 2; q 7",
		"a.sum(['s', 'k']).tag({t -> t.remove('k')})":                                                "shop [{[] 9}]",
		"b.forEach(['k', 'no', 'j'], {key, t -> def v = t[key]\nif (!v) { return }\nt.s = t.s + v})": "shopx1 10",
	} {
		require.Equal(t, want, run(t, inService, exp), exp)
	}
}

func TestScopes(t *testing.T) {
	for exp, want := range map[string]string{
		"b.service(['s', 'gone', 'k'], '::', Layer.MYSQL)":                                       "shop::x 10",
		"a.sum(['s', 'k']).instance(['s'], ['k'], Layer.GENERAL)":                                "shop/x 3; shop/y 6",
		"b.service(['s'], Layer.GENERAL).endpoint(['s'], ['k', 'j'], Layer.GENERAL)":             "shop/x.1 10",
		"b.instance(['s'], '', ['k', 'j'], '-', Layer.GENERAL, {t -> ['pod': t.k, zone: t.no]})": "shop/x-1 10 [{pod x}]",
		"b.serviceRelation(DetectPoint.CLIENT, ['s'], ['k'], Layer.MESH)":                        "shop/x 10",
	} {
		require.Equal(t, want, run(t, "", exp), exp)
	}
}

func TestFilterAndPrefixComeFirst(t *testing.T) {
	require.Equal(t, "shop 2", run(t, inService+"\nfilter: \"{ t -> {t.k in ['x', 'z'] && !(t.j == '1' || t.no)} }\"", "a"))
	require.Equal(t, "db::x 3; db::y 6", run(t, inService+"\nexpPrefix: tag({t -> t.s = 'db::' + t.k})", "a.sum(['s'])"))
}

func TestFaultsNameTheirLine(t *testing.T) {
	for exp, want := range map[string]string{
		"|\n    a.sum(['s'])\n    .retagByK8sMeta('s', K8sRetagType.Pod2Service)": "f.yaml:8: the function retagByK8sMeta is not supported",
		"a.tag({t -> t.s = System.getenv('x')})":                                  "f.yaml:6: System in a closure is not supported",
		"a.tag({t -> t.s =~ /x/})":                                                `f.yaml:6: the closure's code at "~ /x/})" is not supported`,
		"a.service(['s'], Layer.NEW)":                                             "f.yaml:6: the layer NEW is not supported",
		"a\n- name: r\n  exp: b.downsampling(SUM)":                                "f.yaml:7: a rule for m_r with another scope or function than that of line 5 is not supported",
		"a.sum(['s']) b":                                                          `f.yaml:6: unexpected "b"`,
		"a.rate('1m')":                                                            "f.yaml:6: want a duration such as 'PT1M', not '1m'",
		"a.tagEqual('k')":                                                         "f.yaml:6: tagEqual takes pairs of a label and a value",
		"a.histogram_percentile([50])":                                            "f.yaml:6: histogram_percentile needs a rank, and histogram() before it",
		strings.Repeat("(", 20000):                                                "f.yaml:6: the expression is longer than 16384 bytes",
	} {
		text := "\ufeffmetricPrefix: m\r\n" + inService + "\nexpPrefix: tag({t -> t})\nmetricsRules:\n- name: r\n  exp: " + exp
		_, err := mal.Parse("f.yaml", []byte(text))
		require.EqualError(t, err, want)
		_, unsupported := errors.AsType[*mal.UnsupportedError](err)
		require.Equal(t, strings.HasSuffix(want, "not supported"), unsupported, want)
	}
}

// still is a history in which nothing grows.
type still struct{}

func (still) Advance(mal.Counter, mal.Sample, time.Duration) (float64, time.Duration) { return 0, 0 }

func FuzzRule(f *testing.F) {
	f.Add("a.sum(['s']).rate('PT1M') * b.tag({t -> if (t.k in ['x']) t.s = t.j ?: 'n'})")
	f.Add("h.histogram('le').histogram_percentile([5]).instance(['s'], '', ['k'], '', GENERAL, {t -> [a: t.k]})")
	f.Fuzz(func(_ *testing.T, exp string) {
		file, err := mal.Parse("f.yaml", fmt.Appendf(nil, "metricPrefix: m\n%s\nmetricsRules:\n- name: r\n  exp: %q", inService, exp))
		if err == nil {
			file.Run(batch(input), still{}, func(o mal.Output) { _ = o.AddTo(new(agg.State)) })
		}
	})
}
