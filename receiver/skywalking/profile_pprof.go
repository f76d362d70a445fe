package skywalking

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	pprof "github.com/google/pprof/profile"

	"github.com/windhover-apm/windhover/core/drop"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

const (
	// maxGoProfileItems bounds the memory of parsing, where a sample of two bytes takes hundreds.
	maxGoProfileItems = 1_000_000
	// maxGoProfileText bounds the stacks once they are spelt out, as a profile names each frame only once.
	maxGoProfileText = 32 << 20
	// frameOverhead is what a frame takes in memory besides its text.
	frameOverhead = 16
	// goSamplePeriod is the Go runtime's, for a profile that states none.
	goSamplePeriod = 10 * time.Millisecond
)

func (p *Profile) addGoProfile(entry *journal.Entry) {
	stacks, fault := goStacks(entry)
	if fault != nil {
		p.core.Drops.Count(drop.Cause{Stage: "analysis", Reason: fault.Reason}, entry.Sender, "task", string(entry.Context), "error", fault.Err)
	}
	for _, stack := range stacks {
		p.core.Profiles.AddStack(stack, entry.Received)
	}
}

// goStacks gives the samples that are labelled with a segment. The others are the rest of the process.
func goStacks(entry *journal.Entry) ([]profile.Stack, *analysis.Fault) {
	parsed, fault := parseGoProfile(entry.Payload)
	if fault != nil {
		return nil, fault
	}
	taskID, period := string(entry.Context), samplePeriod(parsed)
	// The agent's clock may be ahead of ours, and its segments are timed by it.
	end := max(entry.Received, time.Duration(parsed.TimeNanos+parsed.DurationNanos).Milliseconds())
	var stacks []profile.Stack
	text := 0
	for _, sample := range parsed.Sample {
		segmentID, hits := segmentLabel(sample), sample.Value[0]
		if segmentID == "" || hits == 0 {
			continue
		}
		if hits < 0 || hits > math.MaxInt64/int64(period) {
			return nil, malformed(fmt.Errorf("a sample of a Go profile has the count %d", hits))
		}
		var frames []string
		if text += len(segmentID) + len(taskID); text > maxGoProfileText {
			return nil, goProfileTooLarge(maxGoProfileText, "bytes of stacks")
		}
		for _, location := range slices.Backward(sample.Location) {
			// A location has a line for each inlined call, and like the stack lists the innermost first.
			for _, line := range slices.Backward(location.Line) {
				frame := strings.ToValidUTF8(line.Function.Name, "\uFFFD") + ":" + strconv.FormatInt(line.Line, 10)
				if text += len(frame) + frameOverhead; text > maxGoProfileText {
					return nil, goProfileTooLarge(maxGoProfileText, "bytes of stacks")
				}
				frames = append(frames, frame)
			}
		}
		stacks = append(stacks, profile.Stack{TaskID: taskID, SegmentID: segmentID, Frames: frames, Taken: end, Hits: hits, CPU: time.Duration(hits) * period})
	}
	return stacks, nil
}

func parseGoProfile(data []byte) (*pprof.Profile, *analysis.Fault) {
	for items, rest := 0, data; len(rest) > 0; items++ {
		if items == maxGoProfileItems {
			return nil, goProfileTooLarge(maxGoProfileItems, "samples, locations and names")
		}
		_, _, rest, _ = nextField(rest) // The parser reports any damage.
	}
	parsed, err := pprof.ParseUncompressed(data)
	if err == nil {
		err = parsed.CheckValid()
	}
	if err != nil {
		return nil, malformed(fmt.Errorf("parse a Go profile: %w", err))
	}
	return parsed, nil
}

// segmentLabel takes the Go agent's label, or one of the other spellings that SkyWalking accepts.
func segmentLabel(sample *pprof.Sample) string {
	for _, key := range []string{"traceSegmentID", "traceSegmentId", "trace_segment_id", "segmentId", "segment_id"} {
		if values := sample.Label[key]; len(values) > 0 {
			return strings.ToValidUTF8(values[0], "\uFFFD")
		}
	}
	return ""
}

func samplePeriod(p *pprof.Profile) time.Duration {
	unit := time.Nanosecond
	switch p.PeriodType.Unit {
	case "microseconds":
		unit = time.Microsecond
	case "milliseconds":
		unit = time.Millisecond
	case "seconds":
		unit = time.Second
	}
	if period := time.Duration(p.Period) * unit; period > 0 {
		return period
	}
	return goSamplePeriod
}
