package skywalking

import (
	"context"
	"errors"
	"strconv"
	"time"

	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	profiling "skywalking.apache.org/repo/goapi/collect/language/profile/v3"

	"github.com/windhover-apm/windhover/core"
	"github.com/windhover-apm/windhover/core/journal"
	"github.com/windhover-apm/windhover/core/module"
	"github.com/windhover-apm/windhover/core/profile"
	"github.com/windhover-apm/windhover/receiver/analysis"
)

const (
	profileService = "skywalking.v3.ProfileTask"
	profilePoll    = "getProfileTaskCommands"
	// maxSnapshotSize is about 40,000 frames. Agents send at most 500 by default.
	maxSnapshotSize = 4 << 20
)

// Profile is the provider of the module receiver-profile, which hands out trace profiling tasks and takes their stacks.
type Profile struct {
	module.Base
	intake

	// notified is journaled by the server itself. It has the fields of a finish report, so it borrows that message.
	notified message
}

// NewProfile returns the provider.
func NewProfile(c *core.Core) (*Profile, error) { return &Profile{intake: intake{c}}, nil }

// Prepare implements module.Provider.
func (p *Profile) Prepare() error {
	p.notified = p.taskLog(journal.ProfileNotified, profile.Notified)
	p.core.Streams.Handle(journal.GoProfile, p.addGoProfile)
	p.serveWithTwin(profileService,
		commandPoll(p.intake, profilePoll, p.dueTasks),
		p.stream("collectSnapshot", handleChecked(p.intake, journal.ProfileSnapshot, maxSnapshotSize, checkSnapshot, p.addSnapshot)),
		p.unary("reportTaskFinish", p.taskLog(journal.ProfileFinished, profile.Finished)),
		p.goProfileStream("goProfileReport"))
	return nil
}

const pollPatience = 2 * time.Second

func (p *Profile) dueTasks(ctx context.Context, d *delivery, poll *profiling.ProfileTaskCommandQuery) ([]*common.Command, error) {
	// While storage is away the agent hears of no new task, and of no error. It asks again.
	patient, cancel := context.WithTimeout(ctx, pollPatience)
	defer cancel()
	tasks, err := p.core.Profiles.Due(patient, p.core.Names.Service(poll.GetService()), poll.GetLastCommandTime(), p.core.Clock.Now().UnixMilli())
	if err != nil {
		p.core.Log.Warn("cannot read the profiling tasks", "error", err)
	}
	var commands []*common.Command
	for _, task := range tasks {
		log, err := proto.Marshal(&profiling.ProfileTaskFinishReport{Service: task.Service, ServiceInstance: poll.GetServiceInstance(), TaskId: task.ID()})
		if err == nil {
			err = d.add(ctx, p.notified, log)
		}
		if err != nil {
			return nil, err
		}
		commands = append(commands, taskCommand(task))
	}
	return commands, nil
}

func taskCommand(t profile.Task) *common.Command {
	number := func(key string, n int64) *common.KeyStringValuePair { return commandArg(key, strconv.FormatInt(n, 10)) }
	return newCommand("ProfileTaskQuery", commandArg("TaskId", t.ID()), commandArg("EndpointName", t.Endpoint),
		number("Duration", int64(t.Minutes)), number("MinDurationThreshold", int64(t.Threshold)), number("DumpPeriod", int64(t.DumpPeriod)),
		number("MaxSamplingCount", int64(t.MaxSamplings)), number("StartTime", t.Start), number("CreateTime", t.Created))
}

// taskLog does not ask whether the task exists, since logs are read only by way of their task.
func (p *Profile) taskLog(format journal.Format, operation profile.Operation) message {
	return handleDecoded(p.intake, format, maxPollSize, func(report *profiling.ProfileTaskFinishReport, entry *journal.Entry) {
		p.core.Profiles.AddLog(report.GetTaskId(), profile.Log{
			Instance: p.core.Names.Instance(report.GetServiceInstance()), Operation: operation, Time: entry.Received,
		})
	})
}

func checkSnapshot(snapshot *profiling.ThreadSnapshot, _ int64) *analysis.Fault {
	if snapshot.GetTaskId() == "" || snapshot.GetTraceSegmentId() == "" {
		return malformed(errors.New("a thread snapshot needs a taskId and a traceSegmentId"))
	}
	return nil
}

func (p *Profile) addSnapshot(snapshot *profiling.ThreadSnapshot, entry *journal.Entry) {
	p.core.Profiles.AddStack(profile.Stack{
		TaskID: snapshot.GetTaskId(), SegmentID: snapshot.GetTraceSegmentId(), Frames: snapshot.GetStack().GetCodeSignatures(),
		Taken: snapshot.GetTime(), Sequence: snapshot.GetSequence(),
	}, entry.Received)
}
