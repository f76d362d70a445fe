package skywalking

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
)

const (
	byteOrderMark = "\uFEFF"
	// maxJSONObjects bounds the memory of reading one message, where "{}" can cost hundreds of bytes.
	maxJSONObjects = 500_000

	// The span layer GenAI is newer than the Go bindings.
	spanLayerEnum = "skywalking.v3.SpanLayer"
	genAIName     = "GenAI"
	genAINumber   = 7

	errorCategoryEnum = "skywalking.v3.ErrorCategory"
	eventTypeEnum     = "skywalking.v3.Type"
	// noEventType is a number that the check of an event refuses.
	noEventType = -1
)

// readJSON converts a message to binary protobuf. Unknown fields are left out.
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
	if err == nil && m.checkJSON != nil {
		err = m.checkJSON(text, decoded.Interface())
	}
	if err != nil {
		return nil, err
	}
	return proto.Marshal(decoded.Interface())
}

// unmarshalLenient accepts what SkyWalking's JSON parser does and protojson does not:
// a number or a boolean for a string, a quoted boolean, a repeated key, and half a surrogate pair.
// It also takes an enum's name in any letter case, and a fraction for an integer.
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
		if whole, ok := rounded(fmt.Sprint(v), field); ok {
			return whole
		}
	case string:
		if truth, err := strconv.ParseBool(v); err == nil && field.Kind() == protoreflect.BoolKind {
			return truth
		}
		if whole, ok := rounded(v, field); ok {
			return whole
		}
		if field.Enum() != nil {
			return enumNumber(v, field.Enum())
		}
	}
	return value
}

// rounded fits a fraction to an integer field, as browsers measure time in fractions of a millisecond.
func rounded(number string, field protoreflect.FieldDescriptor) (json.Number, bool) {
	if field.Kind() != protoreflect.Int32Kind && field.Kind() != protoreflect.Int64Kind {
		return "", false
	}
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || value == math.Round(value) || math.IsNaN(value) {
		return "", false
	}
	return json.Number(strconv.FormatInt(int64(math.Round(value)), 10)), true
}

// enumNumber reads a name in any letter case, or a quoted number. An unknown name is 0 unless that would be a wrong answer.
func enumNumber(name string, enum protoreflect.EnumDescriptor) protoreflect.EnumNumber {
	for i := range enum.Values().Len() {
		if value := enum.Values().Get(i); strings.EqualFold(name, string(value.Name())) {
			return value.Number()
		}
	}
	switch number, err := strconv.ParseInt(name, 10, 32); {
	case err == nil:
		return protoreflect.EnumNumber(number)
	case enum.FullName() == spanLayerEnum && strings.EqualFold(name, genAIName):
		return genAINumber
	case enum.FullName() == errorCategoryEnum:
		return agent.ErrorCategory_unknown.Number()
	case enum.FullName() == eventTypeEnum:
		return noEventType
	default:
		return 0
	}
}
