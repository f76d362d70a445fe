package skywalking

import (
	"fmt"
	"math"

	common "skywalking.apache.org/repo/goapi/collect/common/v3"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/receiver/analysis"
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
	fault := analysis.CheckTime("a sample's time", at, entry.Received, in.core.Settings.MetricsTTL())
	if fault != nil {
		in.loseSample(fault.Reason, service, entry, fault.Err)
	}
	return fault == nil
}

func (in intake) loseSample(reason, service string, entry *journal.Entry, err error) {
	in.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: reason}, entry.Sender, "format", entry.Format, "service", service, "error", err)
}
