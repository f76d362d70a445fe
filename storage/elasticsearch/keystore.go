package elasticsearch

import (
	"bytes"
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"software.sslmate.com/src/go-pkcs12"

	"github.com/windhover-apm/windhover/config"
)

// readAuthorities returns every certificate of a store.
func readAuthorities(path string, password config.Secret) (*x509.CertPool, error) {
	store, err := readStore(path, string(password))
	if err != nil {
		return nil, err
	}
	pool := x509.NewCertPool()
	if !pool.AppendCertsFromPEM(store) {
		return nil, errors.New("holds no certificate")
	}
	return pool, nil
}

// readIdentity returns the private key of a store, with its certificates.
func readIdentity(path string, password config.Secret) (tls.Certificate, error) {
	store, err := readStore(path, string(password))
	if err != nil {
		return tls.Certificate{}, err
	}
	identity, err := tls.X509KeyPair(store, store)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("want a certificate and its private key, which in PEM is not encrypted: %w", err)
	}
	return identity, nil
}

// readStore returns a trust or key store as PEM, with a key's own certificate first.
// The content tells the format, since keytool writes PKCS #12 into files named .jks.
func readStore(path, password string) ([]byte, error) {
	content, err := readFile(path)
	switch {
	case err != nil:
		return nil, err
	case bytes.HasPrefix(content, []byte("\xfe\xed\xfe\xed")):
		return jksToPEM(content, []byte(password))
	case bytes.Contains(content, []byte("-----BEGIN ")):
		return content, nil
	case bytes.HasPrefix(content, []byte{0x30}): // an ASN.1 sequence
		return pkcs12ToPEM(content, password)
	default:
		return nil, errors.New("is not PEM, PKCS #12 or JKS")
	}
}

func jksToPEM(content, password []byte) ([]byte, error) {
	store := keystore.New(keystore.WithOrderedAliases(), keystore.WithCaseExactAliases())
	if err := store.Load(bytes.NewReader(content), password); err != nil {
		return nil, fmt.Errorf("the password is wrong, or the JKS file is damaged: %w", err)
	}
	var identities, authorities []byte
	for _, alias := range store.Aliases() {
		if trusted, err := store.GetTrustedCertificateEntry(alias); err == nil {
			authorities = appendCertificate(authorities, trusted.Certificate.Content)
			continue
		}
		entry, err := store.GetPrivateKeyEntry(alias, password)
		if err != nil {
			return nil, fmt.Errorf("the key %q must have the store's password: %w", alias, err)
		}
		identities = appendKey(identities, entry.PrivateKey)
		for _, certificate := range entry.CertificateChain {
			identities = appendCertificate(identities, certificate.Content)
		}
	}
	return slices.Concat(identities, authorities), nil
}

func pkcs12ToPEM(content []byte, password string) ([]byte, error) {
	var store []byte
	certificates, trustErr := pkcs12.DecodeTrustStore(content, password)
	if errors.Is(trustErr, pkcs12.ErrIncorrectPassword) {
		return nil, errors.New("the password is wrong")
	}
	if trustErr != nil {
		key, first, others, err := pkcs12.DecodeChain(content, password)
		if err != nil {
			return nil, fmt.Errorf("is not PKCS #12 with one private key or with certificates that keytool marked as trusted, so convert it to PEM: %w", err)
		}
		encoded, err := x509.MarshalPKCS8PrivateKey(key)
		if err != nil {
			return nil, err
		}
		store, certificates = appendKey(store, encoded), slices.Insert(others, 0, first)
		// keytool keeps the order of import, in which authorities may come before the key's own chain.
		if own := slices.IndexFunc(certificates, func(c *x509.Certificate) bool { return certifies(c, key) }); own > 0 {
			certificates = slices.Concat(certificates[own:], certificates[:own])
		}
	}
	for _, certificate := range certificates {
		store = appendCertificate(store, certificate.Raw)
	}
	return store, nil
}

func certifies(certificate *x509.Certificate, key crypto.PrivateKey) bool {
	signer, signs := key.(crypto.Signer)
	public, compares := certificate.PublicKey.(interface{ Equal(crypto.PublicKey) bool })
	return signs && compares && public.Equal(signer.Public())
}

func appendKey(store, pkcs8 []byte) []byte {
	return append(store, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8})...)
}

func appendCertificate(store, der []byte) []byte {
	return append(store, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})...)
}
