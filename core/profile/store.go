// Package profile keeps trace profiling: the tasks that agents are given, the stacks that they
// send back, and the trees that those add up to.
package profile

import (
	"sync"
	"sync/atomic"

	"github.com/windhover-apm/windhover/core/stream"
	"github.com/windhover-apm/windhover/storage"
)

// Store holds tasks, their logs and their samples. Its Add methods belong to the analysis goroutine;
// the others are safe for concurrent use. Times are in Unix milliseconds.
type Store struct {
	backend                         storage.Backend
	taskModel, logModel, stackModel *storage.Model
	logs, stacks                    *stream.Records

	// mu orders the creation of tasks and the loading of the schedule. Polls never wait for it.
	mu       sync.Mutex
	schedule atomic.Pointer[schedule]
}

// New registers the models and streams.
func New(registry *stream.Registry, backend storage.Backend) *Store {
	s := &Store{backend: backend, taskModel: newTaskModel(), logModel: newLogModel(), stackModel: newStackModel()}
	registry.AddTable(&stream.Table{Model: s.taskModel, Retention: stream.KeepAsRecords})
	s.logs, s.stacks = registry.AddRecords(s.logModel), registry.AddRecords(s.stackModel)
	s.schedule.Store(&schedule{})
	return s
}
