package server

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// credential is the digest of a secret, so that a comparison takes the same time whatever its length.
// It is nil if the secret is not set, and then matches nothing.
type credential []byte

func newCredential(secret string) credential {
	if secret == "" {
		return nil
	}
	digest := sha256.Sum256([]byte(secret))
	return digest[:]
}

func (c credential) isSet() bool { return c != nil }

func (c credential) matches(presented string) bool {
	digest := sha256.Sum256([]byte(presented))
	return subtle.ConstantTimeCompare(c, digest[:]) == 1
}

// setQueryCredentials decides who may query the port that g guards.
func (s *Servers) setQueryCredentials(g *gate) (err error) {
	g.read, g.admin = newCredential(string(s.core.ReadCredential)), newCredential(string(s.core.AdminCredential))
	noneSet := !g.read.isSet() && !g.admin.isSet()
	g.openRead = !g.read.isSet() && (g.loopback || s.core.AllowAnonymousQueries)
	g.openAdmin = noneSet && g.loopback
	if g.openRead || !noneSet {
		return nil
	}
	if g.read, err = s.generatedCredential(Read); err != nil {
		return err
	}
	g.admin, err = s.generatedCredential(Admin)
	return err
}

// generatedCredential returns the credential kept in the state directory, which it makes at first start.
func (s *Servers) generatedCredential(level Access) (credential, error) {
	const remedy = "restHost is beyond loopback, so queries need a credential: set SW_CORE_READ_CREDENTIAL, or SW_CORE_ALLOW_ANONYMOUS_QUERIES=true"
	if s.opts.StateDir == "" {
		return nil, errors.New(remedy)
	}
	path := filepath.Join(s.opts.StateDir, string(level)+"-credential")
	content, err := os.ReadFile(path)
	secret := strings.TrimSpace(strings.TrimPrefix(string(content), "\uFEFF"))
	if errors.Is(err, fs.ErrNotExist) || (err == nil && secret == "") {
		secret = rand.Text()
		err = writePrivate(path, secret+"\n")
	}
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, remedy)
	}
	s.opts.Logger.Info("the HTTP port is beyond loopback, so queries need a credential", "access", level, "file", path)
	return newCredential(secret), nil
}

// writePrivate puts a file that only its owner can read in place, whole or not at all.
func writePrivate(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*") // mode 0600
	if err != nil {
		return err
	}
	_, err = f.WriteString(content)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return os.Rename(f.Name(), path)
}
