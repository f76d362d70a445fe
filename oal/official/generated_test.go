package official

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/oaltest"
	"github.com/windhover-apm/windhover/oal/source"
)

func TestOnlyChangedSourcesLeaveGeneratedCode(t *testing.T) {
	plan, err := Load(oal.File{Name: "my.oal", Text: []byte("disable(service_sla); database_access_cpm = from(DatabaseAccess.*).cpm()")})
	require.NoError(t, err)
	for _, program := range plan.Programs() {
		require.Equal(t, program.Source != "Service", program.IsGenerated(), program.Source)
	}
}

func TestDispatchDoesNotAllocate(t *testing.T) {
	generated, closures := plans(t)
	s := &source.Service{}
	s.Type, s.Tags = source.RequestMQ, []source.Tag{{Key: "transmission.latency", Value: "12"}}
	for _, plan := range []*oal.Plan{generated, closures} {
		run := oaltest.Bind(plan)
		require.Zero(t, testing.AllocsPerRun(100, func() { run.Dispatch(s) }))
	}
}
