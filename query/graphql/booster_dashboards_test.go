package graphql_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// boosterItem is what the UI reads of a dashboard, a tab or a widget.
type boosterItem struct {
	I, Layer, Entity, Name, Type, Expression     string
	Expressions, SubExpressions, NodeExpressions []string
	LinkClientExpressions, LinkServerExpressions []string
	LinkDashboard, ValueRelatedDashboard         string
	LegendMQE                                    struct{ Expression string }
	Graph                                        struct{ Type, DashboardName string }
	Children                                     []boosterItem
}

// entities gives, by kind of dashboard, some entities of a layer with just the fields that the UI fills.
func (b *booster) entities(layer string) map[string][]object {
	all := map[string][]object{"All": {{}}}
	add := func(kind string, fields object) { all[kind] = append(all[kind], fields) }
	var ids []string
	for _, s := range b.services(layer) {
		ids = append(ids, `"`+s.ID+`"`)
		add("Service", object{"serviceName": s.Label, "normal": s.Normal})
		for _, i := range b.instances(s) {
			add("ServiceInstance", object{"serviceName": s.Label, "normal": s.Normal, "serviceInstanceName": i.Label})
		}
		for _, e := range b.endpoints(s) {
			add("Endpoint", object{"serviceName": s.Label, "normal": s.Normal, "endpointName": e.Label})
			for _, l := range b.links(fmt.Sprintf(`getEndpointDependencies(endpointId: %q, duration: $d)`, e.ID), "serviceId serviceName") {
				add("EndpointRelation", object{
					"serviceName": l[0].ServiceName, "normal": l[0].Normal, "endpointName": l[0].Label,
					"destServiceName": l[1].ServiceName, "destNormal": l[1].Normal, "destEndpointName": l[1].Label,
				})
			}
		}
	}
	for _, ends := range b.links(fmt.Sprintf(`getServicesTopology(serviceIds: %s, duration: $d)`, ids), "layers") {
		add("ServiceRelation", object{"serviceName": ends[0].Label, "normal": ends[0].Normal, "destServiceName": ends[1].Label, "destNormal": ends[1].Normal})
		field := fmt.Sprintf(`getServiceInstanceTopology(clientServiceId: %q, serverServiceId: %q, duration: $d)`, ends[0].ID, ends[1].ID)
		for _, l := range b.links(field, "serviceId serviceName") {
			add("ServiceInstanceRelation", object{
				"serviceName": l[0].ServiceName, "normal": l[0].Normal, "serviceInstanceName": l[0].Label,
				"destServiceName": l[1].ServiceName, "destNormal": l[1].Normal, "destServiceInstanceName": l[1].Label,
			})
		}
	}
	return all
}

// hasValue evaluates an expression for twenty entities a request, until one has a value. A mistake in it fails the test.
func (b *booster) hasValue(expression string, entities []object) bool {
	require.NotEmpty(b.t, entities, expression)
	for batch := range slices.Chunk(entities, 20) {
		parameters, selection, variables := "$d: Duration!, $x: String!", "", object{"d": b.minutes, "x": expression}
		for i, entity := range batch {
			parameters += fmt.Sprintf(", $e%d: Entity!", i)
			variables[fmt.Sprint("e", i)] = entity
			selection += fmt.Sprintf(`r%d: execExpression(expression: $x, entity: $e%[1]d, duration: $d) {type error results {
				metric {labels {key value}} values {name: id value refId: traceID owner {scope serviceID serviceInstanceID endpointID}}}}`, i)
		}
		for _, answer := range boosterAsks[map[string]struct {
			Error   string
			Results []struct{ Values []struct{ Value string } }
		}](b, "("+parameters+")", selection, variables) {
			require.Empty(b.t, answer.Error, expression)
			for _, result := range answer.Results {
				if slices.ContainsFunc(result.Values, func(v struct{ Value string }) bool { return v.Value != "" && v.Value != "NaN" }) {
					return true
				}
			}
		}
	}
	return false
}

// testBoosterDashboards evaluates every expression of the built-in dashboards, and follows their links.
func testBoosterDashboards(t *testing.T, b *booster) {
	dashboards, layers := map[string]boosterItem{}, map[string]map[string][]object{}
	for _, template := range boosterAsks[struct {
		All []struct{ Configuration string }
	}](b, "", `all: getAllTemplates {id configuration}`, nil).All {
		var d boosterItem
		require.NoError(t, json.Unmarshal([]byte(template.Configuration), &d))
		dashboards[d.Name] = d
		if layers[d.Layer] == nil {
			layers[d.Layer] = b.entities(d.Layer)
		}
	}
	require.Len(t, layers, 5)

	for _, d := range dashboards {
		taken := map[string]bool{}
		var visit func(item boosterItem) bool
		visit = func(item boosterItem) (drawn bool) {
			require.False(t, taken[item.I], "%s has two items %s", d.Name, item.I)
			taken[item.I] = item.I != ""
			kind := d.Entity
			if listed, isList := map[string]string{"ServiceList": "Service", "InstanceList": "ServiceInstance", "EndpointList": "Endpoint"}[item.Graph.Type]; isList {
				kind = listed
				require.Equal(t, kind, dashboards[item.Graph.DashboardName].Entity, d.Name)
			} else if item.Type == "Topology" {
				kind = strings.NewReplacer("All", "Service", "ServiceRelation", "ServiceInstance").Replace(kind)
				require.Equal(t, kind+"Relation", dashboards[item.LinkDashboard].Entity, d.Name)
			} else if item.ValueRelatedDashboard != "" {
				require.Equal(t, d.Layer, dashboards[item.ValueRelatedDashboard].Layer, d.Name)
			}
			for kind, expressions := range map[string][]string{
				kind:              slices.Concat(item.Expressions, item.SubExpressions, item.NodeExpressions, []string{item.Expression, item.LegendMQE.Expression}),
				kind + "Relation": slices.Concat(item.LinkClientExpressions, item.LinkServerExpressions),
			} {
				for _, expression := range slices.DeleteFunc(expressions, func(e string) bool { return e == "" }) {
					has := b.hasValue(expression, layers[d.Layer][kind])
					// The demo leaves some charts empty, such as those of .NET, but no card, list or map.
					require.True(t, has || slices.Contains([]string{"Line", "Bar", "TopList"}, item.Graph.Type), "%s: %s", d.Name, expression)
					drawn = drawn || has
				}
			}
			for _, child := range item.Children {
				drawn = visit(child) || drawn
			}
			return drawn
		}
		require.True(t, visit(d), d.Name)
	}
}
