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
	env := []string{path, "SW_AGENT_METER_REPORTER_PERIOD=2", "SW_AGENT_COLLECTOR_GET_PROFILE_TASK_INTERVAL=1"}
	return startApp(t, s, name, env, launcher, "run", "python", absolute(t, "testdata/python/app.py"))
}

// startJavaApp runs testdata/java under the Java agent, with options for the JVM.
func startJavaApp(t *testing.T, s *server, name string, options ...string) {
	t.Helper()
	jar := installed(t, "../../.cache/java-agent/apm-agent.jar", ".ci/install-java-agent")
	// The jar comes without the agent.config that would read the environment.
	startApp(t, s, name, nil, "java", append(options,
		"-javaagent:"+jar,
		"-Dskywalking.agent.service_name="+name,
		"-Dskywalking.agent.instance_name="+firstInstanceName(name),
		"-Dskywalking.collector.backend_service="+s.grpc.address(),
		"-Dskywalking.logging.output=CONSOLE", "-Dskywalking.logging.level=INFO",
		absolute(t, "testdata/java/App.java"))...)
}

// firstInstanceName names the one instance of an app, as the demo names a service's first.
func firstInstanceName(service string) string { return service + "-1" }

// startApp runs a program that listens on $PORT and reports to s as the named service.
func startApp(t *testing.T, s *server, name string, env []string, program string, args ...string) port {
	t.Helper()
	listen := freePort(t)
	env = append(env, "PORT="+listen.String(), "SW_AGENT_NAME="+name, "SW_AGENT_INSTANCE_NAME="+firstInstanceName(name),
		"SW_AGENT_COLLECTOR_BACKEND_SERVICES="+s.grpc.address())
	start(t, env, program, args...).await(t, listen.open)
	return listen
}
