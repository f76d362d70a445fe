package profile

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/windhover-apm/windhover/storage"
)

// Operation is a step of a task on one instance. The numbers are stored.
type Operation int64

// The operations.
const (
	Notified Operation = iota + 1
	Finished
)

// String is the operation's name in the query API.
func (o Operation) String() string {
	if o == Notified {
		return "NOTIFIED"
	}
	return "EXECUTION_FINISHED"
}

// Log says when an instance took a step.
type Log struct {
	Instance  string
	Operation Operation
	Time      int64
}

func newLogModel() *storage.Model {
	return &storage.Model{Name: "profile_task_log", Kind: storage.Records, Columns: []storage.Column{
		{Name: "instance", Type: storage.Text}, {Name: "operation", Type: storage.Int},
	}}
}

// AddLog stores a log of the task with the given ID.
func (s *Store) AddLog(taskID string, l Log) {
	s.logs.Add(l.Time, taskID, nil, storage.Value{Text: l.Instance}, storage.Value{Int: int64(l.Operation)})
}

// Logs returns the logs of a task, newest first.
func (s *Store) Logs(ctx context.Context, t Task) ([]Log, error) {
	var logs []Log
	for row, err := range s.backend.Scan(ctx, s.logModel, storage.Query{Key: t.ID()}) {
		if err != nil {
			return nil, fmt.Errorf("read the logs of profiling task %s: %w", t.ID(), err)
		}
		logs = append(logs, Log{Instance: row.Values[0].Text, Operation: Operation(row.Values[1].Int), Time: row.Time})
	}
	slices.SortFunc(logs, func(a, b Log) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(b.Operation, a.Operation), cmp.Compare(a.Instance, b.Instance))
	})
	return logs, nil
}
