package skywalking_test

import (
	"context"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	common "skywalking.apache.org/repo/goapi/collect/common/v3"

	"github.com/windhover-apm/windhover/core/coretest"
	"github.com/windhover-apm/windhover/receiver/skywalking"
)

// startPolled starts the providers that answer polls.
func startPolled(t testing.TB, options coretest.Options) (node, *skywalking.Discovery) {
	n := coretest.New(t, options)
	profiles, err := skywalking.NewProfile(n.Core)
	require.NoError(t, err)
	discovery, err := skywalking.NewDiscovery(n.Core)
	require.NoError(t, err)
	return run(t, n, skywalking.NewPolls(n.Core), profiles, discovery), discovery
}

// poll lists the name and the arguments of each command, but for its serial number.
func (n node) poll(ctx context.Context, method string, request proto.Message) (lines []string) {
	var reply common.Commands
	require.NoError(n.t, n.conn.Invoke(ctx, method, request, &reply))
	for _, command := range reply.GetCommands() {
		require.Equal(n.t, "SerialNumber", command.GetArgs()[0].GetKey())
		require.NoError(n.t, uuid.Validate(command.GetArgs()[0].GetValue()))
		lines = append(lines, command.GetCommand())
		for _, arg := range command.GetArgs()[1:] {
			lines = append(lines, arg.GetKey()+"="+arg.GetValue())
		}
	}
	return lines
}

func TestModulesThatAreOffStillAnswerPolls(t *testing.T) {
	c := coretest.New(t, coretest.Options{Env: map[string]string{"SW_RECEIVER_PROFILE": "-", "SW_CONFIGURATION_DISCOVERY": "-"}})
	n := run(t, c, skywalking.NewPolls(c.Core))
	for _, method := range []string{taskPoll, "/ProfileTask/getProfileTaskCommands", settingsPoll} {
		require.Empty(t, n.poll(t.Context(), method, raw(nil)), method)
	}
}

func TestBadPollsAreRefused(t *testing.T) {
	n, _ := startPolled(t, coretest.Options{})
	require.Equal(t, codes.InvalidArgument, status.Code(n.call(taskPoll, raw([]byte{0xff}))))
	require.ErrorContains(t, n.call(settingsPoll, raw(make([]byte, 1<<17))), "the poll is over 65536 bytes")
}
