package elasticsearch_test

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/stretchr/testify/require"
	"software.sslmate.com/src/go-pkcs12"

	"github.com/windhover-apm/windhover/storage"
	"github.com/windhover-apm/windhover/storage/elasticsearch"
)

// issue makes a certificate for 127.0.0.1, or an authority if there is no signer.
func issue(t *testing.T, signer *tls.Certificate) tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, NotAfter: time.Now().Add(time.Hour),
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: signer == nil, BasicConstraintsValid: true,
	}
	if signer == nil {
		signer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	require.NoError(t, err)
	leaf, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

// stores returns the paths of a trust store and a key store, by format. Their password is secret.
func stores(t *testing.T, authority, client tls.Certificate) map[string][2]string {
	key, err := x509.MarshalPKCS8PrivateKey(client.PrivateKey)
	require.NoError(t, err)
	block := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	trustPEM, keyPEM := block("CERTIFICATE", authority.Leaf.Raw), block("PRIVATE KEY", key)+block("CERTIFICATE", client.Leaf.Raw)
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

	trustP12, err := pkcs12.Modern.EncodeTrustStore([]*x509.Certificate{authority.Leaf}, secret)
	require.NoError(t, err)
	keyP12, err := pkcs12.Modern.Encode(client.PrivateKey, client.Leaf, []*x509.Certificate{authority.Leaf}, secret)
	require.NoError(t, err)
	authorityFirst, err := pkcs12.Modern.Encode(client.PrivateKey, authority.Leaf, []*x509.Certificate{client.Leaf}, secret)
	require.NoError(t, err)

	var trustJKS, keyJKS bytes.Buffer
	jks := keystore.New()
	require.NoError(t, jks.SetTrustedCertificateEntry("authority", keystore.TrustedCertificateEntry{
		Certificate: keystore.Certificate{Type: "X509", Content: authority.Leaf.Raw},
	}))
	require.NoError(t, jks.Store(&trustJKS, []byte(secret)))
	require.NoError(t, jks.SetPrivateKeyEntry("client", keystore.PrivateKeyEntry{
		PrivateKey: key, CertificateChain: []keystore.Certificate{{Type: "X509", Content: client.Leaf.Raw}},
	}, []byte(secret)))
	require.NoError(t, jks.Store(&keyJKS, []byte(secret)))

	return map[string][2]string{
		"PEM":              {save(t, trustPEM), save(t, keyPEM)},
		"PEM from Windows": {save(t, windows(trustPEM)), save(t, windows(keyPEM))},
		"PKCS12":           {save(t, string(trustP12)), save(t, string(keyP12))},
		"PKCS12 for both":  {save(t, string(authorityFirst)), save(t, string(authorityFirst))},
		"JKS":              {save(t, trustJKS.String()), save(t, keyJKS.String())},
	}
}

// secureDatabase returns the settings for a server whose certificate, and whose clients' if it asks, the authority signed.
func secureDatabase(t *testing.T, authority tls.Certificate, clients tls.ClientAuthType) elasticsearch.Config {
	server := httptest.NewUnstartedServer(demanding(""))
	server.TLS = &tls.Config{Certificates: []tls.Certificate{issue(t, &authority)}, ClientAuth: clients, ClientCAs: x509.NewCertPool()}
	server.TLS.ClientCAs.AddCert(authority.Leaf)
	server.StartTLS()
	cfg := settingsFor(t, server)
	cfg.Protocol = "https"
	return cfg
}

func TestStoreFormats(t *testing.T) {
	authority := issue(t, nil)
	for format, paths := range stores(t, authority, issue(t, &authority)) {
		t.Run(format, func(t *testing.T) {
			cfg := secureDatabase(t, authority, tls.NoClientCert)
			cfg.TrustStorePath, cfg.TrustStorePass = paths[0], secret
			require.NoError(t, connect(t, cfg))

			cfg.ClusterNodes = secureDatabase(t, authority, tls.RequireAndVerifyClientCert).ClusterNodes
			require.Error(t, connect(t, cfg))
			cfg.KeyStorePath, cfg.KeyStorePass = paths[1], secret
			require.NoError(t, connect(t, cfg))
		})
	}
}

func TestUntrustedAuthorityIsNoOutage(t *testing.T) {
	other := issue(t, nil)
	for _, path := range []string{"", stores(t, other, other)["PEM"][0]} {
		cfg := secureDatabase(t, issue(t, nil), tls.NoClientCert)
		cfg.TrustStorePath = path
		err := connect(t, cfg)
		require.ErrorContains(t, err, "SW_STORAGE_ES_SSL_JKS_PATH")
		require.NotErrorIs(t, err, storage.ErrUnavailable)
	}
}

func TestBadStores(t *testing.T) {
	authority := issue(t, nil)
	paths := stores(t, authority, issue(t, &authority))
	cfg := settingsFor(t, httptest.NewServer(demanding("")))
	refused := func(key string, security elasticsearch.Security, want string) {
		cfg.Protocol, cfg.Security = "https", security
		err := connect(t, cfg)
		require.ErrorContains(t, err, key)
		require.ErrorContains(t, err, want)
	}
	for want, files := range map[string][]string{
		"the password is wrong":       {paths["JKS"][0], paths["JKS"][1], paths["PKCS12"][0], paths["PKCS12"][1]},
		"is not PEM, PKCS #12 or JKS": {save(t, ""), save(t, secret)},
		"convert it to PEM":           {save(t, string(authority.Leaf.Raw))},
		"missing.jks":                 {t.TempDir() + "/missing.jks"},
		"certificate":                 {save(t, "-----BEGIN "+secret)},
	} {
		for _, path := range files {
			refused("trustStorePath", elasticsearch.Security{TrustStorePath: path, TrustStorePass: secret + "!"}, want)
			refused("keyStorePath", elasticsearch.Security{KeyStorePath: path, KeyStorePass: secret + "!"}, want)
		}
	}
	for _, format := range []string{"PEM", "PKCS12", "JKS"} {
		refused("keyStorePath", elasticsearch.Security{KeyStorePath: paths[format][0], KeyStorePass: secret}, "its private key")
	}
}

func TestStorePasswordsFromTheSecretsFile(t *testing.T) {
	authority := issue(t, nil)
	paths := stores(t, authority, issue(t, &authority))["JKS"]
	cfg := secureDatabase(t, authority, tls.RequireAndVerifyClientCert)
	cfg.TrustStorePath, cfg.KeyStorePath = paths[0], paths[1]
	cfg.SecretsManagementFile = save(t, "trustStorePass="+secret+"\nkeyStorePass="+secret)
	require.NoError(t, connect(t, cfg))
}
