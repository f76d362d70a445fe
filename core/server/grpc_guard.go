package server

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
)

// failureMessage is all that a caller learns of a fault on our side.
const failureMessage = "internal error; the server's log has the cause"

// guardService returns the service's description with every handler behind guardCall. Interceptors would
// not do, since a unary one runs only after the message of an unknown caller has been read and decoded.
func (s *Servers) guardService(svc service) *grpc.ServiceDesc {
	desc := *svc.desc
	if desc.HandlerType == nil {
		desc.HandlerType = (*any)(nil)
	}
	desc.Methods = slices.Clone(desc.Methods)
	for i, m := range svc.desc.Methods {
		isPoll := slices.Contains(svc.polls, m.MethodName)
		desc.Methods[i].Handler = func(impl any, ctx context.Context, decode func(any) error, next grpc.UnaryServerInterceptor) (reply any, err error) {
			if isPoll && s.refuseToken(grpcToken(ctx)) == ReasonMissingToken {
				return RawMessage{}, nil
			}
			err = s.guardCall(ctx, func() (err error) {
				reply, err = m.Handler(impl, ctx, decode, next)
				return err
			})
			return reply, err
		}
	}
	desc.Streams = slices.Clone(desc.Streams)
	for i, m := range svc.desc.Streams {
		desc.Streams[i].Handler = func(impl any, stream grpc.ServerStream) error {
			return s.guardCall(stream.Context(), func() error { return m.Handler(impl, stream) })
		}
	}
	return &desc
}

// guardCall runs once for a call, however many messages it has.
func (s *Servers) guardCall(ctx context.Context, handle func() error) error {
	if reason := s.refuseToken(grpcToken(ctx)); reason != "" {
		s.opts.Refused(reason, GRPCSender(ctx))
		return status.Error(codes.PermissionDenied, "the agent's authentication token is missing or wrong")
	}
	err := recovered(handle)
	switch code := status.Code(err); {
	case code == codes.ResourceExhausted && strings.Contains(err.Error(), "larger than max"):
		s.opts.Refused(ReasonTooLarge, GRPCSender(ctx))
		return err
	case code != codes.Unknown:
		return err
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return status.FromContextError(err).Err()
	default:
		// After UNKNOWN the Java agent would report nothing for 30 seconds.
		method, _ := grpc.Method(ctx)
		s.logFailure(method, GRPCSender(ctx), err)
		return status.Error(codes.Internal, failureMessage)
	}
}

func grpcToken(ctx context.Context) string {
	if values := metadata.ValueFromIncomingContext(ctx, "authentication"); len(values) > 0 {
		return values[0]
	}
	return ""
}

// recovered turns a panic of handle into its error.
func recovered(handle func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return handle()
}
