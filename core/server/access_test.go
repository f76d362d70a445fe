package server

import (
	"bytes"
	"encoding/base64"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
)

const auth = "Authorization"

func basic(password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte("anyone:"+password))
}

func TestQueryPolicy(t *testing.T) {
	// The statuses of the read and admin routes, for callers with nothing, "r" and "a".
	type answers [3][2]int
	for name, c := range map[string]struct {
		exposed, anonymous bool
		read, admin        config.Secret
		want               answers
	}{
		"loopback":              {want: answers{{200, 200}, {200, 200}, {200, 200}}},
		"loopback, both":        {read: "r", admin: "a", want: answers{{401, 401}, {200, 403}, {200, 200}}},
		"loopback, read":        {read: "r", want: answers{{401, 401}, {200, 403}, {401, 401}}},
		"loopback, admin":       {admin: "a", want: answers{{200, 401}, {200, 401}, {200, 200}}},
		"exposed":               {exposed: true, want: answers{{401, 401}, {401, 401}, {401, 401}}},
		"exposed, both":         {exposed: true, read: "r", admin: "a", want: answers{{401, 401}, {200, 403}, {200, 200}}},
		"exposed, admin":        {exposed: true, admin: "a", want: answers{{401, 401}, {401, 401}, {200, 200}}},
		"anonymous":             {exposed: true, anonymous: true, want: answers{{200, 403}, {200, 403}, {200, 403}}},
		"anonymous, admin":      {exposed: true, anonymous: true, admin: "a", want: answers{{200, 401}, {200, 401}, {200, 200}}},
		"anonymous, read stays": {exposed: true, anonymous: true, read: "r", want: answers{{401, 401}, {200, 403}, {401, 401}}},
	} {
		t.Run(name, func(t *testing.T) {
			n := newNode(t)
			n.exposed, n.opts.StateDir = c.exposed, t.TempDir()
			n.core.ReadCredential, n.core.AdminCredential, n.core.AllowAnonymousQueries = c.read, c.admin, c.anonymous
			n.prepare().start()
			for i, secret := range []string{"", "r", "a"} {
				want := [4]int{200, 200, c.want[i][0], c.want[i][1]}
				require.Equal(t, want, statuses(t, n.HTTPAddr(), auth, "bearer "+secret), secret)
				require.Equal(t, want, statuses(t, n.HTTPAddr(), auth, basic(secret)), secret)
			}
			require.Empty(t, n.refusals(), "only agents are reported")
		})
	}
}

func TestAReadRouteKnowsAnAdministrator(t *testing.T) {
	n := newNode(t)
	n.core.ReadCredential, n.core.AdminCredential = "r", "a"
	n.prepare().start()
	isAdmin := func(headers ...string) bool {
		status, reply := post(t, n.HTTPAddr(), "/read", nil, headers...)
		require.Equal(t, 200, status)
		return reply == "admin"
	}
	require.False(t, isAdmin(auth, basic("r")))
	require.True(t, isAdmin(auth, basic("a")))
	require.True(t, isAdmin(auth, basic("a"), "Host", "oap.test", "Origin", "https://oap.test"))
	require.True(t, isAdmin(auth, "Bearer a", "Origin", "https://other.test"))
	require.False(t, isAdmin(auth, basic("a"), "Origin", "https://other.test"), "a browser sends Basic unasked")
	require.Equal(t, 403, statuses(t, n.HTTPAddr(), auth, basic("a"), "Origin", "https://other.test")[3])
}

func TestCredentialsAreGeneratedOnceBeyondLoopback(t *testing.T) {
	var log bytes.Buffer
	dir := filepath.Join(t.TempDir(), "state")
	start := func() *node {
		n := newNode(t)
		n.exposed, n.opts = true, Options{StateDir: dir, Logger: slog.New(slog.NewTextHandler(&log, nil))}
		return n.prepare().start()
	}
	generated := func(name string) string {
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o600), info.Mode())
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		secret := strings.TrimSpace(string(content))
		require.Contains(t, log.String(), path)
		require.NotContains(t, log.String(), secret)
		return "Bearer " + secret
	}
	first := start()
	read, admin := generated("read-credential"), generated("admin-credential")
	for _, n := range []*node{first, start()} {
		require.Equal(t, [4]int{200, 200, 200, 403}, statuses(t, n.HTTPAddr(), auth, read))
		require.Equal(t, [4]int{200, 200, 200, 200}, statuses(t, n.HTTPAddr(), auth, admin))
	}
}

func TestNoStartBeyondLoopbackIfNoCredentialCanBeKept(t *testing.T) {
	n := newNode(t)
	n.exposed = true
	require.ErrorContains(t, n.prepare().Listen(t.Context()), "SW_CORE_READ_CREDENTIAL")
}

func TestForeignPagesCannotUseLoopbackTrust(t *testing.T) {
	n := newNode(t)
	n.core.TrustedHosts = []string{"apm.test"}
	n.prepare().start()
	for _, headers := range [][]string{
		{"Host", "localhost:12800"},
		{"Host", "[::1]:12800"},
		{"Origin", "http://localhost:3000"},
		{"Host", "APM.test", "Origin", "https://apm.test:8443"},
	} {
		require.Equal(t, [4]int{200, 200, 200, 200}, statuses(t, n.HTTPAddr(), headers...), headers)
	}
	foreign := [][]string{
		{"Host", "other.test:12800", "Origin", "http://other.test:12800"},
		{"Host", "127.0.0.1.other.test"},
		{"Origin", "https://other.test"},
		{"Origin", "http://localhost.other.test"},
		{"Origin", "null"},
	}
	for _, headers := range foreign {
		require.Equal(t, [4]int{200, 403, 403, 403}, statuses(t, n.HTTPAddr(), headers...), headers)
	}
	require.Len(t, n.refusals(), len(foreign))
}

func TestTheAgentTokenOverHTTP(t *testing.T) {
	n := newNode(t)
	n.sharing.Authentication, n.core.ReadCredential, n.core.AdminCredential = "t", "r", "a"
	n.prepare().start()
	require.Equal(t, [4]int{200, 200, 401, 401}, statuses(t, n.HTTPAddr(), "Authentication", "t"))
	require.Equal(t, [4]int{200, 200, 401, 401}, statuses(t, n.HTTPAddr(), auth, "Bearer t"))
	require.Equal(t, 401, statuses(t, n.HTTPAddr())[1])
	require.Equal(t, 401, statuses(t, n.HTTPAddr(), auth, "Bearer a")[1])
	require.Equal(t, []string{"missing_token 127.0.0.1", "wrong_token 127.0.0.1"}, n.refusals())
}
