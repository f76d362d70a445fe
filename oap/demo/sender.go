package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	event "skywalking.apache.org/repo/goapi/collect/event/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
	logging "skywalking.apache.org/repo/goapi/collect/logging/v3"
	management "skywalking.apache.org/repo/goapi/collect/management/v3"

	"github.com/windhover-apm/windhover/oap/demo/shop"
)

// A sender makes the calls that agents make.
type sender struct {
	conn      grpc.ClientConnInterface
	log       *slog.Logger
	turnedOff map[string]bool // the kinds of data that the server does not take
}

func newSender(conn grpc.ClientConnInterface, log *slog.Logger) sender {
	return sender{conn, log, map[string]bool{}}
}

// announce reports the instances' properties, once the server listens.
func (s sender) announce(ctx context.Context, instances []shop.Instance) error {
	var all []*management.InstanceProperties
	for _, i := range instances {
		all = append(all, &management.InstanceProperties{
			Service:         i.Service,
			ServiceInstance: i.Name,
			Properties: []*common.KeyStringValuePair{
				{Key: "language", Value: i.Language},
				{Key: "hostname", Value: i.Host},
				{Key: "OS Name", Value: "Linux"},
			},
		})
	}
	return s.check("properties", each(ctx, management.NewManagementServiceClient(s.conn).ReportInstanceProperties, all, grpc.WaitForReady(true)))
}

func (s sender) keepAlive(ctx context.Context, instances []shop.Instance) error {
	var all []*management.InstancePingPkg
	for _, i := range instances {
		all = append(all, &management.InstancePingPkg{Service: i.Service, ServiceInstance: i.Name})
	}
	return s.check("heartbeats", each(ctx, management.NewManagementServiceClient(s.conn).KeepAlive, all))
}

// report returns when the server has answered for every part of r.
func (s sender) report(ctx context.Context, r shop.Report) error {
	browser := agent.NewBrowserPerfServiceClient(s.conn)
	return cmp.Or(
		s.check("segments", stream(ctx, agent.NewTraceSegmentReportServiceClient(s.conn).Collect, r.Segments)),
		s.check("logs", stream(ctx, logging.NewLogReportServiceClient(s.conn).Collect, r.Logs)),
		s.check("JVM metrics", each(ctx, agent.NewJVMMetricReportServiceClient(s.conn).Collect, r.JVM)),
		s.check("meters", stream(ctx, agent.NewMeterReportServiceClient(s.conn).CollectBatch, r.Meters)),
		s.check("events", stream(ctx, event.NewEventServiceClient(s.conn).Collect, r.Events)),
		s.check("page views", each(ctx, browser.CollectPerfData, r.PageViews)),
		s.check("browser errors", stream(ctx, browser.CollectErrorLogs, r.BrowserErrors)),
	)
}

// check judges the outcome of sending a kind of data. A receiver that is turned off is logged once.
func (s sender) check(kind string, err error) error {
	if status.Code(err) == codes.Unimplemented {
		if !s.turnedOff[kind] {
			s.log.Warn("the demo goes without data whose receiver is turned off", "data", kind)
		}
		s.turnedOff[kind] = true
	} else if err != nil {
		return fmt.Errorf("report %s: %w", kind, err)
	}
	return nil
}

// each makes one call for each message.
func each[M any](
	ctx context.Context, call func(context.Context, M, ...grpc.CallOption) (*common.Commands, error), messages []M, options ...grpc.CallOption,
) error {
	for _, m := range messages {
		if _, err := call(ctx, m, options...); err != nil {
			return err
		}
	}
	return nil
}

type clientStream[M any] interface {
	Send(M) error
	CloseAndRecv() (*common.Commands, error)
}

// stream sends the messages on one stream, which keeps their order.
func stream[M any, S clientStream[M]](ctx context.Context, open func(context.Context, ...grpc.CallOption) (S, error), messages []M) error {
	if len(messages) == 0 {
		return nil
	}
	s, err := open(ctx)
	if err != nil {
		return err
	}
	for _, m := range messages {
		if err = s.Send(m); err != nil {
			break
		}
	}
	// io.EOF means that the server ended the stream; its status says why.
	if err == nil || errors.Is(err, io.EOF) {
		_, err = s.CloseAndRecv()
	}
	return err
}
