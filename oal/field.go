package oal

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/oal/source"
)

// operand is something that a rule can read.
type operand struct {
	// value is an expr of bool, int64, float64, string or []source.Tag, or nil for a group of fields.
	value any
	// present tells a value from null. It is nil if there is always one.
	present *expr[bool]
	// enum is set if the value stands for one of its constants.
	enum *source.Enum
	// narrow says that the value fits in 32 bits.
	narrow bool
}

func (o operand) nullUnless(present expr[bool]) operand {
	o.present = &present
	return o
}

func (o operand) isPresent() expr[bool] {
	if o.present == nil {
		return constant(true)
	}
	return *o.present
}

func (o operand) typeName() string {
	if o.enum != nil {
		return "a " + o.enum.Name
	}
	switch o.value.(type) {
	case expr[bool]:
		return "a bool"
	case expr[int64]:
		return "an integer"
	case expr[float64]:
		return "a double"
	case expr[string]:
		return "a string"
	case expr[[]source.Tag]:
		return "a list"
	default:
		return "a group of fields"
	}
}

// schema is a kind of source as rules see it.
type schema struct {
	source source.Source
	name   string
	scope  entity.Scope
	// fields are keyed by their path, such as sideCar.internalErrorCode.
	fields     map[string]operand
	timeOffset uintptr
	enums      map[reflect.Type]*source.Enum
}

func newSchemas() []*schema {
	var schemas []*schema
	enums := source.Enums()
	for _, s := range source.All() {
		described := &schema{source: s, name: source.Name(s), scope: s.Entity().Scope, fields: map[string]operand{}, enums: enums}
		described.addStruct(reflect.TypeOf(s).Elem(), "", "s", 0)
		described.addIDs()
		described.addComputed()
		schemas = append(schemas, described)
	}
	return schemas
}

func (s *schema) addStruct(t reflect.Type, prefix, code string, base uintptr) {
	for f := range t.Fields() {
		code, offset := code+"."+f.Name, base+f.Offset
		names, tagged := f.Tag.Lookup("oal")
		if !tagged {
			names = strings.ToLower(f.Name[:1]) + f.Name[1:]
		}
		switch {
		case names == "-":
		case f.Name == "Time":
			s.timeOffset = offset
		case f.Anonymous:
			s.addStruct(f.Type, prefix, strings.TrimSuffix(code, "."+f.Name), offset)
		case f.Type == reflect.TypeFor[source.SideCar]():
			s.addStruct(f.Type, names+".", code, offset)
			s.fields[names] = operand{}.nullUnless(expr[bool]{code + ".Present()", func(f *Frame) bool {
				return load[source.SideCar](f, offset).Present()
			}})
		default:
			for name := range strings.SplitSeq(names, ",") {
				s.fields[prefix+name] = s.stored(f.Type, code, offset)
			}
		}
	}
}

func (s *schema) stored(t reflect.Type, code string, offset uintptr) operand {
	if enum := s.enums[t]; enum != nil {
		value := integerField[uint8](code, offset)
		if enum.Constants[0] != "" {
			return operand{value: value, enum: enum}
		}
		return operand{value: value, enum: enum}.nullUnless(compare("oal.Greater", Greater, value, 0))
	}
	switch t {
	case reflect.TypeFor[bool]():
		return operand{value: field[bool](code, offset)}
	case reflect.TypeFor[int32]():
		return operand{value: integerField[int32](code, offset), narrow: true}
	case reflect.TypeFor[int64]():
		return operand{value: integerField[int64](code, offset)}
	case reflect.TypeFor[float64]():
		return operand{value: field[float64](code, offset)}
	case reflect.TypeFor[string]():
		return operand{value: field[string](code, offset)}
	case reflect.TypeFor[source.Text]():
		return nullableText(field[source.Text](code, offset))
	default:
		panic(fmt.Sprintf("rules cannot read %s of %s, a %s", code, s.name, t))
	}
}

func nullableText(text expr[source.Text]) operand {
	value := expr[string]{text.code + ".Value", func(f *Frame) string { return text.eval(f).Value }}
	return operand{value: value}.nullUnless(expr[bool]{text.code + ".Valid", func(f *Frame) bool { return text.eval(f).Valid }})
}

func (s *schema) addIDs() {
	self := expr[source.Source]{"s", (*Frame).Source}
	service := operand{value: apply("source.ServiceID", source.ServiceID, self)}
	destService := operand{value: apply("source.DestServiceID", source.DestServiceID, self)}
	instance := operand{value: apply("source.InstanceID", source.InstanceID, self)}
	switch s.scope {
	case entity.ScopeService:
	case entity.ScopeInstance:
		s.fields["serviceId"], s.fields["id"] = service, instance
	case entity.ScopeEndpoint:
		s.fields["serviceId"] = service
	case entity.ScopeInstanceRelation:
		s.fields["sourceServiceInstanceId"] = instance
		s.fields["destServiceInstanceId"] = operand{value: apply("source.DestInstanceID", source.DestInstanceID, self)}
		fallthrough
	case entity.ScopeServiceRelation:
		s.fields["sourceServiceId"], s.fields["destServiceId"] = service, destService
	case entity.ScopeEndpointRelation:
		s.fields["serviceId"], s.fields["childServiceId"] = service, destService
	}
}

// The methods that sources have from the structs that they embed.
type (
	tagged interface {
		TagList() []source.Tag
		Tag(key string) source.Text
	}
	relation interface{ CalledEndpoint() source.Text }
	message  interface{ HasTransmissionLatency() bool }
)

func method[S, T any](name string, call func(S) T) expr[T] {
	return expr[T]{"s." + name + "()", func(f *Frame) T { return call(f.source.(S)) }}
}

func (s *schema) addComputed() {
	switch s.source.(type) {
	case tagged:
		list := method("TagList", tagged.TagList)
		s.fields["tags"] = operand{value: list}.nullUnless(expr[bool]{list.code + " != nil", func(f *Frame) bool { return list.eval(f) != nil }})
	case relation:
		s.fields["endpoint"] = nullableText(method("CalledEndpoint", relation.CalledEndpoint))
	case message:
		const name = "transmissionLatency"
		s.fields[name] = s.fields[name].nullUnless(method("HasTransmissionLatency", message.HasTransmissionLatency))
	}
	if strings.HasPrefix(s.name, "Browser") {
		s.fields["layer"] = operand{value: constant(int64(entity.LayerBrowser)), enum: s.enums[reflect.TypeFor[entity.Layer]()]}
	}
	if strings.HasSuffix(s.name, "Traffic") {
		s.fields["count"] = operand{value: constant(int64(1))}
	}
}

// tag is tag["key"], for the sources that have tags.
func (s *schema) tag(key string) (operand, bool) {
	_, ok := s.source.(tagged)
	return nullableText(expr[source.Text]{fmt.Sprintf("s.Tag(%q)", key), func(f *Frame) source.Text {
		return f.source.(tagged).Tag(key)
	}}), ok
}
