package server

import (
	"errors"
	"math"
	"net"
	"net/netip"
	"strings"

	"github.com/windhover-apm/windhover/config"
)

// Endpoints holds the keys that core.default and receiver-sharing-server.default have in common.
type Endpoints struct {
	RESTHost        string `yaml:"restHost"`
	RESTPort        int    `yaml:"restPort"`
	RESTContextPath string `yaml:"restContextPath"`
	GRPCHost        string `yaml:"gRPCHost"`
	GRPCPort        int    `yaml:"gRPCPort"`
	// MaxMessageSize limits gRPC messages and HTTP bodies, in bytes after decompression. 0 is no limit.
	MaxMessageSize                  int    `yaml:"maxMessageSize"`
	MaxConcurrentCallsPerConnection uint32 `yaml:"maxConcurrentCallsPerConnection"`
	GRPCSSLEnabled                  bool   `yaml:"gRPCSslEnabled"`
	GRPCSSLKeyPath                  string `yaml:"gRPCSslKeyPath"`
	GRPCSSLCertChainPath            string `yaml:"gRPCSslCertChainPath"`
}

// Config is the part of core.default that concerns ports, TLS and credentials. Port 0 picks a free one.
type Config struct {
	Endpoints `yaml:",inline"`
	// RESTIdleTimeOut is in milliseconds. 0 is no limit.
	RESTIdleTimeOut          int `yaml:"restIdleTimeOut"`
	HTTPMaxRequestHeaderSize int `yaml:"httpMaxRequestHeaderSize"`
	// GRPCSSLTrustedCAPath is for verifying other nodes. The core port never asks for a client certificate.
	GRPCSSLTrustedCAPath  string        `yaml:"gRPCSslTrustedCAPath"`
	ReadCredential        config.Secret `yaml:"readCredential"`
	AdminCredential       config.Secret `yaml:"adminCredential"`
	AllowAnonymousQueries bool          `yaml:"allowAnonymousQueries"`
	// TrustedHosts are the names, besides loopback ones, of web pages that are not foreign. "*" is all.
	TrustedHosts []string `yaml:"trustedHosts"`
}

// SharingConfig is receiver-sharing-server.default: the agents' token, and ports of their own.
// With port 0 agents use the core's port, and an empty host follows the core's.
type SharingConfig struct {
	Endpoints      `yaml:",inline"`
	Authentication config.Secret `yaml:"authentication"`
	// GRPCSSLTrustedCAsPath, if set, makes client certificates required.
	GRPCSSLTrustedCAsPath string `yaml:"gRPCSslTrustedCAsPath"`
}

// Validate names every key that has a bad value.
func (c Config) Validate() error {
	p := c.check()
	const noHost = "must not be empty; 127.0.0.1 is this machine only, and 0.0.0.0 every interface"
	p.require(c.RESTHost != "", "restHost", noHost)
	p.require(c.GRPCHost != "", "gRPCHost", noHost)
	p.require(c.RESTIdleTimeOut >= 0, "restIdleTimeOut", "must not be negative")
	p.require(c.HTTPMaxRequestHeaderSize >= 0, "httpMaxRequestHeaderSize", "must not be negative")
	p.require(c.ReadCredential == "" || c.ReadCredential != c.AdminCredential,
		"readCredential", "must differ from adminCredential, or every reader is an administrator")
	for _, host := range c.TrustedHosts {
		p.require(host == "*" || isHost(host), "trustedHosts", "want host names with no scheme, port or wildcard, not %q", host)
	}
	return errors.Join(p...)
}

// Validate names every key that has a bad value.
func (c SharingConfig) Validate() error {
	p := c.check()
	p.require(!c.GRPCSSLEnabled || c.GRPCPort != 0, "gRPCSslEnabled",
		"needs a gRPCPort of its own (SW_RECEIVER_GRPC_PORT); for TLS on the core's port set SW_CORE_GRPC_SSL_ENABLED")
	p.require(c.GRPCSSLEnabled || c.GRPCSSLTrustedCAsPath == "", "gRPCSslTrustedCAsPath",
		"client certificates are checked only with gRPCSslEnabled")
	return errors.Join(p...)
}

func (e Endpoints) check() problems {
	var p problems
	const badHost, badPort = "want a host name or an IP address with no port, not %q", "want 0 to 65535, not %d"
	p.require(e.RESTHost == "" || isHost(e.RESTHost), "restHost", badHost, e.RESTHost)
	p.require(e.GRPCHost == "" || isHost(e.GRPCHost), "gRPCHost", badHost, e.GRPCHost)
	p.require(e.RESTPort >= 0 && e.RESTPort <= math.MaxUint16, "restPort", badPort, e.RESTPort)
	p.require(e.GRPCPort >= 0 && e.GRPCPort <= math.MaxUint16, "gRPCPort", badPort, e.GRPCPort)
	p.require(!strings.ContainsAny(e.RESTContextPath, ":*?#% "), "restContextPath", "want a plain path such as /oap, not %q", e.RESTContextPath)
	p.require(e.MaxMessageSize >= 0, "maxMessageSize", "must not be negative")
	if e.GRPCSSLEnabled {
		p.require(e.GRPCSSLKeyPath != "", "gRPCSslKeyPath", "must be set with gRPCSslEnabled")
		p.require(e.GRPCSSLCertChainPath != "", "gRPCSslCertChainPath", "must be set with gRPCSslEnabled")
	}
	return p
}

func (e Endpoints) messageLimit() int {
	if e.MaxMessageSize == 0 {
		return math.MaxInt
	}
	return e.MaxMessageSize
}

type problems []error

func (p *problems) require(ok bool, key, format string, args ...any) {
	if !ok {
		*p = append(*p, config.Invalid(key, format, args...))
	}
}

func isHost(host string) bool {
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil || !strings.ContainsAny(host, ":/* ")
}

// hostOf returns the host of "host" or "host:port", without the brackets of an IPv6 address.
func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return strings.Trim(address, "[]")
}
