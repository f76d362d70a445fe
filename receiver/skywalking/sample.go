package skywalking

import (
	"fmt"
	"math"
	"time"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
)

// ruleEnum converts a protocol's enum, which counts from 0, to that of rules, which counts from 1 to last in the same order.
// A value that is not listed becomes 0, which rules see as null.
func ruleEnum[Wire ~int32, Rule ~uint8](value Wire, last Rule) Rule {
	if value < 0 || value >= Wire(last) {
		return 0
	}
	return Rule(value) + 1
}

// admitsCPU reports whether there is a reading to average. One NaN would spoil its whole day.
func (in intake) admitsCPU(service string, cpu *common.CPU, entry *journal.Entry) bool {
	if percent := cpu.GetUsagePercent(); !(percent >= 0 && percent <= math.MaxInt32) {
		in.loseSample("bad_value", service, entry, fmt.Errorf("%v is no percentage of CPU", percent))
		return false
	}
	return cpu != nil
}

// admitsSample reports whether a metric can have a sample of the time, and counts the sample as dropped if not.
func (in intake) admitsSample(service string, at int64, entry *journal.Entry) bool {
	// A day's lead allows for a wrong time zone. No bucket may begin before 1970, however long the retention.
	const day = int64(24 * time.Hour / time.Millisecond)
	switch {
	case at < max(entry.Received-in.core.Settings.MetricsTTL().Milliseconds(), day):
		in.loseSample("too_old", service, entry, fmt.Errorf("a sample of %d (Unix milliseconds) is older than the metrics that are kept", at))
	case at > entry.Received+day:
		in.loseSample("in_the_future", service, entry, fmt.Errorf("a sample of %d (Unix milliseconds) is over a day ahead of the server's clock", at))
	default:
		return true
	}
	return false
}

func (in intake) loseSample(reason, service string, entry *journal.Entry, err error) {
	in.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: reason}, entry.Sender, "format", entry.Format, "service", service, "error", err)
}
