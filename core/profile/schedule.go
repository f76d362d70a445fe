package profile

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/windhover-apm/windhover/storage"
)

const (
	// notice is how long before and after its start a task is handed out.
	notice = 5 * minute
	// scheduleAge is how many milliseconds a task of another node may go unseen.
	scheduleAge = 10_000
)

// schedule is what polls are answered from. It does not change once it is published.
type schedule struct {
	loaded int64
	// tasks has those of each service in the order of their creation.
	tasks map[string][]Task
}

func byCreation(a, b Task) int { return cmp.Compare(a.Created, b.Created) }

func (s *schedule) with(service string, tasks []Task) *schedule {
	next := &schedule{loaded: s.loaded, tasks: map[string][]Task{}}
	maps.Copy(next.tasks, s.tasks)
	next.tasks[service] = slices.SortedFunc(slices.Values(tasks), byCreation)
	return next
}

// isFresh allows for a clock that was set back.
func (s *schedule) isFresh(now int64) bool { return max(now-s.loaded, s.loaded-now) < scheduleAge }

// Due returns the tasks to give to an instance that has those created up to a time, oldest first.
func (s *Store) Due(ctx context.Context, service string, createdAfter, now int64) ([]Task, error) {
	if err := s.refresh(ctx, now); err != nil {
		return nil, err
	}
	var tasks []Task
	due := 0
	for _, t := range s.schedule.Load().tasks[service] {
		if t.Created <= createdAfter || t.Start < now-notice {
			continue
		}
		// An older task with a later start goes along early, or the agent would never ask for it again.
		if tasks = append(tasks, t); t.Start <= now+notice {
			due = len(tasks)
		}
	}
	return tasks[:due], nil
}

// refresh has one poll in an interval read storage, even while that fails. The others use the schedule that there is.
func (s *Store) refresh(ctx context.Context, now int64) error {
	if s.schedule.Load().isFresh(now) || !s.mu.TryLock() {
		return nil
	}
	defer s.mu.Unlock()
	next := &schedule{loaded: now, tasks: s.schedule.Load().tasks}
	tasks, err := s.scanTasks(ctx, storage.Query{From: now - notice})
	if err == nil {
		next.tasks = map[string][]Task{}
		slices.SortFunc(tasks, byCreation)
		for _, t := range tasks {
			next.tasks[t.Service] = append(next.tasks[t.Service], t)
		}
	}
	s.schedule.Store(next)
	return err
}
