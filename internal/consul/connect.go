package consul

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/consul/api"
)

// Config says how to reach a Consul cluster. Two equal configs are the same connection.
type Config struct {
	Address, Datacenter, Partition string
	// Namespaced turns on Consul Enterprise's namespaces.
	Namespaced bool
	Token      string
	// CA, ClientCert and ClientKey are PEM.
	CA, ClientCert, ClientKey string
	ServerName                string
}

// String keeps the token and key out of logs.
func (c Config) String() string { return c.Address }

// Connect returns a client that uses nothing but config. It does no I/O.
func Connect(config Config) (*Client, error) {
	tlsConfig := &tls.Config{MinVersion: tls.VersionTLS12, ServerName: config.ServerName}
	if config.CA != "" {
		tlsConfig.RootCAs = x509.NewCertPool()
		if !tlsConfig.RootCAs.AppendCertsFromPEM([]byte(config.CA)) {
			return nil, errors.New("the CA holds no PEM certificate")
		}
	}
	if config.ClientCert != "" || config.ClientKey != "" {
		certificate, err := tls.X509KeyPair([]byte(config.ClientCert), []byte(config.ClientKey))
		if err != nil {
			return nil, fmt.Errorf("reading the client certificate: %w", err)
		}
		tlsConfig.Certificates = []tls.Certificate{certificate}
	}
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: RequestTimeout, KeepAlive: 15 * time.Second}).DialContext,
		TLSClientConfig:     tlsConfig,
		TLSHandshakeTimeout: RequestTimeout,
		// One connection for each kind's watch, and a few for writes and probes.
		MaxIdleConnsPerHost: 20,
		IdleConnTimeout:     90 * time.Second,
		// Compressing each long list costs Consul more than sending it does.
		DisableCompression: true,
	}
	vetted := &answers{next: transport}
	scheme, rest, _ := strings.Cut(config.Address, "://")
	client, err := api.NewClient(&api.Config{
		Address:    strings.ToLower(scheme) + "://" + strings.TrimRight(rest, "/"),
		Scheme:     "http",
		Datacenter: config.Datacenter,
		HttpClient: &http.Client{
			Transport: credentials{skipUnchanged{vetted}, config},
			// A redirect could lead the token anywhere.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	})
	if err != nil {
		return nil, err
	}
	return &Client{api: client, namespaced: config.Namespaced, closeIdle: transport.CloseIdleConnections, answers: vetted}, nil
}

// credentials sets the token and tenancy of each request. Left to the library, they would fall back to the
// process's CONSUL_* variables, and one cluster's token could reach another.
type credentials struct {
	next   http.RoundTripper
	config Config
}

func (c credentials) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Del("X-Consul-Token")
	if c.config.Token != "" {
		request.Header.Set("X-Consul-Token", c.config.Token)
	}
	query := request.URL.Query()
	query.Del("partition")
	if c.config.Partition != "" {
		query.Set("partition", c.config.Partition)
	}
	if !c.config.Namespaced {
		query.Del("ns")
	}
	request.URL.RawQuery = query.Encode()
	return c.next.RoundTrip(request)
}
