package graphql_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal/entity"
)

func TestTheMenuShowsLayersInUse(t *testing.T) {
	n := start(t, nil)
	n.analyse(func() { n.Inventory.SeeService("db:3306", entity.LayerVirtualDatabase, now) })
	require.JSONEq(t, `[
		{"title": "General Service", "layer": "", "activate": true, "subItems": [
			{"layer": "GENERAL", "activate": false}, {"layer": "VIRTUAL_DATABASE", "activate": true},
			{"layer": "VIRTUAL_CACHE", "activate": false}, {"layer": "VIRTUAL_MQ", "activate": false}]},
		{"title": "Browser", "layer": "BROWSER", "activate": false, "subItems": []}
	]`, n.ask(`getMenuItems {title layer activate subItems {layer activate}}`))
}

const ownDashboard = `{"layer": "GENERAL", "entity": "All", "name": "Mine"}`

type templateChange struct {
	ID, Message string
	Status      bool
}

func (n *node) editTemplate(credential, field string, args ...any) templateChange {
	_, body := n.post(n.body("mutation {change: "+fmt.Sprintf(field, args...)+" {id status message}}"), credential)
	var r struct {
		Data struct{ Change *templateChange }
	}
	require.NoError(n.t, json.Unmarshal(body, &r))
	require.NotNil(n.t, r.Data.Change, string(body))
	return *r.Data.Change
}

func TestEditingTemplates(t *testing.T) {
	n := start(t, map[string]string{"SW_ENABLE_UPDATE_UI_TEMPLATE": "true"})
	added := n.editTemplate("", `addTemplate(setting: {configuration: %q})`, ownDashboard)
	require.True(t, added.Status)
	require.Contains(t, n.ask(`getAllTemplates {id}`), added.ID)
	require.Equal(t, templateChange{Message: "there is already a dashboard GENERAL/All/Mine"},
		n.editTemplate("", `addTemplate(setting: {configuration: %q})`, ownDashboard))

	const renamed = `{"layer": "GENERAL", "entity": "All", "name": "Ours"}`
	require.True(t, n.editTemplate("", `changeTemplate(setting: {id: %q, configuration: %q})`, added.ID, renamed).Status)
	require.JSONEq(t, fmt.Sprintf(`{"configuration": %q}`, renamed), n.ask(`getTemplate(id: %q) {configuration}`, added.ID))

	require.True(t, n.editTemplate("", `disableTemplate(id: %q)`, added.ID).Status)
	require.Equal(t, "null", n.ask(`getTemplate(id: %q) {id}`, added.ID))
	require.Contains(t, n.refusal(`getTemplate(id: "none") {id}`), "no template")
}

func TestEditsNeedTheSettingAndAnAdministrator(t *testing.T) {
	for _, c := range []struct{ enabled, credential, refusal string }{
		{"false", "admin-of-this-test", "SW_ENABLE_UPDATE_UI_TEMPLATE"},
		{"true", "reader-of-this-test", "admin credential"},
		{"true", "admin-of-this-test", ""},
	} {
		n := start(t, map[string]string{
			"SW_ENABLE_UPDATE_UI_TEMPLATE": c.enabled, "SW_CORE_READ_CREDENTIAL": "reader-of-this-test", "SW_CORE_ADMIN_CREDENTIAL": "admin-of-this-test",
		})
		for _, change := range []templateChange{
			n.editTemplate(c.credential, `changeTemplate(setting: {id: "General-Root", configuration: %q})`, ownDashboard),
			n.editTemplate(c.credential, `disableTemplate(id: "General-Root")`),
			n.editTemplate(c.credential, `addTemplate(setting: {configuration: %q})`, ownDashboard),
		} {
			require.Equal(t, c.refusal == "", change.Status, change.Message)
			require.Contains(t, change.Message, c.refusal)
		}
	}
}

func BenchmarkTemplates(b *testing.B) { start(b, nil).measure(b, `getAllTemplates {id configuration}`) }
