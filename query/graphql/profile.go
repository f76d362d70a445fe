package graphql

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/core/server"
	"github.com/windhover-apm/windhover/oal/entity"
)

type profileTaskRequest struct {
	ServiceID                                                    id
	EndpointName                                                 string
	StartTime                                                    *long
	Duration, MinDurationThreshold, DumpPeriod, MaxSamplingCount int32
}

type profileTaskResult struct{ ErrorReason, ID *string }

func (r *resolver) CreateProfileTask(ctx context.Context, args struct{ CreationRequest *profileTaskRequest }) (profileTaskResult, error) {
	refused := func(reason string) (profileTaskResult, error) { return profileTaskResult{ErrorReason: &reason}, nil }
	request := orZero(args.CreationRequest)
	service, named := request.ServiceID.service()
	switch {
	case !server.IsAdmin(ctx):
		return refused("creating a profiling task needs the admin credential")
	case !named || service.Virtual:
		return refused("serviceId is not the ID of a service that has agents")
	}
	task, err := r.core.Profiles.Create(ctx, profile.Task{
		Service: r.core.Names.Service(service.Name), Endpoint: request.EndpointName, Start: int64(orZero(request.StartTime)),
		Minutes: request.Duration, Threshold: request.MinDurationThreshold, DumpPeriod: request.DumpPeriod, MaxSamplings: request.MaxSamplingCount,
	}, r.core.Clock.Now().UnixMilli())
	if refusal, ok := errors.AsType[*profile.RefusedError](err); ok {
		return refused(refusal.Reason)
	}
	return profileTaskResult{ID: new(task.ID())}, err
}

type profileTask struct {
	ID, ServiceName, EndpointName                                string
	ServiceID                                                    id
	StartTime                                                    long
	Duration, MinDurationThreshold, DumpPeriod, MaxSamplingCount int32
	Logs                                                         []profileTaskLog
}

type profileTaskLog struct {
	ID, InstanceName string
	InstanceID       id
	OperationType    profile.Operation
	OperationTime    long
}

type profileTaskListArgs struct {
	ServiceID    *id
	EndpointName *string
}

func (r *resolver) GetProfileTaskList(ctx context.Context, args profileTaskListArgs) ([]profileTask, error) {
	service, named := orZero(args.ServiceID).service()
	if orZero(args.ServiceID) != "" && (!named || service.Virtual) {
		return nil, nil
	}
	tasks, err := r.core.Profiles.Tasks(ctx, r.core.Names.Service(service.Name))
	if err != nil {
		return nil, err
	}
	var list []profileTask
	for _, t := range tasks {
		if endpoint := strings.TrimSpace(orZero(args.EndpointName)); endpoint != "" && endpoint != t.Endpoint {
			continue
		}
		logs, err := r.profileTaskLogs(ctx, t)
		if err != nil {
			return nil, err
		}
		list = append(list, profileTask{
			ID: t.ID(), ServiceID: id(t.ServiceID()), ServiceName: t.Service, EndpointName: t.Endpoint, StartTime: long(t.Start),
			Duration: t.Minutes, MinDurationThreshold: t.Threshold, DumpPeriod: t.DumpPeriod, MaxSamplingCount: t.MaxSamplings, Logs: logs,
		})
	}
	return list, nil
}

func (r *resolver) GetProfileTaskLogs(ctx context.Context, args struct{ TaskID *string }) ([]profileTaskLog, error) {
	task, found, err := r.core.Profiles.Task(ctx, orZero(args.TaskID))
	if !found {
		return nil, err
	}
	return r.profileTaskLogs(ctx, task)
}

func (r *resolver) profileTaskLogs(ctx context.Context, t profile.Task) ([]profileTaskLog, error) {
	logs, err := r.core.Profiles.Logs(ctx, t)
	return each(logs, func(l profile.Log) profileTaskLog {
		return profileTaskLog{
			ID: t.ID() + "_" + l.Instance + "_" + l.Operation.String() + "_" + strconv.FormatInt(l.Time, 10), InstanceName: l.Instance,
			InstanceID: id(entity.Service{Name: t.Service}.ChildID(l.Instance)), OperationType: l.Operation, OperationTime: long(l.Time),
		}
	}), err
}
