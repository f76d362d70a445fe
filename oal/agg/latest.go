package agg

// Latest is the sample with the latest time, and of several such the largest, so that order never matters.
type Latest struct {
	value Max
	time  int64
}

// Observe implements Meter.
func (l *Latest) Observe(value, time int64) {
	if !l.value.seen || time > l.time {
		*l = Latest{time: time}
	}
	if time == l.time {
		l.value.Add(value)
	}
}

// Encode implements State. One with no sample encodes to nothing.
func (l *Latest) Encode(dst []byte) []byte {
	if !l.value.seen {
		return dst
	}
	return l.value.Encode(appendInt(dst, l.time))
}

// Merge implements State.
func (l *Latest) Merge(encoded []byte) error {
	if len(encoded) == 0 {
		return nil
	}
	d := decoder{rest: encoded}
	time, value := d.int(), d.int()
	if err := d.finish(); err != nil {
		return err
	}
	l.Observe(value, time)
	return nil
}

// Reset implements State.
func (l *Latest) Reset() { *l = Latest{} }

// Result implements State.
func (l *Latest) Result(minutes int64) Result { return l.value.Result(minutes) }
