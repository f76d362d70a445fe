package agg

// extreme is the state of a maximum or a minimum. One with no sample encodes to nothing.
type extreme struct {
	value int64
	seen  bool
}

// Encode implements State.
func (e *extreme) Encode(dst []byte) []byte {
	if !e.seen {
		return dst
	}
	return appendInt(dst, e.value)
}

func (*extreme) merge(encoded []byte, add func(int64)) error {
	if len(encoded) == 0 {
		return nil
	}
	d := decoder{rest: encoded}
	value := d.int()
	if err := d.finish(); err != nil {
		return err
	}
	add(value)
	return nil
}

// Reset implements State.
func (e *extreme) Reset() { *e = extreme{} }

// Result implements State.
func (e *extreme) Result(int64) Result { return Result{Value: e.value} }
