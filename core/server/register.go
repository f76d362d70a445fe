package server

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/labstack/echo/v4"
	"google.golang.org/grpc"
)

// Access is who may call a route or a method.
type Access string

// The access levels. Admin implies Read; the agents' token stands apart from both.
const (
	Public Access = "public"
	Agent  Access = "agent"
	Read   Access = "read"
	Admin  Access = "admin"
)

type route struct {
	access       Access
	method, path string
	handler      echo.HandlerFunc
}

type service struct {
	desc  *grpc.ServiceDesc
	impl  any
	polls []string
}

// RegisterAgentService serves a gRPC service to callers that hold the agents' token.
// A handler's panic or plain error is logged, and reaches the agent as INTERNAL.
func (s *Servers) RegisterAgentService(desc *grpc.ServiceDesc, impl any) {
	s.RegisterAgentServiceWithPolls(desc, impl)
}

// RegisterAgentServiceWithPolls is RegisterAgentService for a service with unary methods that the Go agent
// polls without its token. Such a call never reaches the handler: it gets an empty message, which reveals
// nothing and keeps the agent quiet. A wrong token is refused as on any other method.
func (s *Servers) RegisterAgentServiceWithPolls(desc *grpc.ServiceDesc, impl any, polls ...string) {
	// grpc-go would end the process for the first two mistakes.
	if slices.ContainsFunc(s.services, func(o service) bool { return o.desc.ServiceName == desc.ServiceName }) {
		s.mistake("gRPC service %s is registered twice", desc.ServiceName)
	}
	if impl != nil && desc.HandlerType != nil && !reflect.TypeOf(impl).Implements(reflect.TypeOf(desc.HandlerType).Elem()) {
		s.mistake("%T does not implement gRPC service %s", impl, desc.ServiceName)
	}
	for _, poll := range polls {
		if !slices.ContainsFunc(desc.Methods, func(m grpc.MethodDesc) bool { return m.MethodName == poll }) {
			s.mistake("gRPC service %s has no unary method %s", desc.ServiceName, poll)
		}
	}
	s.services = append(s.services, service{desc, impl, polls})
}

// RegisterAgentRoute serves an HTTP route to callers that hold the agents' token.
//
// On every route the path is below the context path, and the body is decompressed and limited in size.
// A handler picks its status with an *echo.HTTPError; a panic or any other error is logged and gives 500.
func (s *Servers) RegisterAgentRoute(method, path string, handler echo.HandlerFunc) {
	s.addRoute(route{Agent, method, path, handler})
}

// RegisterReadRoute serves an HTTP route to callers that may query. See IsAdmin for one that also changes things.
func (s *Servers) RegisterReadRoute(method, path string, handler echo.HandlerFunc) {
	s.addRoute(route{Read, method, path, handler})
}

// RegisterAdminRoute serves an HTTP route to administrators.
func (s *Servers) RegisterAdminRoute(method, path string, handler echo.HandlerFunc) {
	s.addRoute(route{Admin, method, path, handler})
}

// RegisterPublicRoute serves an HTTP route to anyone, on every HTTP port.
func (s *Servers) RegisterPublicRoute(method, path string, handler echo.HandlerFunc) {
	s.addRoute(route{Public, method, path, handler})
}

func (s *Servers) addRoute(r route) {
	if slices.ContainsFunc(s.routes, func(o route) bool { return o.method == r.method && o.path == r.path }) {
		s.mistake("route %s %s is registered twice", r.method, r.path)
	}
	s.routes = append(s.routes, r)
}

func (s *Servers) mistake(format string, args ...any) {
	s.mistakes = append(s.mistakes, fmt.Errorf(format, args...))
}

// Routes returns the access level of every registered HTTP route, by names such as "POST /graphql".
func (s *Servers) Routes() map[string]Access {
	routes := map[string]Access{}
	for _, r := range s.routes {
		routes[r.method+" "+r.path] = r.access
	}
	return routes
}
