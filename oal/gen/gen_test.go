package gen

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/oal"
	"github.com/windhover-apm/windhover/oal/oaltest"
)

//go:generate go run ./oalgen constructs_test.go

func TestGeneratedCodeAgreesWithClosuresOnEveryConstruct(t *testing.T) {
	files, err := oal.ReadFiles(os.DirFS("."), "*.oal")
	require.NoError(t, err)
	plan, err := oal.Compile(files...)
	require.NoError(t, err)
	oaltest.RequireSame(t, plan.With(dispatchers()), plan)
}

func TestNoRulesGiveNoUnusedImports(t *testing.T) {
	plan, err := oal.Compile()
	require.NoError(t, err)
	var code strings.Builder
	require.NoError(t, Generate(&code, plan, "empty"))
	require.Contains(t, code.String(), "package empty")
	require.NotContains(t, code.String(), "oal/agg")
	require.ErrorContains(t, Generate(io.Discard, plan, "my-rules"), "not a Go package name")
}
