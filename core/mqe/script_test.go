package mqe_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/mqe"
)

// TestScripts runs testdata/*.txt on the data of newWorld. A script has these lines, and comments:
//
//	about ENTITY      sets the entity to one of the subjects
//	> EXPRESSION      followed by its answer, indented, as render writes it
func TestScripts(t *testing.T) {
	engine := newWorld(t)
	for _, c := range readScripts(t) {
		t.Run(c.place, func(t *testing.T) {
			for range 2 { // the second run uses the cached expression
				result, err := engine.Execute(t.Context(), c.expression, c.about, threeMinutes())
				require.Equal(t, strings.Join(c.want, "\n"), render(result, err), c.expression)
			}
		})
	}
}

type scriptCase struct {
	place, expression string
	about             mqe.Entity
	want              []string
}

func readScripts(t testing.TB) (cases []scriptCase) {
	files, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		about := subjects()["shop"]
		for i, line := range strings.Split(string(text), "\n") {
			place := fmt.Sprintf("%s:%d", filepath.Base(file), i+1)
			switch verb, rest, _ := strings.Cut(strings.TrimRight(line, "\r"), " "); {
			case verb == ">":
				cases = append(cases, scriptCase{place: place, expression: rest, about: about})
			case verb == "about":
				require.Contains(t, subjects(), rest, place)
				about = subjects()[rest]
			case verb == "" && rest != "":
				last := &cases[len(cases)-1]
				last.want = append(last.want, strings.TrimSpace(rest))
			default:
				require.Contains(t, []string{"", "#"}, verb, place)
			}
		}
	}
	return cases
}

// render writes a result's type and its series, with _ for a gap, and then its error.
// Values have their IDs and trace IDs after an @, except for the expected IDs of a time series.
func render(result mqe.Result, err error) string {
	if err != nil {
		return "refused: " + err.Error()
	}
	var lines []string
	if result.Type != mqe.Unknown || result.Error == "" {
		words := []string{[]string{"unknown", "single", "series", "list", "records"}[result.Type]}
		for _, s := range result.Series {
			for _, label := range s.Labels {
				words = append(words, "{"+label.Key+"="+label.Value+"}")
			}
			for i, v := range s.Values {
				words = append(words, renderValue(v, result.Type == mqe.TimeSeries, i))
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	if result.Error != "" {
		lines = append(lines, "error: "+result.Error)
	}
	return strings.Join(lines, "\n")
}

func renderValue(v mqe.Value, inSeries bool, place int) string {
	text, usualID := "_", ""
	if v.Valid {
		text = mqe.Format(v.Number)
	}
	if inSeries {
		usualID = strconv.FormatInt(minute(place), 10)
	}
	if v.ID != usualID {
		text += "@[" + v.ID + "]"
	}
	if v.TraceID != "" {
		text += "@" + v.TraceID
	}
	return text
}

func TestOwner(t *testing.T) {
	result, err := newWorld(t).Execute(t.Context(), "max(top_n(endpoint_time, 5, des) / 10)", mqe.Entity{}, threeMinutes())
	require.NoError(t, err)
	require.Equal(t, endpoint("bank", "/pay"), *result.Series[0].Values[0].Owner)
}

func TestRequestErrors(t *testing.T) {
	engine, span := newWorld(t), threeMinutes()
	span.From = span.To - calendar.MaxPoints*time.Minute.Milliseconds()
	for expression, refused := range map[string]bool{"a": false, "increase(a, 1)": true, "is_present(rate(a, 1))": true} {
		result, err := engine.Execute(t.Context(), expression, subjects()["shop"], span)
		require.Equal(t, refused, err != nil, expression)
		require.Empty(t, result.Error)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := engine.Execute(ctx, "broken", subjects()["shop"], span)
	require.ErrorIs(t, err, context.Canceled)
}

func TestRateFollowsTheStep(t *testing.T) {
	span := threeMinutes()
	span.Step, span.To = calendar.Hour, minute(60)
	result, err := newWorld(t).Execute(t.Context(), "rate(a, 1) * 3600", subjects()["shop"], span)
	require.Equal(t, "series 13", render(result, err)) // the mean of 10 and 25, less the 4 of the hour before
}
