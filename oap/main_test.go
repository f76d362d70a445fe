package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"oap": main}) }

func TestCommands(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

// process is the real server, on embedded storage.
type process struct {
	*exec.Cmd
	url string
}

func startProcess(t *testing.T, folder string) process {
	cmd := exec.CommandContext(t.Context(), "oap")
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "TZ=UTC", "SW_CORE_GRPC_PORT=0", "SW_CORE_REST_PORT=0")
	log, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	var seen []string
	for lines := bufio.NewScanner(log); lines.Scan(); seen = append(seen, lines.Text()) {
		if address := regexp.MustCompile(`msg=ready .*http=(\S+)`).FindStringSubmatch(lines.Text()); address != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return process{cmd, "http://" + address[1]}
		}
	}
	require.FailNow(t, "the server did not start", strings.Join(seen, "\n"))
	return process{}
}

func (p process) post(t require.TestingT, path string, request, reply any) {
	body, err := json.Marshal(request)
	require.NoError(t, err)
	response, err := http.Post(p.url+path, "application/json", bytes.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close()
	require.Equal(t, http.StatusOK, response.StatusCode)
	if reply != nil {
		require.NoError(t, json.NewDecoder(response.Body).Decode(reply))
	}
}

func TestAcknowledgedSegmentsSurviveSignals(t *testing.T) {
	folder, rng, at := t.TempDir(), rand.New(rand.NewPCG(1, 1)), time.Now().UTC()
	sent := 0
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGKILL, syscall.SIGKILL} {
		p := startProcess(t, folder)
		for range 1 + rng.IntN(40) {
			sent++
			p.post(t, "/v3/segment", map[string]any{
				"service": "shop", "serviceInstance": "one", "traceId": "trace", "traceSegmentId": fmt.Sprint(sent),
				"spans": []any{map[string]any{"parentSpanId": -1, "operationName": "/cart", "startTime": at.UnixMilli(), "endTime": at.UnixMilli() + 4}},
			}, nil)
		}
		require.NoError(t, p.Process.Signal(signal))
		require.Equal(t, signal == syscall.SIGTERM, p.Wait() == nil)
	}

	p := startProcess(t, folder)
	query := fmt.Sprintf(`{
		calls: execExpression(expression: "service_calls", entity: {serviceName: "shop", normal: true}, duration: {start: %[1]q, end: %[1]q, step: DAY}) {results {values {value}}}
		found: queryBasicTraces(condition: {traceId: "trace", traceState: ALL, queryOrder: BY_START_TIME, paging: {pageSize: 1000}}) {traces {segmentId}}
	}`, at.Format(time.DateOnly))
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		var reply struct {
			Data struct {
				Calls json.RawMessage
				Found struct{ Traces []any }
			}
		}
		p.post(t, "/graphql", map[string]string{"query": query}, &reply)
		require.JSONEq(t, `{"results":[{"values":[{"value":"`+strconv.Itoa(sent)+`"}]}]}`, string(reply.Data.Calls))
		require.Len(t, reply.Data.Found.Traces, sent)
	}, time.Minute, 50*time.Millisecond)
	require.NoError(t, p.Process.Signal(syscall.SIGTERM))
	require.NoError(t, p.Wait())
}
