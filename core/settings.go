package core

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/core/calendar"
	"github.com/windhover-apm/windhover/core/inventory"
	"github.com/windhover-apm/windhover/core/naming"
	"github.com/windhover-apm/windhover/core/server"
)

// Settings is core.default, whose keys application.yml explains.
type Settings struct {
	Server    server.Config    `yaml:",inline"`
	Naming    naming.Config    `yaml:",inline"`
	Inventory inventory.Config `yaml:",inline"`

	Downsampling             []string `yaml:"downsampling"`
	RecordDataTTL            int      `yaml:"recordDataTTL"`
	MetricsDataTTL           int      `yaml:"metricsDataTTL"`
	EnableDataKeeperExecutor bool     `yaml:"enableDataKeeperExecutor"`
	DataKeeperExecutePeriod  int      `yaml:"dataKeeperExecutePeriod"`

	ServiceCacheRefreshInterval int `yaml:"serviceCacheRefreshInterval"`

	JournalPath       string `yaml:"journalPath"`
	JournalMaxSizeMiB int    `yaml:"journalMaxSizeMiB"`
	OALEngineDebug    string `yaml:"oalEngineDebug"`
}

// Validate names every key that has a bad value.
func (s Settings) Validate() error {
	errs := []error{s.Server.Validate(), s.Naming.Validate(), s.Inventory.Validate()}
	within := func(key string, value, most int) {
		if value < 1 || value > most {
			errs = append(errs, config.Invalid(key, "must be from 1 to %d, not %d", most, value))
		}
	}
	const century, million = 36500, 1_000_000
	within("recordDataTTL", s.RecordDataTTL, century)
	within("metricsDataTTL", s.MetricsDataTTL, century)
	within("dataKeeperExecutePeriod", s.DataKeeperExecutePeriod, million)
	within("serviceCacheRefreshInterval", s.ServiceCacheRefreshInterval, million)
	within("journalMaxSizeMiB", s.JournalMaxSizeMiB, million)
	if s.JournalPath == "" {
		errs = append(errs, config.Invalid("journalPath", "must name a folder"))
	}
	_, err := s.rollUps()
	return errors.Join(append(errs, err)...)
}

// RecordTTL is how long traces and other records are kept.
func (s Settings) RecordTTL() time.Duration {
	return time.Duration(s.RecordDataTTL) * calendar.Day.Length()
}

// MetricsTTL is how long metrics and the inventory are kept.
func (s Settings) MetricsTTL() time.Duration {
	return time.Duration(s.MetricsDataTTL) * calendar.Day.Length()
}

func (s Settings) rollUps() (steps []calendar.Step, err error) {
	for _, name := range s.Downsampling {
		step, err := calendar.ParseStep(strings.ToUpper(name))
		if err != nil || step == calendar.Second {
			return nil, config.Invalid("downsampling", "may list Hour and Day, not %q", name)
		}
		if step != calendar.Minute && !slices.Contains(steps, step) {
			steps = append(steps, step)
		}
	}
	return steps, nil
}
