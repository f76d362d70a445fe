package elasticsearch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/magiconair/properties"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/windhover-apm/windhover/config"
)

// Security is how the server and the database prove themselves to each other.
type Security struct {
	User                  string        `yaml:"user"`
	Password              config.Secret `yaml:"password"`
	APIKey                config.Secret `yaml:"apiKey"`
	SecretsManagementFile string        `yaml:"secretsManagementFile"`
	TrustStorePath        string        `yaml:"trustStorePath"`
	TrustStorePass        config.Secret `yaml:"trustStorePass"`
	KeyStorePath          string        `yaml:"keyStorePath"`
	KeyStorePass          config.Secret `yaml:"keyStorePass"`
}

// Validate names every key that has a bad value.
func (s Security) Validate() error {
	if s.SecretsManagementFile != "" {
		return nil // the file may complete the credentials, so load judges them
	}
	return s.validateCredentials()
}

func (s Security) validateCredentials() error {
	switch {
	case s.APIKey != "" && (s.User != "" || s.Password != ""):
		return config.Invalid("apiKey", "want either this or user and password, not both")
	case strings.ContainsFunc(string(s.APIKey), func(r rune) bool { return r <= ' ' || r > '~' || r == ':' }):
		return config.Invalid("apiKey", "want the encoded form alone, which is id:key in Base64")
	case s.User == "" && s.Password != "":
		return config.Invalid("user", "want a name, since there is a password")
	case s.User != "" && s.Password == "": // the transport would send no credentials at all
		return config.Invalid("password", "want a password, since there is a user")
	case strings.Contains(s.User, ":"):
		return config.Invalid("user", "want a name without a colon; the password has its own key")
	default:
		return nil
	}
}

// load reads the files that the settings name. It returns the settings with the secrets file's values, and the TLS set-up.
func (s Security) load() (Security, *tls.Config, error) {
	if s.SecretsManagementFile != "" {
		if err := s.applySecretsFile(); err != nil {
			return Security{}, nil, fmt.Errorf("secretsManagementFile %s: %w", s.SecretsManagementFile, err)
		}
	}
	tlsConfig := &tls.Config{MinVersion: tls.VersionTLS12}
	var err error
	if s.TrustStorePath != "" {
		if tlsConfig.RootCAs, err = readAuthorities(s.TrustStorePath, s.TrustStorePass); err != nil {
			return Security{}, nil, fmt.Errorf("trustStorePath %s: %w", s.TrustStorePath, err)
		}
	}
	if s.KeyStorePath != "" {
		identity, err := readIdentity(s.KeyStorePath, s.KeyStorePass)
		if err != nil {
			return Security{}, nil, fmt.Errorf("keyStorePath %s: %w", s.KeyStorePath, err)
		}
		tlsConfig.Certificates = []tls.Certificate{identity}
	}
	return s, tlsConfig, nil
}

// applySecretsFile replaces the settings that the file has. Its errors quote nothing
// from the file, where even a key may be a secret that was pasted on a line of its own.
func (s *Security) applySecretsFile() error {
	text, err := readFile(s.SecretsManagementFile)
	if err != nil {
		return err
	}
	if !utf8.Valid(text) {
		return errors.New("is not UTF-8 text")
	}
	loader := properties.Loader{Encoding: properties.UTF8, DisableExpansion: true} // a password may hold ${
	secrets, err := loader.LoadBytes(text)
	if err != nil {
		return errors.New(`is not in the format of Java properties: want key=value lines, with \\ for a backslash`)
	}
	const keys = "user, password, apiKey, trustStorePass and keyStorePass"
	if secrets.Len() == 0 {
		return errors.New("has none of " + keys)
	}
	for i, key := range secrets.Keys() {
		value, _ := secrets.Get(key)
		switch strings.ToLower(key) {
		case "user":
			s.User = value
		case "password":
			s.Password = config.Secret(value)
		case "apikey":
			s.APIKey = config.Secret(value)
		case "truststorepass":
			s.TrustStorePass = config.Secret(value)
		case "keystorepass":
			s.KeyStorePass = config.Secret(value)
		default:
			return fmt.Errorf("entry %d is none of %s", i+1, keys)
		}
	}
	return s.validateCredentials()
}

// readFile returns a file's content, in UTF-8 if it begins with a byte order mark.
func readFile(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return content, err
}
