package dashboard_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/query/dashboard"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/memory"
)

type files = map[string]string

func readFolder(t testing.TB, content files) (*dashboard.Folder, error) {
	inFolder := files{}
	for name, text := range content {
		inFolder[dashboard.FolderName+"/"+name] = text
	}
	return dashboard.ReadFolder(coretest.Host(t, coretest.Options{Files: inFolder}).Config)
}

func open(t testing.TB, backend storage.Backend, content files) *dashboard.Store {
	folder, err := readFolder(t, content)
	require.NoError(t, err)
	var streams stream.Registry
	store := dashboard.New(&streams, backend, folder)
	table := streams.Tables()[0]
	require.Equal(t, stream.KeepForever, table.Retention)
	require.NoError(t, backend.Ensure(t.Context(), table.Model))
	return store
}

func configuration(entity, name, more string) string {
	return fmt.Sprintf(`{"layer": "GENERAL", "entity": %q, "name": %q, "children": []%s}`, entity, name, more)
}

func file(id, configuration string) string {
	return fmt.Sprintf(`[{"id": %q, "configuration": %s}]`, id, configuration)
}

// shown is the configurations by ID.
func shown(t *testing.T, store *dashboard.Store) map[string]map[string]any {
	templates, err := store.Templates(t.Context())
	require.NoError(t, err)
	all := map[string]map[string]any{}
	for _, template := range templates {
		var fields map[string]any
		require.NoError(t, json.Unmarshal([]byte(template.Configuration), &fields))
		require.NotContains(t, all, template.ID)
		all[template.ID] = fields
	}
	return all
}

func TestFilesAreLaidOverBuiltInTemplates(t *testing.T) {
	all := shown(t, open(t, memory.New(), files{
		"a/same-id.json":      file("General-Endpoint", configuration("Endpoint", "Renamed", "")),
		"a/same-address.json": file("mine", configuration("ServiceInstance", "General-Instance", "")),
		"root.json":           file("home", configuration("All", "Zoo", `, "isRoot": true`)),
		"a/b/default.json":    file("", configuration("Service", "Team", `, "isDefault": true`)),
	}))
	require.Equal(t, "Renamed", all["General-Endpoint"]["name"])
	require.NotContains(t, all, "General-Instance")
	require.Contains(t, all, "mine")

	require.Equal(t, true, all["home"]["isRoot"])
	require.NotContains(t, all["General-Root"], "isRoot")
	require.NotEmpty(t, all["General-Root"]["children"])
	require.Equal(t, true, all["Browser-Root"]["isRoot"])

	require.Equal(t, true, all["GENERAL/Service/Team"]["isDefault"])
	require.NotContains(t, all["General-Service"], "isDefault")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	folder, err := readFolder(t, files{
		"a/one.JSON":   "\ufeff/* A title. */\r\n[{\"id\": \"1\", // why\r\n\"configuration\": " + configuration("All", "A", `, "url": "http://a/*b*/",`) + "}]\r\n// end",
		"a/empty.json": "// Put dashboards here.",
		"README.md":    "Not a template.",
	})
	require.NoError(t, err)
	require.Len(t, folder.Templates, 1)
	require.JSONEq(t, configuration("All", "A", `, "url": "http://a/*b*/"`), folder.Templates[0].Configuration)
}

func TestAMountedConfigMapIsReadOnce(t *testing.T) {
	cfg := coretest.Host(t, coretest.Options{Files: files{dashboard.FolderName + "/..data/team/a.json": file("a", configuration("All", "A", ""))}}).Config
	require.NoError(t, os.Symlink("..data/team", filepath.Join(cfg.Path(dashboard.FolderName), "team")))
	folder, err := dashboard.ReadFolder(cfg)
	require.NoError(t, err)
	require.Len(t, folder.Templates, 1)
}

func TestMistakesNameTheirFile(t *testing.T) {
	good := file("a", configuration("All", "A", ""))
	for pattern, content := range map[string]files{
		`a\.json: .*line 2`:                        {"a.json": "[\n{]"},
		`a\.json: the file must be a list`:         {"a.json": configuration("All", "A", "")},
		`a\.json: template 1: .*text in "name"`:    {"a.json": file("a", `{"layer": "GENERAL", "entity": "All", "Name": "A"}`)},
		`a\.json: template 1: .*not a JSON object`: {"a.json": `[{"id": "a"}]`},
		`b\.json: template "a" .*a\.json`:          {"a.json": good, "b.json": file("a", configuration("All", "B", ""))},
		`b\.json: template "b" .*a\.json`:          {"a.json": good, "b.json": file("b", configuration("All", "A", ""))},
		`menu\.yaml.*no layer "GENRAL"`:            {"menu.yaml": "menus: [{title: A, menus: [{title: B, layer: GENRAL}]}]"},
		`menu\.yaml.*needs a title`:                {"menu.yaml": "menus: [{layer: GENERAL}]"},
		`menu\.yaml.*titel`:                        {"menu.yaml": "menus: [{titel: A}]"},
	} {
		_, err := readFolder(t, content)
		require.Error(t, err, pattern)
		require.Regexp(t, pattern, err.Error())
	}
}

func TestAMenuFileReplacesTheMenu(t *testing.T) {
	menu := open(t, memory.New(), files{"menu.yaml": "menus: [{title: Mesh, layer: MESH}, {title: Help}]"}).Menu()
	require.Equal(t, []dashboard.MenuItem{{Title: "Mesh", Layer: "MESH"}, {Title: "Help"}}, menu)
	require.False(t, menu[0].Active(nil))
	require.True(t, menu[1].Active(nil))
}

func TestEditsOutliveARestartAndWinOverFiles(t *testing.T) {
	ctx, backend := t.Context(), memory.New()
	content := files{"a.json": file("a", configuration("Endpoint", "General-Endpoint", "")), "b.json": file("b", configuration("All", "B", ""))}
	store := open(t, backend, content)
	added, err := store.Add(ctx, configuration("All", "New", `, "isRoot": true`))
	require.NoError(t, err)
	require.NoError(t, store.Change(ctx, "b", configuration("All", "B", `, "edited": true`)))
	require.NoError(t, store.Disable(ctx, "a"))

	store = open(t, backend, content)
	all := shown(t, store)
	require.Equal(t, "New", all[added]["name"])
	require.NotContains(t, all["General-Root"], "isRoot")
	require.Equal(t, true, all["b"]["edited"])
	require.NotContains(t, all, "a")
	require.NotContains(t, all, "General-Endpoint", "what a disabled file replaced stays away")

	_, err = store.Add(ctx, configuration("Endpoint", "General-Endpoint", ""))
	require.NoError(t, err, "a disabled template frees its name")
}

func TestBadEditsChangeNothing(t *testing.T) {
	ctx, store := t.Context(), open(t, memory.New(), nil)
	before := shown(t, store)
	add := func(configuration string) error { _, err := store.Add(ctx, configuration); return err }
	for _, c := range []struct {
		err  error
		want string
	}{
		{add("{"), "not a JSON object"},
		{add("null"), `needs text in "layer"`},
		{add(configuration("All", "General-Root", "")), "already a dashboard GENERAL/All/General-Root"},
		{store.Change(ctx, "General-Service", configuration("All", "General-Root", "")), "already a dashboard"},
		{store.Change(ctx, "none", configuration("All", "A", "")), `no template with the id "none"`},
		{store.Disable(ctx, "none"), `no template with the id "none"`},
	} {
		require.ErrorContains(t, c.err, c.want)
		require.ErrorAs(t, c.err, new(dashboard.RefusalError))
	}
	require.Equal(t, before, shown(t, store))
}
