package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"unicode/utf16"

	"github.com/windhover-apm/windhover/config"
)

const (
	defaultSamplingFile = "trace-sampling-policy-settings.yml"
	// fullRate is the rate that keeps every trace.
	fullRate = 10000
)

// policy chooses the segments that are stored.
type policy struct {
	// Rate is how many traces in fullRate are kept.
	Rate int32 `yaml:"rate"`
	// Duration, unless negative, is the latency from which a segment is kept whatever the rate.
	Duration int32 `yaml:"duration"`
}

type samplingSettings struct {
	Default  policy `yaml:"default"`
	Services []struct {
		Name     string `yaml:"name"`
		Rate     *int32 `yaml:"rate"`
		Duration *int32 `yaml:"duration"`
	} `yaml:"services"`
}

func (s *samplingSettings) Validate() error {
	var errs []error
	checkRate := func(key string, rate *int32) {
		if rate != nil && (*rate < 0 || *rate > fullRate) {
			errs = append(errs, config.Invalid(key+".rate", "want 0 to %d, not %d", fullRate, *rate))
		}
	}
	checkRate("default", &s.Default.Rate)
	for i, service := range s.Services {
		key := fmt.Sprintf("services[%d]", i)
		checkRate(key, service.Rate)
		if service.Name == "" {
			errs = append(errs, config.Invalid(key+".name", "want the name of a service"))
		}
	}
	return errors.Join(errs...)
}

// sampler holds the policies by uncut service name.
type sampler struct {
	services map[string]policy
	fallback policy
}

func loadSampler(files *config.Config, name string) (sampler, error) {
	if name != defaultSamplingFile { // a file that the user has named must exist
		if _, err := os.Stat(files.Path(name)); err != nil {
			return sampler{}, fmt.Errorf("traceSamplingPolicySettingsFile: %w", err)
		}
	}
	settings := samplingSettings{Default: policy{Rate: fullRate, Duration: -1}}
	if err := files.DecodeFile(name, &settings); err != nil {
		return sampler{}, err
	}
	s := sampler{services: map[string]policy{}, fallback: settings.Default}
	for _, service := range settings.Services {
		s.services[service.Name] = policy{*cmp.Or(service.Rate, &s.fallback.Rate), *cmp.Or(service.Duration, &s.fallback.Duration)}
	}
	return s, nil
}

// keeps depends on the trace's ID, so that services and nodes with one rate keep the same traces whole.
func (s sampler) keeps(service, traceID string, latency int32) bool {
	p, ok := s.services[service]
	if !ok {
		p = s.fallback
	}
	return p.Rate == fullRate || p.Duration >= 0 && latency >= p.Duration || sampleOf(traceID) < p.Rate
}

// sampleOf places a trace below fullRate by Java's string hash, as SkyWalking does.
func sampleOf(traceID string) int32 {
	var hash int32
	var units [2]uint16
	for _, r := range traceID {
		for _, unit := range utf16.AppendRune(units[:0], r) {
			hash = 31*hash + int32(unit)
		}
	}
	return max(hash%fullRate, -(hash % fullRate))
}
