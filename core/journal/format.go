package journal

import (
	"cmp"
	"strconv"
)

// Format says what an entry's payload is. The numbers are stored, so they never change.
type Format uint8

// Formats is the number of possible formats.
const Formats = 256

// The formats. Those of SkyWalking's protocol are its messages in binary protobuf.
const (
	Segment Format = iota + 1
	InstanceProperties
	InstancePing
	JVMMetrics
	CLRMetrics
	MeterBatch
	Log
	Event
	SpanEvent
	BrowserPerf
	BrowserError
	BrowserWebVitals
	BrowserResource
	BrowserInteraction
	MeshMetrics
	ProfileSnapshot
	ProfileNotified
	ProfileFinished
	GoProfile
)

var formatNames = [Formats]string{
	Segment:            "segment",
	InstanceProperties: "instance_properties",
	InstancePing:       "instance_ping",
	JVMMetrics:         "jvm_metrics",
	CLRMetrics:         "clr_metrics",
	MeterBatch:         "meter_batch",
	Log:                "log",
	Event:              "event",
	SpanEvent:          "span_event",
	BrowserPerf:        "browser_perf",
	BrowserError:       "browser_error",
	BrowserWebVitals:   "browser_web_vitals",
	BrowserResource:    "browser_resource",
	BrowserInteraction: "browser_interaction",
	MeshMetrics:        "mesh_metrics",
	ProfileSnapshot:    "profile_snapshot",
	ProfileNotified:    "profile_notified",
	ProfileFinished:    "profile_finished",
	GoProfile:          "go_profile",
}

// String is the format's name in logs and self-metrics.
func (f Format) String() string { return cmp.Or(formatNames[f], strconv.Itoa(int(f))) }
