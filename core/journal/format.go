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
)

var formatNames = [Formats]string{
	Segment:            "segment",
	InstanceProperties: "instance_properties",
	InstancePing:       "instance_ping",
}

// String is the format's name in logs and self-metrics.
func (f Format) String() string { return cmp.Or(formatNames[f], strconv.Itoa(int(f))) }
