package graphql_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

func (n *node) seeIn(layerName, service string) {
	layer, _ := entity.ParseLayer(layerName)
	n.Inventory.SeeService(service, layer, now)
}

func startWithLayers(t testing.TB) *node {
	n := start(t, nil)
	n.analyse(func() {
		for _, s := range [][2]string{
			{"GENERAL", "agent::songs"}, {"MESH", "songs.prod"}, {"MESH_DP", "songs.prod"}, {"K8S_SERVICE", "east::songs.prod"},
			{"VIRTUAL_DATABASE", "db.prod.svc.cluster.local:3306"}, {"MYSQL", "mysql::db.prod"}, {"KAFKA", "db.prod"}, {"GENERAL", "alone"},
		} {
			n.seeIn(s[0], s[1])
		}
		n.Inventory.ReportInstance(named("agent::songs"), "7f@10.0.0.1", now, []source.Tag{{Key: "hostname", Value: "songs-1"}})
		n.Inventory.SeeInstance(named("east::songs.prod"), "songs-1", now)
		n.Inventory.SeeInstance(named("east::songs.prod"), "songs-2", now)
	})
	return n
}

// hierarchy lists the relations of a Service or an Instance as "LAYER name > LAYER name".
func (n *node) hierarchy(kind, argument, id, layer string) (relations []string) {
	var got struct {
		Relations []struct{ Upper, Lower struct{ Name, Layer string } }
	}
	require.NoError(n.t, json.Unmarshal([]byte(n.ask(
		`get%[1]sHierarchy(%[2]s: %[3]q, layer: %[4]q) {relations {upper: upper%[1]s {name layer} lower: lower%[1]s {name layer}}}`, kind, argument, id, layer)), &got))
	for _, r := range got.Relations {
		relations = append(relations, fmt.Sprint(r.Upper.Layer, " ", r.Upper.Name, " > ", r.Lower.Layer, " ", r.Lower.Name))
	}
	return relations
}

func TestServiceHierarchy(t *testing.T) {
	n := startWithLayers(t)
	around := func(s entity.Service, layer string) []string {
		return n.hierarchy("Service", "serviceId", s.ID(), layer)
	}
	songs := []string{ // MESH over K8S_SERVICE is implied
		"GENERAL agent::songs > K8S_SERVICE east::songs.prod", "MESH songs.prod > MESH_DP songs.prod", "MESH_DP songs.prod > K8S_SERVICE east::songs.prod",
	}
	require.ElementsMatch(t, songs, around(named("agent::songs"), "GENERAL"))
	require.ElementsMatch(t, songs, around(named("songs.prod"), "MESH_DP"))
	require.Equal(t, []string{"VIRTUAL_DATABASE db.prod.svc.cluster.local:3306 > MYSQL mysql::db.prod"},
		around(entity.Service{Name: "db.prod.svc.cluster.local:3306", Virtual: true}, "VIRTUAL_DATABASE"))
	require.Empty(t, around(named("alone"), "GENERAL"))
	require.Empty(t, around(named("agent::songs"), "NO_SUCH_LAYER"))
	require.Empty(t, n.hierarchy("Service", "serviceId", "", "GENERAL"))
	require.Contains(t, n.ask(`listLayerLevels {layer level}`), `{"layer":"MYSQL","level":2}`)
}

func TestInstanceHierarchy(t *testing.T) {
	n := startWithLayers(t)
	want := []string{"GENERAL 7f@10.0.0.1 > K8S_SERVICE songs-1"}
	require.Equal(t, want, n.hierarchy("Instance", "instanceId", named("agent::songs").ChildID("7f@10.0.0.1"), "GENERAL"))
	require.Equal(t, want, n.hierarchy("Instance", "instanceId", named("east::songs.prod").ChildID("songs-1"), "K8S_SERVICE"))
	require.Empty(t, n.hierarchy("Instance", "instanceId", named("east::songs.prod").ChildID("songs-2"), "K8S_SERVICE"))
	require.Empty(t, n.hierarchy("Instance", "instanceId", "", "GENERAL"))
}

func BenchmarkServiceHierarchy(b *testing.B) {
	for _, services := range []int{200, 2000} {
		b.Run(fmt.Sprint(services), func(b *testing.B) {
			n := start(b, nil)
			n.analyse(func() {
				for i := range services / 2 {
					n.seeIn("GENERAL", fmt.Sprint("app-", i))
					n.seeIn("K8S_SERVICE", fmt.Sprint("app-", i, ".prod"))
				}
			})
			n.measure(b, `getServiceHierarchy(serviceId: %q, layer: "GENERAL") {relations {lowerService {id}}}`, named("app-7").ID())
		})
	}
}
