package config_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/windhover-apm/windhover/config"
)

const sharingModule = "receiver-sharing-server"

type ports struct {
	RESTPort int `yaml:"restPort"`
	GRPCPort int `yaml:"gRPCPort"`
}

// sharing has a field for each key of the sharing server, whose defaults these tests decode.
type sharing struct {
	ports       `yaml:",inline"`
	Token       config.Secret `yaml:"authentication"`
	RESTHost    string        `yaml:"restHost"`
	ContextPath string        `yaml:"restContextPath"`
	GRPCHost    []string      `yaml:"gRPCHost"`
	MaxSize     int32         `yaml:"maxMessageSize"`
	MaxCalls    uint32        `yaml:"maxConcurrentCallsPerConnection"`
	TLS         bool          `yaml:"gRPCSslEnabled"`
	Key         string        `yaml:"gRPCSslKeyPath"`
	Chain       string        `yaml:"gRPCSslCertChainPath"`
	CAs         string        `yaml:"gRPCSslTrustedCAsPath"`
}

func (s sharing) Validate() error {
	if s.RESTPort > 0 && s.RESTPort == s.GRPCPort {
		return errors.Join(config.Invalid("restPort", "is taken"), config.Invalid("gRPCPort", "is %d too", s.GRPCPort))
	}
	return nil
}

type env map[string]string

func (e env) lookup(name string) (string, bool) {
	value, ok := e[name]
	return value, ok
}

// load reads the given files from a new working directory, so that messages hold their bare names.
func load(t *testing.T, e env, files map[string]string) (*config.Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	return config.Load(".", e.lookup)
}

func decodeSharing(t *testing.T, e env, application string) (s sharing, err error) {
	t.Helper()
	c, err := load(t, e, map[string]string{"application.yml": application})
	if err != nil {
		return s, err
	}
	err = c.Decode(sharingModule, &s)
	return s, err
}

// keys writes an application.yml whose first key is on line 3.
func keys(lines ...string) string {
	return sharingModule + ":\n  default:\n    " + strings.Join(lines, "\n    ") + "\n"
}

func TestTheFileIsLaidOverDefaultsAndVariables(t *testing.T) {
	s, err := decodeSharing(t,
		env{"SW_RECEIVER_GRPC_PORT": "1", "SW_RECEIVER_SHARING_REST_PORT": "2", "SW_AUTHENTICATION": "kept"},
		keys("restPort: 3", "authentication:"))
	require.NoError(t, err)
	require.Equal(t, sharing{ports: ports{RESTPort: 3, GRPCPort: 1}, Token: "kept", ContextPath: "/", GRPCHost: []string{}, MaxSize: 52428800}, s)
}

func TestTextStaysText(t *testing.T) {
	for _, text := range []string{"123", "007", "1e3", "a: b #c", "true", "null", "~", "[a", "{}", "*x", "${OTHER}", `"a" "b"`, `"a", "b"`, `it's`, `"`, "é\\n"} {
		s, err := decodeSharing(t, env{"SW_AUTHENTICATION": text}, "")
		require.NoError(t, err)
		require.Equal(t, text, string(s.Token))
	}
	s, err := decodeSharing(t, nil, keys("authentication: 0x10"))
	require.NoError(t, err)
	require.Equal(t, "0x10", string(s.Token))
}

func TestPlaceholders(t *testing.T) {
	e := env{"SET": "x", "EMPTY": "", "QUOTED": `"y z"`}
	for written, want := range map[string]string{
		`${UNSET:""}`:                      "",
		`${UNSET:}`:                        "",
		`${UNSET:"http"}`:                  "http",
		`${UNSET:default:200,mongodb:100}`: "default:200,mongodb:100",
		`${UNSET:"{\"a\":{\"b\":1}}"}`:     `{"a":{"b":1}}`,
		`${UNSET:${SET:no}}`:               "x",
		`${SET}:${UNSET:80}/a`:             "x:80/a",
		`"${SET:no}" # why`:                "x",
		`${EMPTY:no}`:                      "",
		`${QUOTED}`:                        "y z",
	} {
		s, err := decodeSharing(t, e, keys("restHost: "+written))
		require.NoError(t, err, written)
		require.Equal(t, want, s.RESTHost, written)
	}
}

func TestLists(t *testing.T) {
	for _, written := range []string{"[a, b]", "a,b", "\n      - a\n      - ${X:b}", "${LIST}", "${X:[a,b]}"} {
		s, err := decodeSharing(t, env{"LIST": ` ["a", b] `}, keys("gRPCHost: "+written))
		require.NoError(t, err, written)
		require.Equal(t, []string{"a", "b"}, s.GRPCHost, written)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := keys("gRPCPort: 10", "gRPCSslEnabled: true", "restHost: ${X:h}")
	want, err := decodeSharing(t, nil, clean)
	require.NoError(t, err)
	require.Equal(t, 10, want.GRPCPort)
	for name, text := range map[string]string{
		"BOM":         "\uFEFF" + clean,
		"BOM, title":  "\uFEFF# Production\r\n\r\n" + clean,
		"CRLF":        strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines": strings.ReplaceAll(clean, "\n", "  \n\n"),
		"markers":     "---\n" + clean + "---\n",
		"letter case": strings.NewReplacer("gRPC", "grpc", "true", "TRUE", "default", "Default").Replace(clean),
		"quotes":      strings.NewReplacer("10", `"010"`, "true", "'true'").Replace(clean),
		"merge key":   keys("<<: {gRPCPort: 9, gRPCSslEnabled: yes}", "gRPCPort: 10", "restHost: h"),
	} {
		got, err := decodeSharing(t, nil, text)
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
	for _, empty := range []string{"", "\uFEFF", "# nothing\n", "---\n", sharingModule + ":\n"} {
		got, err := decodeSharing(t, nil, empty)
		require.NoError(t, err)
		require.Equal(t, "/", got.ContextPath)
	}
}

func TestMistakes(t *testing.T) {
	const at3 = "application.yml:3: receiver-sharing-server.default"
	for text, want := range map[string]string{
		"\nstorge:\n":                                  `application.yml:2: unknown module "storge"; the nearest is "storage"`,
		"storage:\n  embed:\n":                         `application.yml:2: storage: unknown provider "embed"; the nearest is "embedded"`,
		"storage:\n  path: x\n":                        `application.yml:2: storage: path belongs one level deeper, under "embedded"`,
		"storage:\n  memory:\n    path: x\n":           `application.yml:3: storage.memory: unknown key "path"; there are none here`,
		"storage:\n  selector:memory\n":                `application.yml:2: storage: want lines of "key: value", with a space after the colon`,
		"storage:\n\tselector: memory\n":               "application.yml:2: found character that cannot start any token (indent with spaces, not tabs, and quote a value that begins with @, % or `)",
		"storage:\n---\ncore:\n":                       `application.yml:2: "---" begins a second document; only one is allowed`,
		"storage: &a\n  <<: *a\n":                      `application.yml: anchor 'a' value contains itself`,
		sharingModule + ":\n  selector: '-'\n":         `application.yml:2: receiver-sharing-server.selector: this module cannot be turned off`,
		keys("restPrt: 1"):                             at3 + `: unknown key "restPrt"; the nearest is "restPort"`,
		keys("restPort: 1", "restPort: 2"):             `application.yml:4: mapping key "restPort" already defined at line 3`,
		keys("restPort: 1", "RESTPort: 2"):             at3 + `: "RESTPort" on line 4 repeats "restPort" on line 3`,
		keys("restPort: 1.5"):                          at3 + `.restPort: want a whole number, not "1.5"`,
		keys("restPort: ${BAD:1}"):                     at3 + `.restPort (BAD): want a whole number, not "eighty"`,
		keys("maxMessageSize: 9999999999"):             at3 + `.maxMessageSize: 9999999999 is out of range`,
		keys("gRPCSslEnabled: maybe"):                  at3 + `.gRPCSslEnabled: want true or false, not "maybe"`,
		keys("gRPCSslEnabled: ${X:}"):                  at3 + `.gRPCSslEnabled (X): want true or false, not ""`,
		keys("authentication: [hush]"):                 at3 + `.authentication: want a single value, not a list or a mapping`,
		keys("authentication: ${X}"):                   at3 + `.authentication (X): X is not set and has no default`,
		keys("authentication: ${X:hush #1}"):           at3 + `.authentication: a "${" has no closing "}"`,
		keys("restPort: ${X:1}", "gRPCPort: 1"):        at3 + ".restPort (X): is taken\napplication.yml:4: receiver-sharing-server.default.gRPCPort: is 1 too",
		keys("maxConcurrentCallsPerConnection: '-1' "): at3 + `.maxConcurrentCallsPerConnection: want a whole number that is not negative, not "-1"`,
	} {
		_, err := decodeSharing(t, env{"BAD": "eighty"}, text)
		require.EqualError(t, err, want)
	}
}

func TestAKeyWithoutAFieldIsAnError(t *testing.T) {
	c, err := config.Load("", env{}.lookup)
	require.NoError(t, err)
	var into struct{ Paths string }
	require.ErrorContains(t, c.Decode("storage", &into), `storage.embedded.path: unknown key "path"; the nearest is "paths"`)
}

func TestSelect(t *testing.T) {
	choose := func(e env) (string, error) {
		c, err := config.Load("", e.lookup)
		require.NoError(t, err)
		return c.Select("storage", "embedded", "memory")
	}
	for value, want := range map[string]string{"memory": "memory", "Memory": "memory", "-": ""} {
		got, err := choose(env{"SW_STORAGE": value})
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	got, err := choose(nil)
	require.NoError(t, err)
	require.Equal(t, "embedded", got)

	_, err = choose(env{"SW_STORAGE": "h3"})
	require.Regexp(t, `^built-in application.yml:\d+: storage.selector \(SW_STORAGE\): unknown provider "h3"; the providers are embedded, memory$`, err.Error())
}

func TestSecretsAreRedacted(t *testing.T) {
	c, err := config.Load("", env{"SW_AUTHENTICATION": "hush"}.lookup)
	require.NoError(t, err)
	var s sharing
	require.NoError(t, c.Decode(sharingModule, &s))

	dump := c.Dump()
	require.Equal(t, "******", dump[sharingModule+".default.authentication"])
	require.Equal(t, "52428800", dump[sharingModule+".default.maxMessageSize"])
	require.Equal(t, "default", dump[sharingModule+".selector"])

	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+v %#v %s %q", s, s, s, s.Token, s.Token)
	require.NoError(t, json.NewEncoder(&out).Encode(s))
	slog.New(slog.NewTextHandler(&out, nil)).Info("settings", "all", s, "token", s.Token)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("settings", "all", s, "token", s.Token)
	require.NotContains(t, out.String(), "hush")
}
