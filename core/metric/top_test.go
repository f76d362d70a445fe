package metric_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/metric"
	"github.com/windhover-apm/windhover/core/stream/streamtest"
	"github.com/windhover-apm/windhover/oal/agg"
	"github.com/windhover-apm/windhover/oal/entity"
)

// contender is an entity and its values in consecutive minutes.
type contender struct {
	entity.Entity
	layer  entity.Layer
	values []int64
}

// loadContenders stores the values of entities of one scope, and returns what ranks them.
func loadContenders(t testing.TB, contenders ...contender) func(metric.Ranking) []string {
	node := streamtest.New(t)
	store := metric.New(node.Registry, node.Backend, node.Calendar, nil)
	m := agg.Metric{Name: "calls", Scope: contenders[0].Scope, Function: agg.FuncSum, Decorated: true}
	table := store.NewTable([]agg.Metric{m})
	start := node.Clock.Now().UnixMilli()
	node.Start()
	node.Analyse(func() {
		for _, c := range contenders {
			for i, value := range c.values {
				var sum agg.Sum
				sum.Add(value)
				*table.Row(c.Entity, start+int64(i)*60_000) = agg.Row{Layer: c.layer, States: []agg.State{&sum}}
			}
		}
	})
	halfHour := calendar.Range{Calendar: *node.Calendar, Step: calendar.Minute, From: start, To: start + 30*60_000}
	return func(ranking metric.Ranking) (places []string) {
		top, err := store.Top(t.Context(), m, halfHour, ranking)
		require.NoError(t, err)
		for _, r := range top {
			places = append(places, fmt.Sprint(r.Name, "=", r.Value))
		}
		return places
	}
}

func contendingEndpoint(service, name string, layer entity.Layer, values ...int64) contender {
	return contender{entity.Entity{Scope: entity.ScopeEndpoint, Service: entity.Service{Name: service}, Name: name}, layer, values}
}

func TestTop(t *testing.T) {
	top := loadContenders(t,
		contendingEndpoint("shop", "/a", entity.LayerGeneral, 10),
		contendingEndpoint("shop", "/b", entity.LayerGeneral, 10, 11),
		contendingEndpoint("shop", "/c", entity.LayerGeneral, 10, 10, 10),
		contendingEndpoint("shopping", "/d", entity.LayerMesh, 40),
		contendingEndpoint("bank", "/e", entity.LayerUndefined, 0, -1),
	)
	shop := metric.Filter{Service: &entity.Service{Name: "shop"}}
	where := func(attributes ...metric.Attribute) metric.Ranking {
		return metric.Ranking{Attributes: attributes, Limit: 9}
	}
	for name, c := range map[string]struct {
		ranking metric.Ranking
		want    []string
	}{
		"by the exact mean":  {metric.Ranking{Limit: 2, Descending: true}, []string{"shopping - /d=40", "shop - /b=10"}},
		"ties, ascending":    {metric.Ranking{Filter: shop, Limit: 9}, []string{"/a=10", "/c=10", "/b=10"}},
		"ties, descending":   {metric.Ranking{Filter: shop, Limit: 9, Descending: true}, []string{"/b=10", "/a=10", "/c=10"}},
		"a negative limit":   {metric.Ranking{Limit: -1}, nil},
		"a layer":            {where(metric.Attribute{Value: "MESH"}), []string{"shopping - /d=40"}},
		"an unset attribute": {where(metric.Attribute{Index: 1, Value: "MESH"}), nil},
		"two negations": {
			where(metric.Attribute{Value: "MESH", Negated: true}, metric.Attribute{Value: "GENERAL", Negated: true}),
			[]string{"bank - /e=0"},
		},
	} {
		require.Equal(t, c.want, top(c.ranking), name)
	}
}

func TestTopNamesRelations(t *testing.T) {
	shop, bank := entity.Service{Name: "shop"}, entity.Service{Name: "bank"}
	call := entity.Entity{Scope: entity.ScopeEndpointRelation, Service: shop, Name: "/cart", DestService: bank, DestName: "/pay"}
	top := loadContenders(t, contender{Entity: call, values: []int64{3}})
	require.Equal(t, []string{"shop - /cart to bank - /pay=3"}, top(metric.Ranking{Limit: 1}))
	require.Equal(t, []string{"/cart to bank - /pay=3"}, top(metric.Ranking{Filter: metric.Filter{Service: &shop}, Limit: 1}))
}

func TestTopRefusesLabelledMetrics(t *testing.T) {
	m := agg.Metric{Name: "percentiles", Function: agg.FuncPercentile}
	_, err := new(metric.Store).Top(t.Context(), m, calendar.Range{}, metric.Ranking{Limit: 1})
	require.ErrorContains(t, err, "percentiles has several values")
}

func BenchmarkTop(b *testing.B) {
	for _, endpoints := range []int{500, 5000} {
		b.Run(fmt.Sprint(endpoints, " endpoints"), func(b *testing.B) {
			var contenders []contender
			for i := range endpoints {
				c := contendingEndpoint("shop", fmt.Sprint("/", i), entity.LayerGeneral, make([]int64, 30)...)
				c.values[0] = int64(i)
				contenders = append(contenders, c)
			}
			top := loadContenders(b, contenders...)
			for b.Loop() {
				require.Len(b, top(metric.Ranking{Limit: 10, Descending: true}), 10)
			}
		})
	}
}
