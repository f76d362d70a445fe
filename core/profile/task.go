package profile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/windhover-apm/windhover/core/record/body"
	"github.com/windhover-apm/windhover/oal/entity"
	"github.com/windhover-apm/windhover/storage"
)

// Agents check the first three limits again, and ignore a task that is outside them.
const (
	maxMinutes    = 15
	minDumpPeriod = 10
	maxSamplings  = 9
	// maxLead catches a start in the wrong unit, which would also never expire.
	maxLead = 365 * 24 * 60 * minute

	minute int64 = 60_000
)

// Task asks the instances of a service to dump the stacks of slow calls to an endpoint.
type Task struct {
	Service  string `json:"service"`
	Endpoint string `json:"endpoint"`
	// Created rises from task to task of a service, since agents ask for those after the last that they have.
	Created int64 `json:"created"`
	Start   int64 `json:"start"`
	Minutes int32 `json:"minutes"`
	// Threshold is how many milliseconds a call runs before its first dump, and DumpPeriod how many lie between dumps.
	Threshold  int32 `json:"threshold"`
	DumpPeriod int32 `json:"dumpPeriod"`
	// MaxSamplings is the most calls that one instance profiles.
	MaxSamplings int32 `json:"maxSamplings"`
}

// ServiceID is the ID of the task's service.
func (t Task) ServiceID() string { return entity.Service{Name: t.Service}.ID() }

// ID is what agents and clients know the task by.
func (t Task) ID() string { return strconv.FormatInt(t.Created, 10) + "_" + t.ServiceID() }

func (t Task) end() int64 { return t.Start + int64(t.Minutes)*minute }

// RefusedError says why a task cannot be created.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }

func refuse(format string, args ...any) error { return &RefusedError{fmt.Sprintf(format, args...)} }

func (t Task) validate() error {
	switch {
	case t.Endpoint == "":
		return refuse("endpointName is empty")
	case t.Minutes < 1 || t.Minutes > maxMinutes:
		return refuse("duration is %d, but must be from 1 to %d minutes", t.Minutes, maxMinutes)
	case t.Threshold < 0:
		return refuse("minDurationThreshold is %d, but must not be negative", t.Threshold)
	case t.DumpPeriod < minDumpPeriod:
		return refuse("dumpPeriod is %d, but must be at least %d milliseconds", t.DumpPeriod, minDumpPeriod)
	case t.MaxSamplings < 1 || t.MaxSamplings > maxSamplings:
		return refuse("maxSamplingCount is %d, but must be from 1 to %d", t.MaxSamplings, maxSamplings)
	case t.Start > t.Created+maxLead:
		return refuse("startTime is %d, which as Unix milliseconds is more than a year ahead", t.Start)
	case t.Start < t.Created-notice:
		return refuse("startTime is %d, which as Unix milliseconds is over %d minutes ago: no agent would be given the task", t.Start, notice/minute)
	}
	return nil
}

const serviceColumn = "service"

func newTaskModel() *storage.Model {
	return &storage.Model{Name: "profile_task", Kind: storage.Entities, Columns: []storage.Column{{Name: serviceColumn, Type: storage.Text}}}
}

// Create stores a task, which starts now unless it says otherwise, and returns it as stored.
// The error is a *RefusedError if the task is at fault.
func (s *Store) Create(ctx context.Context, t Task, now int64) (Task, error) {
	t.Endpoint, t.Created = strings.TrimSpace(t.Endpoint), now
	if t.Start <= 0 {
		t.Start = now
	}
	if err := t.validate(); err != nil {
		return Task{}, err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	others, err := s.Tasks(ctx, t.Service)
	if err != nil {
		return Task{}, err
	}
	for _, other := range others {
		if other.Start <= t.end() && t.Start <= other.end() {
			return Task{}, refuse("the service runs one task at a time, and this one overlaps that for %s, which ends at %s",
				other.Endpoint, time.UnixMilli(other.end()).UTC().Format(time.RFC3339))
		}
		t.Created = max(t.Created, other.Created+1)
	}
	row := &storage.Row{Time: t.end(), Values: []storage.Value{{Text: t.Service}}, Body: body.Encode(t)}
	err = s.backend.Update(ctx, s.taskModel, []storage.ID{{Key: t.ID()}}, func(int, *storage.Row) (*storage.Row, error) { return row, nil })
	if err != nil {
		return Task{}, fmt.Errorf("store a profiling task: %w", err)
	}
	s.schedule.Store(s.schedule.Load().with(t.Service, append(others, t)))
	return t, nil
}

// Tasks lists the tasks of a service, or of all if it is empty, with the latest start first.
func (s *Store) Tasks(ctx context.Context, service string) ([]Task, error) {
	var q storage.Query
	if service != "" {
		q.Where = append(q.Where, storage.TextIs(serviceColumn, service))
	}
	return s.scanTasks(ctx, q)
}

// Task looks a task up by its ID.
func (s *Store) Task(ctx context.Context, id string) (t Task, found bool, err error) {
	if id == "" {
		return t, false, nil
	}
	tasks, err := s.scanTasks(ctx, storage.Query{Key: id})
	if len(tasks) == 0 {
		return t, false, err
	}
	return tasks[0], true, nil
}

func (s *Store) scanTasks(ctx context.Context, q storage.Query) ([]Task, error) {
	var tasks []Task
	for row, err := range s.backend.Scan(ctx, s.taskModel, q) {
		var t Task
		if err == nil {
			t, err = body.Decode[Task](&row)
		}
		if err != nil {
			return nil, fmt.Errorf("read profiling tasks: %w", err)
		}
		tasks = append(tasks, t)
	}
	slices.SortFunc(tasks, func(a, b Task) int { return cmp.Or(cmp.Compare(b.Start, a.Start), cmp.Compare(a.Service, b.Service)) })
	return tasks, nil
}
