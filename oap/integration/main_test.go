//go:build integration

// Package integration tests the real binary against real agents. Its tests
// never skip: a missing prerequisite fails with the command that installs it.
package integration

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// binary is the server, built once for all tests.
const binary = "../../.cache/integration/oap"

func TestMain(m *testing.M) {
	if out, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "build the server: %v\n%s", err, out)
		os.Exit(1)
	}
	m.Run()
}

// installed returns the absolute form of a path that the given command makes.
func installed(t *testing.T, path, command string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; install it with %s", err, command)
	}
	return absolute(t, path)
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	abs, err := filepath.Abs(path)
	require.NoError(t, err)
	return abs
}
