package entity

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIDsRoundTrip(t *testing.T) {
	gateway, orders, none := Service{Name: "gateway"}, Service{Name: "shop::orders"}, Service{}
	for id, e := range map[string]Entity{
		"Z2F0ZXdheQ==.1":                    {ScopeService, gateway, "", none, ""},
		"c2hvcDo6b3JkZXJz.1":                {ScopeService, orders, "", none, ""},
		"ZGI6MzMwNg==.0":                    {ScopeService, LayerVirtualDatabase.Service("db:3306"), "", none, ""},
		"VXNlcg==.0":                        {ScopeService, LayerUndefined.Service("User"), "", none, ""},
		"fn5+Pz8/w6k=.1":                    {ScopeService, LayerGeneral.Service("~~~???é"), "", none, ""},
		"Z2F0ZXdheQ==.1_Z3ctMQ==":           {ScopeInstance, gateway, "gw-1", none, ""},
		"Z2F0ZXdheQ==.1_R0VUOi9jYXJ0":       {ScopeEndpoint, gateway, "GET:/cart", none, ""},
		"Z2F0ZXdheQ==.1-c2hvcDo6b3JkZXJz.1": {ScopeServiceRelation, gateway, "", orders, ""},

		"Z2F0ZXdheQ==.1_Z3ctMQ==-c2hvcDo6b3JkZXJz.1_b3JkLTE=":             {ScopeInstanceRelation, gateway, "gw-1", orders, "ord-1"},
		"Z2F0ZXdheQ==.1-R0VUOi9jYXJ0-c2hvcDo6b3JkZXJz.1-UE9TVDovb3JkZXJz": {ScopeEndpointRelation, gateway, "GET:/cart", orders, "POST:/orders"},
	} {
		require.Equal(t, id, e.ID())
		parsed, err := Parse(e.Scope, id)
		require.NoError(t, err)
		require.Equal(t, e, parsed)
	}
}

func TestBlankNamesShareAnID(t *testing.T) {
	for _, name := range []string{"", " ", "\t\n"} {
		require.Equal(t, "X2JsYW5r.0", Service{Name: name, Virtual: true}.ID())
		require.Equal(t, "YQ==.1_X2JsYW5r", Service{Name: "a"}.ChildID(name))
	}
}

func TestParseRefusesOtherText(t *testing.T) {
	for id, scope := range map[string]Scope{
		"": ScopeService, "gateway": ScopeService, "YQ==.2": ScopeService, "!.1": ScopeService, "YQ==.1_YQ==": ScopeService,
		"YQ==.1": ScopeInstance, "YQ==.1_!": ScopeEndpoint, "YQ==.0": ScopeServiceRelation, "YQ==.1-YQ==-YQ==.1": ScopeEndpointRelation,
	} {
		_, err := Parse(scope, id)
		require.ErrorContains(t, err, "is not a valid "+scope.String()+" ID", id)
	}
}

func TestLayerNames(t *testing.T) {
	for name, want := range map[string]Layer{
		"MESH": LayerMesh, "GENERAL": LayerGeneral, "FAAS": LayerFaaS, "BROWSER": LayerBrowser,
		"VIRTUAL_DATABASE": LayerVirtualDatabase, "VIRTUAL_MQ": LayerVirtualMQ, "VIRTUAL_GATEWAY": LayerVirtualGateway,
		"VIRTUAL_CACHE": LayerVirtualCache, "VIRTUAL_GENAI": LayerVirtualGenAI, "general": LayerUndefined,
	} {
		layer, known := ParseLayer(name)
		require.Equal(t, want, layer, name)
		require.Equal(t, want != LayerUndefined, known, name)
	}
}
