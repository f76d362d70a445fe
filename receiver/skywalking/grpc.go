package skywalking

import (
	"context"
	"errors"
	"io"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/server"
)

// service is a gRPC service that is being declared.
type service struct {
	desc  grpc.ServiceDesc
	polls []string
}

// method adds itself to a service.
type method func(*service)

// serve registers a service under its full name.
func (in intake) serve(name string, methods ...method) {
	s := service{desc: grpc.ServiceDesc{ServiceName: name}}
	for _, addTo := range methods {
		addTo(&s)
	}
	in.core.Servers.RegisterAgentServiceWithPolls(&s.desc, nil, s.polls...)
}

// serveWithTwin also registers the service without its package, as early 8.x agents name it.
func (in intake) serveWithTwin(name string, methods ...method) {
	in.serve(name, methods...)
	in.serve(name[strings.LastIndexByte(name, '.')+1:], methods...)
}

// stream is a method that takes a stream of messages. Each is journaled as it comes, since a stream may never end.
func (in intake) stream(name string, m message) method {
	return in.clientStream(name, func(stream grpc.ServerStream, d *delivery) error {
		return receiveAll(stream, func(payload []byte) error { return d.add(stream.Context(), m, payload) })
	})
}

// clientStream is a streaming method that replies once all that take has added is durable.
func (in intake) clientStream(name string, take func(grpc.ServerStream, *delivery) error) method {
	handler := func(_ any, stream grpc.ServerStream) error {
		d := delivery{intake: in, sender: server.GRPCSender(stream.Context())}
		err := take(stream, &d)
		if err == nil {
			err = d.receipt.Wait(stream.Context())
		}
		if err != nil {
			return grpcError(err)
		}
		return stream.SendMsg(noCommands())
	}
	return func(s *service) {
		s.desc.Streams = append(s.desc.Streams, grpc.StreamDesc{StreamName: name, ClientStreams: true, Handler: handler})
	}
}

// receiveAll hands over each message, which is valid only during the call, and returns nil once the agent has closed its side.
func receiveAll(stream grpc.ServerStream, take func(payload []byte) error) (err error) {
	var payload server.RawMessage
	for err == nil {
		if err = stream.RecvMsg(&payload); err == nil {
			err = take(payload)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// unary is a method that takes one message.
func (in intake) unary(name string, m message) method {
	return in.call(name, func(ctx context.Context, d *delivery, request []byte) error { return d.add(ctx, m, request) })
}

// collection is a method that takes a list of messages in field 1. A damaged list keeps those before the damage.
func (in intake) collection(name string, m message) method {
	return in.call(name, func(ctx context.Context, d *delivery, request []byte) error {
		for len(request) > 0 {
			number, element, rest, err := nextField(request)
			if err != nil {
				d.refuse(malformed(err))
			} else if number == 1 {
				if err := d.add(ctx, m, element); err != nil {
					return err
				}
			}
			request = rest
		}
		return nil
	})
}

// idlePoll is a method by which agents ask for commands, and which has none. They would log UNIMPLEMENTED for ever.
func (in intake) idlePoll(name string) method {
	addTo := in.call(name, func(context.Context, *delivery, []byte) error { return nil })
	return func(s *service) {
		addTo(s)
		s.polls = append(s.polls, name)
	}
}

// call is a unary method that replies once all that take has added is durable.
func (in intake) call(name string, take func(context.Context, *delivery, []byte) error) method {
	handler := func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
		var request server.RawMessage
		if err := decode(&request); err != nil {
			return nil, err
		}
		d := delivery{intake: in, sender: server.GRPCSender(ctx)}
		if err := take(ctx, &d, request); err != nil {
			return nil, grpcError(err)
		}
		return noCommands(), grpcError(d.receipt.Wait(ctx))
	}
	return func(s *service) {
		s.desc.Methods = append(s.desc.Methods, grpc.MethodDesc{MethodName: name, Handler: handler})
	}
}

// noCommands is an empty reply, of whatever type.
func noCommands() server.RawMessage { return nil }

// grpcError uses UNAVAILABLE only for a server that is going away, since it sends the Java agent to another one.
func grpcError(err error) error {
	if errors.Is(err, journal.ErrClosed) {
		return status.Error(codes.Unavailable, "the server is stopping")
	}
	return err
}
