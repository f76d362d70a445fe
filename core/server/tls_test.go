package server

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
)

// enableTLS gives e a self-signed certificate, and returns that for clients to trust and to show.
func enableTLS(t *testing.T, e *Endpoints) tls.Certificate {
	public, private, err := ed25519.GenerateKey(rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	chain, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		require.NoError(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	e.GRPCSSLEnabled, e.GRPCSSLCertChainPath, e.GRPCSSLKeyPath = true, write("CERTIFICATE", chain), write("PRIVATE KEY", key)
	certificate, err := tls.LoadX509KeyPair(e.GRPCSSLCertChainPath, e.GRPCSSLKeyPath)
	require.NoError(t, err)
	return certificate
}

func withTLS(trusted tls.Certificate, shown ...tls.Certificate) grpc.DialOption {
	roots := x509.NewCertPool()
	roots.AddCert(trusted.Leaf)
	return grpc.WithTransportCredentials(credentials.NewTLS(&tls.Config{RootCAs: roots, Certificates: shown, MinVersion: tls.VersionTLS12}))
}

func TestTLS(t *testing.T) {
	n := newNode(t)
	core, agents := enableTLS(t, &n.core.Endpoints), enableTLS(t, &n.sharing.Endpoints)
	n.core.GRPCSSLTrustedCAPath, n.sharing.GRPCSSLTrustedCAsPath = n.core.GRPCSSLCertChainPath, n.sharing.GRPCSSLCertChainPath
	n.useSharingPorts().start()

	require.NoError(t, checkHealth(t, dial(t, n.GRPCAddr(), withTLS(core))))
	require.Error(t, checkHealth(t, dial(t, n.GRPCAddr())))

	require.NoError(t, checkHealth(t, dial(t, n.AgentGRPCAddr(), withTLS(agents, agents))))
	require.Error(t, checkHealth(t, dial(t, n.AgentGRPCAddr(), withTLS(agents))))
	require.Error(t, checkHealth(t, dial(t, n.AgentGRPCAddr(), withTLS(agents, core))))
}

func TestAMissingKeyNamesItsSetting(t *testing.T) {
	n := newNode(t)
	enableTLS(t, &n.core.Endpoints)
	require.NoError(t, os.Remove(n.core.GRPCSSLKeyPath))
	require.ErrorContains(t, n.prepare().Listen(t.Context()), "core.default: gRPCSslCertChainPath and gRPCSslKeyPath: open "+n.core.GRPCSSLKeyPath)
}
