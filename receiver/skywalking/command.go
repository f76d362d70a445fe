package skywalking

import (
	"context"

	"github.com/google/uuid"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"

	"github.com/windhover-apm/windhover/core/server"
)

// maxPollSize is far above the two names that a poll holds.
const maxPollSize = 64 << 10

// commandPoll is a method by which agents ask for commands. It replies once all that answer has added is durable.
// A poll without the agents' token never gets as far as answer.
func commandPoll[R proto.Message](in intake, name string, answer func(context.Context, *delivery, R) ([]*common.Command, error)) method {
	var prototype R
	handler := func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var payload server.RawMessage
		if err := decode(&payload); err != nil {
			return nil, err
		}
		if len(payload) > maxPollSize {
			return nil, status.Errorf(codes.InvalidArgument, "the poll is over %d bytes", maxPollSize)
		}
		request, _ := prototype.ProtoReflect().New().Interface().(R)
		if err := proto.Unmarshal(payload, request); err != nil {
			return nil, status.Errorf(codes.InvalidArgument, "the poll is malformed: %v", err)
		}
		d := delivery{intake: in, sender: server.GRPCSender(ctx)}
		commands, err := answer(ctx, &d, request)
		if err == nil {
			err = d.receipt.Wait(ctx)
		}
		return &common.Commands{Commands: commands}, grpcError(err)
	}
	return func(s *service) {
		s.desc.Methods = append(s.desc.Methods, grpc.MethodDesc{MethodName: name, Handler: handler})
		s.polls = append(s.polls, name)
	}
}

const serialNumberArg = "SerialNumber"

// newCommand begins the arguments with a fresh serial number, since the Java agent skips one that it has seen.
func newCommand(name string, args ...*common.KeyStringValuePair) *common.Command {
	return &common.Command{Command: name, Args: append([]*common.KeyStringValuePair{commandArg(serialNumberArg, uuid.NewString())}, args...)}
}

func commandArg(key, value string) *common.KeyStringValuePair {
	return &common.KeyStringValuePair{Key: key, Value: value}
}
