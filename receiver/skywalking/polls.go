package skywalking

import (
	"errors"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
)

// Polls gives empty replies to agents that poll for what is not built or is switched off.
type Polls struct {
	module.Base
	intake
}

// NewPolls returns the provider, which has no module of its own and is always on.
func NewPolls(c *core.Core) *Polls { return &Polls{intake: intake{c}} }

// Prepare implements module.Provider.
func (p *Polls) Prepare() error {
	profile, profileErr := p.core.Config.Select("receiver-profile")
	if profile == "" {
		p.serveWithTwin(profileService, p.idlePoll(profilePoll))
	}
	discovery, discoveryErr := p.core.Config.Select(discoveryModule)
	if discovery == "" {
		p.serve(discoveryService, p.idlePoll(discoveryPoll))
	}
	p.serve("skywalking.v10.AsyncProfilerTask", p.idlePoll("getAsyncProfilerTaskCommands"))
	p.serve("skywalking.v10.PprofTask", p.idlePoll("getPprofTaskCommands"))
	return errors.Join(profileErr, discoveryErr)
}
