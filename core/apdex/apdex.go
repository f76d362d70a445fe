// Package apdex reads the latency up to which a service's users count as satisfied.
package apdex

import (
	"errors"
	"maps"
	"slices"

	"github.com/windhover-apm/windhover/config"
)

const (
	file             = "service-apdex-threshold.yml"
	defaultKey       = "default"
	defaultThreshold = 500
)

// Thresholds are milliseconds by service name, with "default" for the rest. The zero value gives 500 for all.
type Thresholds map[string]int64

// Load reads service-apdex-threshold.yml, which may be absent.
func Load(files *config.Config) (Thresholds, error) {
	var t Thresholds
	err := files.DecodeFile(file, &t)
	return t, err
}

// Validate refuses a threshold that no call could meet.
func (t Thresholds) Validate() error {
	var errs []error
	for _, service := range slices.Sorted(maps.Keys(t)) {
		if t[service] <= 0 {
			errs = append(errs, config.Invalid(service, "want a positive number of milliseconds"))
		}
	}
	return errors.Join(errs...)
}

// Of is a service's threshold in milliseconds.
func (t Thresholds) Of(service string) int64 {
	if threshold, ok := t[service]; ok {
		return threshold
	}
	if threshold, ok := t[defaultKey]; ok {
		return threshold
	}
	return defaultThreshold
}
