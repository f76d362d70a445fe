package mal

import (
	"crypto/sha256"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"
)

// Counter identifies one series at one call of one rule.
type Counter [16]byte

// History remembers the earlier values of counters.
type History interface {
	// Advance takes a counter's next sample. It returns how much the counter has grown since the remembered sample
	// nearest to one window ago, or since the last if the window is 0, and the time between the two. If the sample
	// cannot be remembered the growth is NaN.
	Advance(counter Counter, s Sample, window time.Duration) (growth float64, elapsed time.Duration)
}

func isCounter(function string) bool {
	return function == "increase" || function == "rate" || function == "irate"
}

func (c *compiler) counter(f call) step {
	var window time.Duration
	if f.text == "irate" {
		c.takes(f, 0)
	} else if c.takes(f, 1) {
		window = c.duration(f.arguments[0])
	}
	// The text tells the families apart, and has an edited rule start afresh.
	site := sha256.Sum256(fmt.Appendf(nil, "%s %d %s", c.rule.Metric.Name, f.offset, c.source))
	perSecond := f.text != "increase"
	return revalue(func(e *evaluation, s Sample) float64 {
		key := s.reported.AppendKey(s.Labels.AppendKey(append(make([]byte, 0, 512), site[:]...)))
		id := sha256.Sum256(key)
		growth, elapsed := e.history.Advance(Counter(id[:]), s, window)
		switch {
		case !perSecond || math.IsNaN(growth):
			return growth
		case elapsed < time.Second:
			return 0
		default:
			return growth / elapsed.Truncate(time.Second).Seconds()
		}
	})
}

// duration reads the days and time of ISO 8601.
func (c *compiler) duration(n *node) time.Duration {
	parts := regexp.MustCompile(`^p(\d{1,3}d)?(?:t([\d.hms]+))?$`).FindStringSubmatch(strings.ToLower(c.text(n)))
	if parts != nil {
		days, _ := time.ParseDuration("0s" + strings.Replace(parts[1], "d", "h", 1)) // The pattern has checked it.
		if rest, err := time.ParseDuration("0s" + parts[2]); err == nil && 24*days+rest > 0 {
			return 24*days + rest
		}
	}
	c.fail(n.offset, "want a duration such as 'PT1M', not %s", n.text)
	return 0
}
