package analysis

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/config"
)

// Config is the settings of the module agent-analyzer.
type Config struct {
	// MeterFiles belongs to the meter receiver, but SkyWalking has it in this module.
	MeterFiles        []string       `yaml:"meterAnalyzerActiveFiles"`
	SamplingFile      string         `yaml:"traceSamplingPolicySettingsFile"`
	ForceSampleErrors bool           `yaml:"forceSampleErrorSegment"`
	StatusStrategy    StatusStrategy `yaml:"segmentStatusAnalysisStrategy"`
	SlowDatabase      Thresholds     `yaml:"slowDBAccessThreshold"`
	SlowCacheRead     Thresholds     `yaml:"slowCacheReadThreshold"`
	SlowCacheWrite    Thresholds     `yaml:"slowCacheWriteThreshold"`
	// ProxyComponents cannot tell which instance of a service they called.
	ProxyComponents []int32 `yaml:"noUpstreamRealAddressAgents"`
}

// Validate names the keys that have bad values.
func (c Config) Validate() error {
	var errs []error
	if c.StatusStrategy == "" {
		errs = append(errs, config.Invalid("segmentStatusAnalysisStrategy", "%w", errStatusStrategy))
	}
	if c.SamplingFile == "" {
		errs = append(errs, config.Invalid("traceSamplingPolicySettingsFile", "want the name of a file"))
	}
	return errors.Join(errs...)
}

// StatusStrategy says which failed spans make their segment an error.
type StatusStrategy string

// The strategies.
const (
	FromAnySpan   StatusStrategy = "FROM_SPAN_STATUS"
	FromEntrySpan StatusStrategy = "FROM_ENTRY_SPAN"
	FromFirstSpan StatusStrategy = "FROM_FIRST_SPAN"
)

var errStatusStrategy = fmt.Errorf("want %s, %s or %s", FromAnySpan, FromEntrySpan, FromFirstSpan)

// UnmarshalText ignores letter case.
func (s *StatusStrategy) UnmarshalText(text []byte) error {
	switch *s = StatusStrategy(strings.ToUpper(strings.TrimSpace(string(text)))); *s {
	case FromAnySpan, FromEntrySpan, FromFirstSpan:
		return nil
	default:
		return fmt.Errorf("%w, not %q", errStatusStrategy, text)
	}
}

// Thresholds say, by type of database or cache, how many milliseconds a call may take before it is slow.
type Thresholds []threshold

type threshold struct {
	kind  string
	limit int64
}

// UnmarshalText reads a list such as "default:200,mongodb:100".
func (t *Thresholds) UnmarshalText(text []byte) error {
	*t = nil
	for item := range strings.SplitSeq(string(text), ",") {
		if strings.TrimSpace(item) == "" {
			continue
		}
		kind, number, _ := strings.Cut(item, ":")
		limit, err := strconv.ParseInt(strings.TrimSpace(number), 10, 32)
		if kind = strings.TrimSpace(kind); err != nil || kind == "" {
			return fmt.Errorf("want a list of type:milliseconds such as default:200,mongodb:100, not %q", item)
		}
		*t = append(*t, threshold{kind, limit})
	}
	return nil
}

// String is the form that UnmarshalText reads.
func (t Thresholds) String() string {
	items := make([]string, len(t))
	for i, each := range t {
		items[i] = fmt.Sprint(each.kind, ":", each.limit)
	}
	return strings.Join(items, ",")
}

// exceeded reports whether a call was slow. None is, if its type is not listed and there is no default.
func (t Thresholds) exceeded(kind string, latency int32) bool {
	limit, listed := int64(math.MaxInt64), false
	for _, each := range t {
		if strings.EqualFold(each.kind, kind) {
			limit, listed = each.limit, true
		} else if !listed && strings.EqualFold(each.kind, "default") {
			limit = each.limit
		}
	}
	return int64(latency) > limit
}

// MeterFiles names the active MAL files.
func (a *Analyzer) MeterFiles() []string { return a.config.MeterFiles }
