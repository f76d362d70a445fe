package oal

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/windhover-apm/windhover/oal/op"
	"github.com/windhover-apm/windhover/oal/source"
)

// operand is a field of a source. At most one of its value expressions has code; an enumeration's is the integer.
type operand struct {
	text    expr[source.Text]
	integer expr[int64]
	double  expr[float64]
	boolean expr[bool]
	list    expr[[]source.Tag]
	enum    *source.Enum
	// present has code if the operand may be null.
	present expr[bool]
}

// timeField is the source's time, under a name that no rule can write.
const timeField = ""

// fieldsOf lists the operands of a source by their names in rules.
func fieldsOf(s source.Source) map[string]operand {
	fields := map[string]operand{}
	addStruct(fields, reflect.TypeOf(s).Elem(), place{code: "s"})
	addDerived(fields, s)
	return fields
}

// place is where a field lies in its source, and what rules and Go call it.
type place struct {
	name, code string
	offset     uintptr
}

// address finds a field by its offset, as reflection would cost more than the rest of the rule.
func address(c *op.Call, offset uintptr) unsafe.Pointer {
	return unsafe.Add(reflect.ValueOf(c.Source).UnsafePointer(), offset)
}

func read[T any](at place) expr[T] {
	return expr[T]{at.code, func(c *op.Call) T { return *(*T)(address(c, at.offset)) }}
}

func readInteger[T uint8 | int32](at place) expr[int64] {
	return expr[int64]{call("int64", at.code), func(c *op.Call) int64 { return int64(*(*T)(address(c, at.offset))) }}
}

func addStruct(fields map[string]operand, t reflect.Type, outer place) {
	for f := range t.Fields() {
		at := place{outer.name, outer.code, outer.offset + f.Offset}
		if f.Anonymous {
			addStruct(fields, f.Type, at)
			continue
		}
		names := f.Tag.Get("oal")
		if names == "" {
			names = strings.ToLower(f.Name[:1]) + f.Name[1:]
		}
		at.code += "." + f.Name
		switch {
		case f.Name == "Time":
			fields[timeField] = operand{integer: read[int64](at)}
		case f.Name == "NoTransmissionLatency":
			latency := fields["transmissionLatency"]
			latency.present = not(read[bool](at))
			fields["transmissionLatency"] = latency
		case names != "-":
			for name := range strings.SplitSeq(names, ",") {
				at.name = outer.name + name
				addField(fields, f.Type, at)
			}
		}
	}
}

func addField(fields map[string]operand, t reflect.Type, at place) {
	var o operand
	switch t {
	case reflect.TypeFor[string]():
		o = textOperand(apply1("source.Some", source.Some, read[string](at)))
	case reflect.TypeFor[source.Text]():
		o = textOperand(read[source.Text](at))
	case reflect.TypeFor[bool]():
		o.boolean = read[bool](at)
	case reflect.TypeFor[int32]():
		o.integer = readInteger[int32](at)
	case reflect.TypeFor[int64]():
		o.integer = read[int64](at)
	case reflect.TypeFor[float64]():
		o.double = read[float64](at)
	case reflect.TypeFor[source.SideCar]():
		o.present = apply1("op.HasSideCar", op.HasSideCar, read[source.SideCar](at))
		addStruct(fields, t, place{at.name + ".", at.code, at.offset})
	default:
		o.integer, o.enum = readInteger[uint8](at), source.EnumOf(t)
		if o.enum.Constants[0] == "" {
			o.present = not(equal(o.integer, constant[int64](0)))
		}
	}
	fields[at.name] = o
}

func textOperand(text expr[source.Text]) operand {
	return operand{text: text, present: expr[bool]{text.code + ".Valid", func(c *op.Call) bool { return text.eval(c).Valid }}}
}

// tagged is a source that has its span's tags.
type tagged interface {
	TagList() []source.Tag
	Tag(key string) source.Text
}

func tagOperand(key string) operand {
	return textOperand(expr[source.Text]{call("s.Tag", constant(key).code), func(c *op.Call) source.Text { return c.Source.(tagged).Tag(key) }})
}

// addDerived adds the fields that are computed only when a rule reads them.
func addDerived(fields map[string]operand, s source.Source) {
	derive := func(name, function string, f func(*op.Call) source.Text) {
		fields[name] = textOperand(apply0(function, f))
	}
	if _, ok := fields["serviceName"]; ok {
		derive("serviceId", "op.ServiceID", op.ServiceID)
	}
	switch kind := s.Kind(); {
	case kind == source.KindEndpointRelation:
		derive("childServiceId", "op.DestServiceID", op.DestServiceID)
	case kind == source.KindServiceInstanceRelation:
		derive("sourceServiceInstanceId", "op.InstanceID", op.InstanceID)
		derive("destServiceInstanceId", "op.DestInstanceID", op.DestInstanceID)
	case kind >= source.KindJVMCPU && kind <= source.KindCLRThread:
		derive("id", "op.InstanceID", op.InstanceID)
	}
	type relation interface{ CalledEndpoint() source.Text }
	type traffic interface{ Count() int32 }
	switch s.(type) {
	case relation:
		derive("sourceServiceId", "op.ServiceID", op.ServiceID)
		derive("destServiceId", "op.DestServiceID", op.DestServiceID)
		fields["endpoint"] = textOperand(expr[source.Text]{"s.CalledEndpoint()", func(c *op.Call) source.Text { return c.Source.(relation).CalledEndpoint() }})
	case traffic:
		fields["count"] = operand{integer: expr[int64]{"int64(s.Count())", func(c *op.Call) int64 { return int64(c.Source.(traffic).Count()) }}}
	case tagged:
		list := expr[[]source.Tag]{"s.TagList()", func(c *op.Call) []source.Tag { return c.Source.(tagged).TagList() }}
		fields["tags"] = operand{list: list, present: apply1("op.HasList", op.HasList, list)}
	}
}
