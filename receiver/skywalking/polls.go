package skywalking

import (
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
)

// Polls answers agents that ask for profiling tasks or settings: there are none.
type Polls struct {
	module.Base
	intake
}

// NewPolls returns the provider, which has no module of its own and is always on.
func NewPolls(c *core.Core) *Polls { return &Polls{intake: intake{c}} }

// Prepare implements module.Provider.
func (p *Polls) Prepare() error {
	p.serveWithTwin("skywalking.v3.ProfileTask", p.idlePoll("getProfileTaskCommands"))
	p.serve("skywalking.v3.ConfigurationDiscoveryService", p.idlePoll("fetchConfigurations"))
	p.serve("skywalking.v10.AsyncProfilerTask", p.idlePoll("getAsyncProfilerTaskCommands"))
	p.serve("skywalking.v10.PprofTask", p.idlePoll("getPprofTaskCommands"))
	return nil
}
