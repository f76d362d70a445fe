package skywalking

import (
	"fmt"
	"slices"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"

	"github.com/windhover-apm/windhover/core/journal"
)

// The messages that are newer than the Go bindings.
const (
	webVitalsMessage   = "BrowserWebVitalsPerfData"
	resourceMessage    = "BrowserResourcePerfData"
	interactionMessage = "BrowserWebInteractionsPerfData"
)

// describeBrowserMessages defines them. Each has the first four fields of BrowserPerfData, and its own from number 5 on.
func describeBrowserMessages() (protoreflect.MessageDescriptors, error) {
	const text, integer, fraction = descriptorpb.FieldDescriptorProto_TYPE_STRING, descriptorpb.FieldDescriptorProto_TYPE_INT32, descriptorpb.FieldDescriptorProto_TYPE_DOUBLE
	field := func(number int32, name string, kind descriptorpb.FieldDescriptorProto_Type) *descriptorpb.FieldDescriptorProto {
		return &descriptorpb.FieldDescriptorProto{Number: &number, Name: &name, Type: &kind}
	}
	common := protodesc.ToDescriptorProto((&agent.BrowserPerfData{}).ProtoReflect().Descriptor()).GetField()[:4]
	describe := func(name string, own ...*descriptorpb.FieldDescriptorProto) *descriptorpb.DescriptorProto {
		return &descriptorpb.DescriptorProto{Name: &name, Field: slices.Concat(common, own)}
	}
	file, err := protodesc.NewFile(&descriptorpb.FileDescriptorProto{
		Name: new("browser.proto"), Package: new("skywalking.v3"), Syntax: new("proto3"),
		MessageType: []*descriptorpb.DescriptorProto{
			describe(webVitalsMessage, field(5, "fmpTime", integer), field(6, "cls", fraction), field(7, "lcpTime", integer)),
			describe(resourceMessage, field(5, "name", text), field(6, "duration", integer), field(7, "size", integer),
				field(8, "resourceType", text), field(9, "protocol", text)),
			describe(interactionMessage, field(5, "inpTime", integer)),
		},
	}, nil)
	if err != nil {
		return nil, fmt.Errorf("describe the browser's messages: %w", err)
	}
	return file.Messages(), nil
}

// describedMessage is one of those messages.
type describedMessage struct{ *dynamicpb.Message }

func (m describedMessage) get(field string) protoreflect.Value {
	return m.Get(m.Descriptor().Fields().ByTextName(field))
}

func (m describedMessage) int32(field string) int32 { return int32(m.get(field).Int()) }

// handleDescribed is handleDecoded for such a message, whose common fields are read and checked as a BrowserPerfData's.
func (b *Browser) handleDescribed(format journal.Format, kind protoreflect.MessageDescriptor, handle func(webPage, describedMessage)) message {
	m := handleDecoded(b.intake, format, maxBrowserPerfSize, func(common *agent.BrowserPerfData, entry *journal.Entry) {
		whole := dynamicpb.NewMessage(kind)
		if err := proto.Unmarshal(entry.Payload, whole); err != nil {
			b.loseSample("malformed", b.core.Names.Service(common.GetService()), entry, err)
			return
		}
		handle(b.see(common, entry), describedMessage{whole})
	})
	m.prototype = dynamicpb.NewMessage(kind)
	return m
}
