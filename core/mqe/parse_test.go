package mqe_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/mqe"
)

func TestErrorsCountLines(t *testing.T) {
	_, err := mqe.Parse("a +\r\n  b *\n  median(c)")
	require.Equal(t, &mqe.SyntaxError{Line: 3, Column: 3, Message: "unknown function median"}, err)
}

func TestBlankTextIsNoExpression(t *testing.T) {
	_, err := mqe.Parse(" \n")
	require.EqualError(t, err, "line 1:1 the expression is empty")
}

func TestLimits(t *testing.T) {
	engine := newWorld(t)
	nested := func(depth int) string { return strings.Repeat("abs(", depth) + "1" + strings.Repeat(")", depth) }
	for text, want := range map[string]string{
		nested(mqe.MaxDepth):                       "single 1",
		nested(mqe.MaxDepth + 1):                   "error: line 1:260 parentheses nest more than 64 deep",
		strings.Repeat("abs(", mqe.MaxDepth):       "error: line 1:257 the expression ends too soon",
		"10" + strings.Repeat("+1", 4095):          "single 4105",
		"100" + strings.Repeat("+1", 4095):         "error: line 1:1 the expression is longer than 8192 bytes",
		strings.Repeat("9", 400):                   "error: line 1:1 the number is too large",
		"q{p='" + strings.Repeat("(", 1000) + "'}": "series",
	} {
		require.Equal(t, want, render(engine.Execute(t.Context(), text, subjects()["shop"], threeMinutes())))
	}
}

func TestWhatAnExpressionReads(t *testing.T) {
	rule, err := mqe.Parse("(sum(increase(a, 2) > rate(b{k='v'}, 5)) >= 3 && avg(aggregate_labels(a, sum(k))) > 1)")
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b"}, rule.Metrics())
	require.Equal(t, 5, rule.Lookback())
	require.True(t, rule.IsCondition())

	chart, err := mqe.Parse("sum(a > 1)")
	require.NoError(t, err)
	require.Zero(t, chart.Lookback())
	require.False(t, chart.IsCondition())
}

func TestFormat(t *testing.T) {
	for n, want := range map[float64]string{
		12: "12", 1200: "1200", 2.0 / 3: "0.667", 0.0625: "0.062", 0.1875: "0.188", 99.9999: "100",
		0: "0", 0.0004: "0", -0.0004: "-0", 0.0005: "0", 0.00051: "0.001",
		1e21: "1000000000000000000000", math.Inf(1): "∞", math.Inf(-1): "-∞", math.NaN(): "NaN",
	} {
		require.Equal(t, want, mqe.Format(n))
	}
}

// FuzzExecute checks that any text gives a result of a form that callers can rely on.
func FuzzExecute(f *testing.F) {
	for _, c := range readScripts(f) {
		f.Add(c.expression)
	}
	engine := newWorld(f)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := mqe.Parse(text); err != nil {
			require.ErrorAs(t, err, new(*mqe.SyntaxError))
		}
		result, err := engine.Execute(t.Context(), text, subjects()["everything"], threeMinutes())
		if err != nil {
			require.ErrorContains(t, err, "501 points")
		}
		switch result.Type {
		case mqe.Unknown:
			require.Empty(t, result.Series)
		case mqe.SortedList, mqe.RecordList:
			require.Len(t, result.Series, 1)
		case mqe.SingleValue, mqe.TimeSeries:
			for _, s := range result.Series {
				require.Len(t, s.Values, map[mqe.Type]int{mqe.SingleValue: 1, mqe.TimeSeries: 3}[result.Type])
			}
		}
	})
}

const widget = "relabels(q{p='50,75,90,95,99'}, p='50,75,90,95,99', percentile='P50,P75,P90,P95,P99') / avg(a) * 100"

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		_, err := mqe.Parse(widget)
		require.NoError(b, err)
	}
}

func BenchmarkExecute(b *testing.B) {
	engine, about := newWorld(b), subjects()["shop"]
	for name, points := range map[string]int{"30 points": 30, "500 points": 500} {
		span := threeMinutes()
		span.To = minute(points)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				result, err := engine.Execute(b.Context(), widget, about, span)
				require.NoError(b, err)
				require.Empty(b, result.Error)
			}
		})
	}
}
