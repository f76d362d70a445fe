package journal

// Format says what an entry's payload is. The numbers are stored, so they never change.
type Format uint8

// The formats. Those of SkyWalking's protocol are its messages in binary protobuf.
const (
	Segment Format = iota + 1
	InstanceProperties
	InstancePing
)
