package skywalking

import (
	"context"
	"errors"
	"sync/atomic"

	configuration "skywalking.apache.org/repo/goapi/collect/agent/configuration/v3"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/module"
)

const (
	discoveryModule  = "configuration-discovery"
	discoveryService = "skywalking.v3.ConfigurationDiscoveryService"
	discoveryPoll    = "fetchConfigurations"

	// AgentConfigurationsFile is the file of the configuration folder that holds the agents' settings.
	AgentConfigurationsFile = "agent-configurations.yml"
)

// DiscoveryConfig is configuration-discovery.default.
type DiscoveryConfig struct {
	// DisableMessageDigest sends the settings with every poll.
	DisableMessageDigest bool `yaml:"disableMessageDigest"`
}

// Discovery is the provider of the module configuration-discovery, which gives agents their settings.
type Discovery struct {
	module.Base
	intake

	config  DiscoveryConfig
	current atomic.Pointer[agentConfigurations]
	// noSettings is sent too, so that an agent takes back settings that were removed.
	noSettings agentSettings
}

// NewDiscovery reads the provider's settings and the agents'.
func NewDiscovery(c *core.Core) (*Discovery, error) {
	d := &Discovery{intake: intake{c}, noSettings: newAgentSettings(nil)}
	var file agentConfigurations
	if err := errors.Join(c.Config.Decode(discoveryModule, &d.config), c.Config.DecodeFile(AgentConfigurationsFile, &file)); err != nil {
		return nil, err
	}
	d.current.Store(&file)
	return d, nil
}

// Replace swaps all agents' settings for those in a text of the file's format, at any time.
// A bad text changes nothing, and its error begins with source.
func (d *Discovery) Replace(source string, text []byte) error {
	var next agentConfigurations
	if err := config.DecodeBytes(source, text, &next); err != nil {
		return err
	}
	d.current.Store(&next)
	return nil
}

// Prepare implements module.Provider.
func (d *Discovery) Prepare() error {
	d.serve(discoveryService, commandPoll(d.intake, discoveryPoll, d.changedSettings))
	return nil
}

func (d *Discovery) changedSettings(_ context.Context, _ *delivery, poll *configuration.ConfigurationSyncRequest) ([]*common.Command, error) {
	settings := d.settingsOf(poll.GetService())
	if settings.digest == poll.GetUuid() && !d.config.DisableMessageDigest {
		return nil, nil
	}
	return []*common.Command{newCommand("ConfigurationDiscoveryCommand", settings.args...)}, nil
}

// settingsOf finds a long name both as its agent sends it and cut, as the UI shows it.
func (d *Discovery) settingsOf(service string) agentSettings {
	services := d.current.Load().Services
	for _, name := range []string{service, d.core.Names.Service(service)} {
		if settings := services[name]; settings != nil {
			return *settings
		}
	}
	return d.noSettings
}
