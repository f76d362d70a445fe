// Package oaltest runs plans of OAL rules in tests.
package oaltest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// Run is a dispatcher with tables in memory and an apdex threshold of 500 ms.
type Run struct {
	*oal.Dispatcher
	// Lookups counts the calls of Table.Row.
	Lookups    int
	CastErrors []string
	tables     []*table
}

// Key names the row of an entity in a minute.
type Key struct {
	Entity entity.Entity
	Minute int64
}

// Cell is a metric in a row.
type Cell struct {
	agg.Result
	Layer   entity.Layer
	Encoded []byte
}

type table struct {
	run     *Run
	metrics []agg.Metric
	rows    map[Key]*agg.Row
}

func (t *table) Row(e entity.Entity, time int64) *agg.Row {
	t.run.Lookups++
	key := Key{Entity: e, Minute: time / 60_000}
	row := t.rows[key]
	if row == nil {
		row = &agg.Row{States: make([]agg.State, len(t.metrics))}
		t.rows[key] = row
	}
	return row
}

// Bind starts a run of the plan.
func Bind(plan *oal.Plan) *Run {
	r := &Run{}
	r.Dispatcher = plan.Bind(oal.Env{
		NewTable: func(metrics []agg.Metric) agg.Table {
			t := &table{run: r, metrics: metrics, rows: map[Key]*agg.Row{}}
			r.tables = append(r.tables, t)
			return t
		},
		ApdexThreshold: func(string) int64 { return 500 },
		OnCastError: func(metric string, err error) {
			r.CastErrors = append(r.CastErrors, fmt.Sprintf("%s: %v", metric, err))
		},
	})
	return r
}

// Cells has the rows in which a metric had a sample.
func (r *Run) Cells(metric string) map[Key]Cell {
	cells := map[Key]Cell{}
	for _, t := range r.tables {
		for i, m := range t.metrics {
			if m.Name != metric {
				continue
			}
			for key, row := range t.rows {
				if state := row.States[i]; state != nil {
					cells[key] = Cell{Result: state.Result(1), Layer: row.Layer, Encoded: state.Encode(nil)}
				}
			}
		}
	}
	return cells
}

// RequireSame dispatches the same random sources to a plan of generated code and to one of closures,
// and requires that every metric gets samples and that the two agree on them.
func RequireSame(t *testing.T, generated, closures *oal.Plan) {
	t.Helper()
	for i, program := range generated.Programs() {
		require.True(t, program.IsGenerated(), program.Source)
		require.False(t, closures.Programs()[i].IsGenerated(), program.Source)
	}
	a, b := Bind(generated), Bind(closures)
	random := filler{Rand: rand.New(rand.NewPCG(1, 2)), enums: source.Enums()}
	for _, s := range source.All() {
		for range 1000 {
			random.fill(reflect.ValueOf(s).Elem())
			a.Dispatch(s)
			b.Dispatch(s)
		}
	}
	for _, m := range generated.Metrics() {
		require.NotEmpty(t, a.Cells(m.Name), m.Name)
		require.Equal(t, a.Cells(m.Name), b.Cells(m.Name), m.Name)
	}
	require.Equal(t, a.CastErrors, b.CastErrors)
	require.Equal(t, a.Lookups, b.Lookups)
}

type filler struct {
	*rand.Rand
	enums map[reflect.Type]*source.Enum
}

// fill draws from few values, so that filters pass and rows get several samples.
func (f filler) fill(v reflect.Value) {
	v.SetZero()
	switch v.Kind() {
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[source.SideCar]() && f.IntN(2) == 0 {
			return
		}
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case reflect.Slice:
		keys := []string{"transmission.latency", "a", " b "}
		for range f.IntN(4) {
			v.Set(reflect.Append(v, reflect.ValueOf(source.Tag{Key: keys[f.IntN(len(keys))], Value: f.text()})))
		}
	case reflect.String:
		v.SetString(f.text())
	case reflect.Bool:
		v.SetBool(f.IntN(2) == 0)
	case reflect.Uint8:
		v.SetUint(f.Uint64N(uint64(len(f.enums[v.Type()].Constants))))
	case reflect.Float64:
		v.SetFloat(f.Float64() * 100)
	default:
		v.SetInt(f.Int64N(1<<f.IntN(18)) - 2)
	}
}

func (f filler) text() string {
	return []string{"", "7", "-12", "5000000000", "x.y"}[f.IntN(5)]
}
