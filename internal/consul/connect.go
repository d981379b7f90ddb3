package consul

import (
	"net/http"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/endpoint"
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
	transport, err := endpoint.Credentials{CA: config.CA, ClientCert: config.ClientCert, ClientKey: config.ClientKey, ServerName: config.ServerName}.Transport(RequestTimeout)
	if err != nil {
		return nil, err
	}
	// One connection for each kind's watch, and a few for writes and probes.
	transport.MaxIdleConnsPerHost = 20
	// Compressing each long list costs Consul more than sending it does.
	transport.DisableCompression = true
	vetted := &answers{next: transport}
	scheme, rest, _ := strings.Cut(config.Address, "://")
	client, err := api.NewClient(&api.Config{
		Address:    strings.ToLower(scheme) + "://" + strings.TrimRight(rest, "/"),
		Scheme:     "http",
		Datacenter: config.Datacenter,
		HttpClient: endpoint.Client(credentials{skipUnchanged{vetted}, config}),
	})
	if err != nil {
		return nil, err
	}
	return &Client{api: client, namespaced: config.Namespaced, anonymous: config.Token == "", closeIdle: transport.CloseIdleConnections, answers: vetted}, nil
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
