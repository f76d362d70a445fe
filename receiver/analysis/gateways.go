package analysis

import (
	"errors"
	"fmt"
	"math"

	"github.com/windhover-apm/windhover/config"
)

const (
	gatewaysFile       = "gateways.yml"
	defaultGatewayPort = 80
)

// gatewaySettings lists the proxies that pass trace headers on but have no agent.
type gatewaySettings struct {
	Gateways []struct {
		// Name is only for the reader of the file: a gateway's node is named by its address.
		Name      string `yaml:"name"`
		Instances []struct {
			Host string `yaml:"host"`
			Port int    `yaml:"port"`
		} `yaml:"instances"`
	} `yaml:"gateways"`
}

func (s *gatewaySettings) Validate() error {
	var errs []error
	for i, gateway := range s.Gateways {
		for j, instance := range gateway.Instances {
			key := fmt.Sprintf("gateways[%d].instances[%d]", i, j)
			if instance.Host == "" {
				errs = append(errs, config.Invalid(key+".host", "want the host as agents write it in a span's peer"))
			}
			if instance.Port > math.MaxUint16 {
				errs = append(errs, config.Invalid(key+".port", "%d is not a port", instance.Port))
			}
		}
	}
	return errors.Join(errs...)
}

// loadGateways returns the set of their addresses.
func loadGateways(files *config.Config) (map[string]bool, error) {
	var settings gatewaySettings
	if err := files.DecodeFile(gatewaysFile, &settings); err != nil {
		return nil, err
	}
	addresses := map[string]bool{}
	for _, gateway := range settings.Gateways {
		for _, instance := range gateway.Instances {
			if instance.Port <= 0 {
				instance.Port = defaultGatewayPort
			}
			addresses[fmt.Sprint(instance.Host, ":", instance.Port)] = true
		}
	}
	return addresses, nil
}
