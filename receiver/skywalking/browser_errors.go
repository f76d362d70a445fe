package skywalking

import (
	"cmp"
	"hash/crc32"
	"hash/maphash"
	"strings"
	"time"

	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/browser"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/oal/source"
)

func (b *Browser) analyseError(e *agent.BrowserErrorLog, entry *journal.Entry) {
	if e.GetUniqueId() != "" && b.recent.repeats(entry) {
		return
	}
	page := b.see(e, entry)
	traffic := source.Traffic{TrafficCategory: source.TrafficError, ErrorCategory: ruleEnum(e.GetCategory(), source.ErrorUnknown)}
	traffic.ErrorCategory = cmp.Or(traffic.ErrorCategory, source.ErrorUnknown)
	if e.GetFirstReportedError() {
		traffic.TrafficCategory = source.TrafficFirstError
	}
	b.count(page, traffic)

	// The whole report is hashed, so that the rate also holds for those that lack an ID.
	if int(crc32.ChecksumIEEE(entry.Payload)%fullErrorSampleRate) < b.config.SampleRate {
		b.core.BrowserErrors.Add(browser.ErrorLog{
			Time: page.time, Service: page.service, Version: page.version, Page: page.path,
			Category: strings.ToUpper(agent.ErrorCategory(traffic.ErrorCategory - 1).String()),
			Details: browser.Details{
				Grade: e.GetGrade(), Message: e.GetMessage(), Stack: e.GetStack(), URL: e.GetErrorUrl(),
				Line: e.GetLine(), Column: e.GetCol(), First: e.GetFirstReportedError(),
			},
		})
	}
}

const (
	recentErrorsSpan = time.Minute
	maxRecentErrors  = 100_000
)

// recentErrors knows the latest reports by their hashes. When a page closes with n errors waiting,
// skywalking-client-js sends them all n times, and they would count as n².
type recentErrors struct {
	seed              maphash.Seed
	current, previous map[uint64]bool
	// since is when current was started.
	since int64
}

func newRecentErrors() recentErrors {
	return recentErrors{seed: maphash.MakeSeed(), current: map[uint64]bool{}}
}

// repeats reports whether the same report came in the last minute or two.
func (r *recentErrors) repeats(entry *journal.Entry) bool {
	if spans := (entry.Received - r.since) / recentErrorsSpan.Milliseconds(); spans > 0 || len(r.current) >= maxRecentErrors {
		if spans > 1 {
			r.current = nil
		}
		r.current, r.previous, r.since = map[uint64]bool{}, r.current, entry.Received
	}
	hash := maphash.Bytes(r.seed, entry.Payload)
	seen := r.current[hash] || r.previous[hash]
	if !seen {
		r.current[hash] = true
	}
	return seen
}
