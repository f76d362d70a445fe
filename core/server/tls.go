package server

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
)

// loadTLS reads PEM files. With clientCAs, a client must show a certificate that one of them signed.
func loadTLS(chainPath, keyPath, clientCAs string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(chainPath, keyPath)
	if err != nil {
		return nil, fmt.Errorf("gRPCSslCertChainPath and gRPCSslKeyPath: %w", err)
	}
	c := &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	if clientCAs == "" {
		return c, nil
	}
	pem, err := os.ReadFile(clientCAs)
	if err != nil {
		return nil, fmt.Errorf("gRPCSslTrustedCAsPath: %w", err)
	}
	c.ClientAuth, c.ClientCAs = tls.RequireAndVerifyClientCert, x509.NewCertPool()
	if !c.ClientCAs.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("gRPCSslTrustedCAsPath: %s holds no PEM certificate", clientCAs)
	}
	return c, nil
}
