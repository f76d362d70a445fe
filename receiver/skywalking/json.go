package skywalking

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

const (
	byteOrderMark = "\uFEFF"
	// maxJSONObjects bounds the memory of reading one message, where "{}" can cost hundreds of bytes.
	maxJSONObjects = 500_000

	// The span layer GenAI is newer than the Go bindings.
	spanLayerEnum = "skywalking.v3.SpanLayer"
	genAIName     = "GenAI"
	genAINumber   = 7
)

// readJSON converts a message to binary protobuf. Fields and enum names that are unknown are left out.
func (m message) readJSON(text []byte) ([]byte, error) {
	text = bytes.TrimPrefix(text, []byte(byteOrderMark))
	if bytes.Count(text, []byte("{")) > maxJSONObjects {
		return nil, fmt.Errorf("a JSON message may hold %d objects at most", maxJSONObjects)
	}
	decoded := m.prototype.ProtoReflect().New()
	// Nearly all JSON is strict, and the second attempt costs three times as much.
	err := protojson.Unmarshal(text, decoded.Interface())
	if err != nil && utf8.Valid(text) && json.Valid(text) {
		err = unmarshalLenient(text, decoded)
	}
	if err != nil {
		return nil, err
	}
	return proto.Marshal(decoded.Interface())
}

// unmarshalLenient accepts what SkyWalking's JSON parser does and protojson does not:
// a number or a boolean for a string, a quoted boolean, a repeated key, and half a surrogate pair.
func unmarshalLenient(text []byte, into protoreflect.Message) error {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	coerceFields(value, into.Descriptor())
	strict, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(strict, into.Interface())
}

func coerceFields(value any, kind protoreflect.MessageDescriptor) {
	object, _ := value.(map[string]any)
	for key, member := range object {
		if field := cmp.Or(kind.Fields().ByJSONName(key), kind.Fields().ByTextName(key)); field != nil {
			object[key] = coerce(member, field)
		}
	}
}

func coerce(value any, field protoreflect.FieldDescriptor) any {
	switch v := value.(type) {
	case []any:
		for i := range v {
			v[i] = coerce(v[i], field)
		}
	case map[string]any:
		if field.IsMap() {
			for key := range v {
				v[key] = coerce(v[key], field.MapValue())
			}
		} else if field.Message() != nil {
			coerceFields(v, field.Message())
		}
	case json.Number, bool:
		if field.Kind() == protoreflect.StringKind {
			return fmt.Sprint(v)
		}
	case string:
		if truth, err := strconv.ParseBool(v); err == nil && field.Kind() == protoreflect.BoolKind {
			return truth
		}
		if v == genAIName && field.Enum() != nil && field.Enum().FullName() == spanLayerEnum {
			return genAINumber
		}
	}
	return value
}
