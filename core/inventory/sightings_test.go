package inventory

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/oal/entity"
)

func TestServices(t *testing.T) {
	n := start(t, DefaultConfig())
	n.Analyse(func() {
		n.SeeService("web", entity.LayerGeneral, now)
		n.SeeService("web", entity.LayerMesh, now-hour)
		n.SeeService("web", entity.LayerVirtualCache, now)
		n.SeeService("a::b::c", entity.LayerGeneral, now)
	})
	all, err := n.Services(t.Context())
	require.NoError(t, err)
	require.Equal(t, []Service{
		{entity.Service{Name: "a::b::c"}, []entity.Layer{entity.LayerGeneral}},
		{web, []entity.Layer{entity.LayerMesh, entity.LayerGeneral}},
		{entity.Service{Name: "web", Virtual: true}, []entity.Layer{entity.LayerVirtualCache}},
	}, all)

	require.NoError(t, n.Backend.Expire(t.Context(), n.services.table.Model, now))
	found, err := n.Service(t.Context(), web)
	require.NoError(t, err)
	require.Equal(t, &Service{web, []entity.Layer{entity.LayerGeneral}}, found)
	found, err = n.Service(t.Context(), entity.Service{Name: "we"})
	require.NoError(t, err)
	require.Nil(t, found)
}

func TestGroup(t *testing.T) {
	for name, want := range map[string][2]string{"a::b::c": {"a", "b::c"}, "::a::b": {"", "::a::b"}, "a": {"", "a"}} {
		group, shortName := Service{Service: entity.Service{Name: name}}.Group()
		require.Equal(t, want, [2]string{group, shortName})
	}
}

func TestInstancesAreListedWhileAlive(t *testing.T) {
	n := start(t, DefaultConfig())
	n.Analyse(func() {
		n.SeeInstance(web, "w1", now+5*minute+second)
		n.SeeInstance(entity.Service{Name: "web", Virtual: true}, "other", now)
	})
	late := n.beside(t)
	late.Analyse(func() { late.SeeInstance(web, "w1", now) })
	for r, want := range map[calendar.Range]int{
		{}:                                   1,
		{From: now - hour, To: now - minute}: 0,
		{From: now - hour, To: now}:          1,
		{From: now + minute, To: now + minute + second}:    1,
		{From: now + 5*minute + 30*second, To: now + hour}: 1,
		{From: now + 6*minute, To: now + hour}:             0,
	} {
		instances, err := n.Instances(t.Context(), web, r)
		require.NoError(t, err)
		require.Len(t, instances, want, "%+v", r)
	}
}

func TestPropertiesLastAsLongAsTheInstance(t *testing.T) {
	n := start(t, DefaultConfig())
	n.Analyse(func() {
		n.ReportInstance(web, "w1", now, tagsOf("pid", "1", "host", "z"))
		n.ReportInstance(web, "w1", now, tagsOf("host", "y", "host", "a"))
	})
	n.Analyse(func() { n.ReportInstance(web, "w1", now+second, tagsOf("pid", "2")) })
	n.Analyse(func() { n.ReportInstance(web, "w1", now-second, tagsOf("pid", "late", "language", "go")) })
	n.Analyse(func() { n.SeeInstance(web, "w1", now+200*hour) })
	require.NoError(t, n.Backend.Expire(t.Context(), n.instances.table.Model, now+hour))

	instance, err := n.Instance(t.Context(), web, "w1")
	require.NoError(t, err)
	require.Equal(t, web.ChildID("w1"), instance.ID())
	require.Equal(t, tagsOf("host", "a", "language", "go", "pid", "2"), instance.Properties)
	instance, err = n.Instance(t.Context(), web, "w2")
	require.NoError(t, err)
	require.Nil(t, instance)
}

func TestFindEndpoints(t *testing.T) {
	n := start(t, DefaultConfig())
	n.Analyse(func() {
		for i, name := range []string{"GET:/v2/Orders", "GET:/cart", "POST:/orders/{id}", "/订单"} {
			n.SeeEndpoint(web, name, now+int64(i)*minute)
		}
	})
	for _, c := range []struct {
		keyword string
		r       calendar.Range
		limit   int
		want    []string
	}{
		{limit: 2, want: []string{"/订单", "POST:/orders/{id}"}},
		{limit: 9, r: calendar.Range{From: now + 3*minute, To: now + hour}, want: []string{"/订单"}},
		{keyword: " ORD ", limit: 9, want: []string{"POST:/orders/{id}", "GET:/v2/Orders"}},
		{keyword: "2", limit: 9, want: []string{"GET:/v2/Orders"}},
		{keyword: "订", limit: 9, want: []string{"/订单"}},
		{keyword: "cart id", limit: 9, want: []string{"POST:/orders/{id}", "GET:/cart"}},
		{keyword: "v2/orders", limit: 9, want: []string{"GET:/v2/Orders", "POST:/orders/{id}"}},
		{keyword: "v2/orders", limit: 1, want: []string{"GET:/v2/Orders"}},
		{keyword: "stock", limit: 9},
		{limit: -1},
	} {
		endpoints, err := n.FindEndpoints(t.Context(), web, c.keyword, c.r, c.limit)
		require.NoError(t, err)
		var names []string
		for _, endpoint := range endpoints {
			names = append(names, endpoint.Name)
		}
		require.Equal(t, c.want, names, "%+v", c)
	}
}
