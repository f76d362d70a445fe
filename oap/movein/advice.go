package movein

import (
	"fmt"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/server"
)

// Replace adds the setting that takes the place of a provider that only SkyWalking has.
func (r *Report) Replace(module string, lacking *config.LackingError) {
	consequence := map[string]string{
		"storage": "Its data is not carried over: the store begins empty.",
		"cluster": "A standalone node shares nothing with others, so send all agents to one node.",
	}
	r.add(Needed, fmt.Sprintf("The server does not start on %s.%s, which is unsupported. %s", module, lacking.Provider, consequence[module]),
		lacking.Variable+"="+lacking.Default)
}

// adviseOnAccess covers where SkyWalking, which listens everywhere and asks for nothing, differs.
func (r review) adviseOnAccess() {
	settings := r.core.Settings.Server
	exposesQueries := !server.IsLoopback(settings.RESTHost)
	for _, host := range []struct{ key, variable, value string }{
		{"gRPCHost", "SW_CORE_GRPC_HOST", settings.GRPCHost}, {"restHost", "SW_CORE_REST_HOST", settings.RESTHost},
	} {
		switch {
		case !server.IsLoopback(host.value):
			r.add(Noteworthy, r.exposure(), "core: "+host.key+" "+host.value)
		case !r.written["core.default."+host.key]:
			r.add(Needed, "For agents and UIs on other machines: the folder names no host, and the default here is 127.0.0.1.",
				host.variable+"=0.0.0.0")
			exposesQueries = exposesQueries || host.key == "restHost"
		}
	}
	if exposesQueries && settings.ReadCredential == "" && settings.AdminCredential == "" && !settings.AllowAnonymousQueries {
		r.add(Needed, "Queries need a credential here, and get 401 without it; if you set none, one is generated. "+
			"The second setting lets anyone who reaches the port read, as SkyWalking does.",
			"SW_CORE_READ_CREDENTIAL=<secret> or SW_CORE_ALLOW_ANONYMOUS_QUERIES=true")
	}
}

func (r review) exposure() string {
	if r.core.Sharing.Authentication == "" {
		return "Other machines can reach the server, and anyone may report to it until SW_AUTHENTICATION is set."
	}
	return "Other machines can reach the server. Unlike SkyWalking, it asks for the agents' token over HTTP too."
}

// adviseOnNames points out limits like SkyWalking's, which are kept because IDs depend on them.
func (r review) adviseOnNames() {
	const ownDefault = 512
	limits := r.core.Settings.Naming
	for _, limit := range []struct {
		key   string
		value int
	}{
		{"serviceNameMaxLength", limits.ServiceNameMaxLength},
		{"instanceNameMaxLength", limits.InstanceNameMaxLength},
		{"endpointNameMaxLength", limits.EndpointNameMaxLength},
	} {
		if limit.value < ownDefault {
			r.add(Noteworthy, fmt.Sprintf("Longer names are cut as in SkyWalking, so IDs stay the same, but names that differ only "+
				"past the limit become one. The default here is %d.", ownDefault), fmt.Sprintf("core: %s %d", limit.key, limit.value))
		}
	}
}
