//go:build integration

package integration

import (
	"os"
	"path/filepath"
	"testing"
)

// startNodeApp runs testdata/nodejs under the Node.js agent. It calls upstream.
func startNodeApp(t *testing.T, s *server, name string, upstream port) port {
	t.Helper()
	installed(t, "testdata/nodejs/node_modules/skywalking-backend-js", ".ci/install-nodejs-agent")
	return startApp(t, s, name, []string{"UPSTREAM=" + upstream.url()}, "node", absolute(t, "testdata/nodejs/app.js"))
}

// startPythonApp runs testdata/python under the Python agent.
func startPythonApp(t *testing.T, s *server, name string) port {
	t.Helper()
	launcher := installed(t, "../../.cache/python-agent/bin/sw-python", ".ci/install-python-agent")
	path := "PATH=" + filepath.Dir(launcher) + string(os.PathListSeparator) + os.Getenv("PATH")
	return startApp(t, s, name, []string{path}, launcher, "run", "python", absolute(t, "testdata/python/app.py"))
}

// startApp runs a program that listens on $PORT and reports to s as the named service.
func startApp(t *testing.T, s *server, name string, env []string, program string, args ...string) port {
	t.Helper()
	listen := freePorts(t, 1)[0]
	env = append(env, "PORT="+listen.String(), "SW_AGENT_NAME="+name, "SW_AGENT_COLLECTOR_BACKEND_SERVICES="+s.grpc.address())
	start(t, env, program, args...).await(t, listen.open)
	return listen
}
