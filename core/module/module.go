// Package module runs the parts of the server through their common life cycle.
package module

import "context"

// Provider is one part of the server. Each phase ends for all providers before the next begins.
type Provider interface {
	// Prepare registers streams, services and routes. It does no I/O but to read the configuration.
	Prepare() error
	// Start opens files and connections. The context lasts only as long as the call.
	Start(ctx context.Context) error
	// NotifyAfterCompleted opens ports and starts background work. The context lasts only as long as the call.
	NotifyAfterCompleted(ctx context.Context) error
	// Stop waits for the provider's goroutines. It is called even if an earlier phase failed or never ran.
	Stop(ctx context.Context) error
}

// Base does nothing in any phase. A provider embeds it and writes the phases that it needs.
type Base struct{}

// Prepare does nothing.
func (Base) Prepare() error { return nil }

// Start does nothing.
func (Base) Start(context.Context) error { return nil }

// NotifyAfterCompleted does nothing.
func (Base) NotifyAfterCompleted(context.Context) error { return nil }

// Stop does nothing.
func (Base) Stop(context.Context) error { return nil }
