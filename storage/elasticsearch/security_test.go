package elasticsearch_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/windhover-apm/windhover/config"
	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
)

// secret is a part of every password and API key here.
const secret = "czNjcmV0"

// demanding is an empty database that wants this Authorization header.
func demanding(authorization string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != authorization {
			http.Error(w, `{"error":{"type":"security_exception","reason":"unable to authenticate"},"status":401}`, http.StatusUnauthorized)
			return
		}
		_, _ = io.WriteString(w, "{}")
	})
}

func basic(credentials string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
}

func settingsFor(t *testing.T, server *httptest.Server) elasticsearch.Config {
	t.Cleanup(server.Close)
	return elasticsearch.DefaultConfig(server.Listener.Addr().String())
}

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// connect starts a backend as the server does, and checks that its error holds no secret.
func connect(t *testing.T, cfg elasticsearch.Config) error {
	backend, err := elasticsearch.New(cfg, nil)
	if err == nil {
		err = backend.Ensure(t.Context())
		require.NoError(t, backend.Close())
	}
	require.NotContains(t, fmt.Sprintf("%+v", err), secret)
	return err
}

func TestCredentials(t *testing.T) {
	for authorization, security := range map[string]elasticsearch.Security{
		basic("oap:" + secret): {User: "oap", Password: secret},
		"APIKey " + secret:     {APIKey: secret},
	} {
		cfg := settingsFor(t, httptest.NewServer(demanding(authorization)))
		cfg.Security = security
		require.NoError(t, connect(t, cfg))

		for _, wrong := range []elasticsearch.Security{{}, {User: "other", Password: secret}, {APIKey: secret + "x"}} {
			cfg.Security = wrong
			err := connect(t, cfg)
			require.ErrorContains(t, err, "401 Unauthorized")
			require.NotErrorIs(t, err, storage.ErrUnavailable)
		}
	}
}

func TestBadCredentials(t *testing.T) {
	for _, c := range []struct {
		security elasticsearch.Security
		want     string
	}{
		{elasticsearch.Security{User: "oap", APIKey: secret}, "not both"},
		{elasticsearch.Security{APIKey: "id:" + secret}, "encoded form"},
		{elasticsearch.Security{APIKey: "ApiKey " + secret}, "encoded form"},
		{elasticsearch.Security{Password: secret}, "want a name"},
		{elasticsearch.Security{User: "oap"}, "want a password"},
		{elasticsearch.Security{User: "oap:" + secret, Password: secret}, "without a colon"},
	} {
		err := c.security.Validate()
		require.ErrorContains(t, err, c.want)
		require.NotContains(t, err.Error(), secret)
	}
}

func TestSecretsFile(t *testing.T) {
	const password = secret + "${x}#é="
	clean := "user=oap\npassword=" + password + "\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	cfg := settingsFor(t, httptest.NewServer(demanding(basic("oap:"+password))))
	for name, text := range map[string]string{
		"clean":             clean,
		"Notepad":           "\ufeffuser=oap\r\n\r\npassword=" + password + "\r\n",
		"PowerShell":        utf16,
		"typed":             "# Production\n\n  User : oap\nPASSWORD = " + password,
		"written by Java":   "user=oap\npassword=" + secret + `${x}\#\u00E9\=`,
		"only the password": "password=" + password,
	} {
		cfg.Security = elasticsearch.Security{User: "replaced", SecretsManagementFile: save(t, text)}
		if name == "only the password" {
			cfg.User = "oap"
		}
		require.NoError(t, connect(t, cfg), name)
	}
	for text, want := range map[string]string{
		"# empty\n":                     "has none of",
		"user=oap\n" + secret:           "entry 2 is none of",
		"password=" + secret:            "want a name",
		"password=" + secret + `\users`: "Java properties",
		"password=" + secret + "\xe9":   "UTF-8",
		clean + "apiKey=" + secret:      "not both",
	} {
		cfg.Security = elasticsearch.Security{SecretsManagementFile: save(t, text)}
		err := connect(t, cfg)
		require.ErrorContains(t, err, "secretsManagementFile "+cfg.SecretsManagementFile)
		require.ErrorContains(t, err, want)
	}
}

func TestFirstNodeIsDown(t *testing.T) {
	cfg := settingsFor(t, httptest.NewServer(demanding(basic("oap:"+secret))))
	cfg.User, cfg.Password = "oap", secret
	down := httptest.NewServer(demanding(""))
	down.Close()
	cfg.ClusterNodes = []string{down.Listener.Addr().String(), cfg.ClusterNodes[0]}
	require.NoError(t, connect(t, cfg))

	cfg.ClusterNodes = cfg.ClusterNodes[:1]
	require.ErrorIs(t, connect(t, cfg), storage.ErrUnavailable)
}

func TestDumpHoldsNoSecret(t *testing.T) {
	for _, env := range []map[string]string{
		{"SW_ES_USER": "oap", "SW_ES_PASSWORD": secret},
		{"SW_ES_API_KEY": secret},
	} {
		env["SW_STORAGE"], env["SW_STORAGE_ES_SSL_JKS_PASS"], env["SW_STORAGE_ES_SSL_KEY_STORE_PASS"] = "elasticsearch", secret, secret
		loaded, err := config.Load("", func(name string) (string, bool) {
			value, ok := env[name]
			return value, ok
		})
		require.NoError(t, err)
		_, err = loaded.Select("storage", "elasticsearch")
		require.NoError(t, err)
		var cfg elasticsearch.Config
		require.NoError(t, loaded.Decode("storage", &cfg))
		require.Equal(t, secret, string(cfg.Password+cfg.APIKey))
		require.Equal(t, "******", loaded.Dump()["storage.elasticsearch.trustStorePass"])
		require.NotContains(t, fmt.Sprintf("%v %+v %#v", loaded.Dump(), cfg, cfg), secret)
	}
}
