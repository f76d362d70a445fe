package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"google.golang.org/grpc"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"
	agent "skywalking.apache.org/repo/goapi/collect/language/agent/v3"
	management "skywalking.apache.org/repo/goapi/collect/management/v3"

	"github.com/windhover-apm/windhover/oap/demo/shop"
)

// A sender makes the calls that an agent makes.
type sender struct {
	traces     agent.TraceSegmentReportServiceClient
	management management.ManagementServiceClient
}

func newSender(conn grpc.ClientConnInterface) sender {
	return sender{agent.NewTraceSegmentReportServiceClient(conn), management.NewManagementServiceClient(conn)}
}

// announce reports the instances' properties, once the server listens.
func (s sender) announce(ctx context.Context, instances []shop.Instance) error {
	for _, i := range instances {
		_, err := s.management.ReportInstanceProperties(ctx, &management.InstanceProperties{
			Service:         i.Service,
			ServiceInstance: i.Name,
			Properties: []*common.KeyStringValuePair{
				{Key: "language", Value: i.Language},
				{Key: "hostname", Value: i.Host},
				{Key: "OS Name", Value: "Linux"},
			},
		}, grpc.WaitForReady(true))
		if err != nil {
			return fmt.Errorf("report the properties of %s: %w", i.Name, err)
		}
	}
	return nil
}

func (s sender) keepAlive(ctx context.Context, instances []shop.Instance) error {
	for _, i := range instances {
		_, err := s.management.KeepAlive(ctx, &management.InstancePingPkg{Service: i.Service, ServiceInstance: i.Name})
		if err != nil {
			return fmt.Errorf("send the heartbeat of %s: %w", i.Name, err)
		}
	}
	return nil
}

// report sends the segments on one stream, which keeps their order, and returns
// their number when the server has acknowledged them.
func (s sender) report(ctx context.Context, segments iter.Seq[*agent.SegmentObject]) (int, error) {
	stream, err := s.traces.Collect(ctx)
	if err != nil {
		return 0, fmt.Errorf("report segments: %w", err)
	}
	sent := 0
	for segment := range segments {
		if err = stream.Send(segment); err != nil {
			break
		}
		sent++
	}
	// io.EOF means that the server ended the stream; its status says why.
	if err == nil || errors.Is(err, io.EOF) {
		_, err = stream.CloseAndRecv()
	}
	if err != nil {
		return 0, fmt.Errorf("report segments: %w", err)
	}
	return sent, nil
}
