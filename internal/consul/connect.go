package consul

import (
	"cmp"
	"context"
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
	// NamespacePolicy is the ACL policy for Consul namespaces that have to be created.
	NamespacePolicy string
	// Token and Login exclude each other.
	Token string
	Login Login
	// ACLToken is for ACL objects alone. ACLTrouble says why there is none although the cluster names one.
	ACLToken, ACLTrouble string
	// CA, ClientCert and ClientKey are PEM.
	CA, ClientCert, ClientKey string
	ServerName                string
}

// String keeps the token and key out of logs.
func (c Config) String() string { return c.Address }

func (c Config) anonymous() bool { return c.Token == "" && c.Login == Login{} }

// Connect returns a client that uses nothing but config, and bearers if that has a login. It does no I/O.
func Connect(config Config, bearers Bearers) (*Client, error) {
	transport, err := endpoint.Credentials{CA: config.CA, ClientCert: config.ClientCert, ClientKey: config.ClientKey, ServerName: config.ServerName}.Transport(RequestTimeout)
	if err != nil {
		return nil, err
	}
	// There is one connection for each kind's watch, and those of a listing, the writes and the probes.
	transport.MaxIdleConnsPerHost = 48
	// Compressing each long list costs Consul more than sending it does.
	transport.DisableCompression = true
	client, err := connectOver(transport, config, bearers)
	if err != nil {
		return nil, err
	}
	client.closeIdle = transport.CloseIdleConnections
	return client, nil
}

func connectOver(transport http.RoundTripper, config Config, bearers Bearers) (_ *Client, err error) {
	vetted := &answers{next: &throttle{next: transport}}
	c := &Client{config: config, anonymous: config.anonymous(), closeIdle: func() {}, answers: vetted}
	var authenticated http.RoundTripper = credentials{skipUnchanged{vetted}, config}
	if config.Login != (Login{}) {
		tokenless, err := newAPI(config, authenticated)
		if err != nil {
			return nil, err
		}
		c.login = &loginSession{Login: config.Login, bearers: bearers, acl: tokenless.ACL()}
		authenticated = loggedIn{authenticated, c.login}
	}
	c.acl = newACLs(c)
	c.acl.token = config.ACLToken
	c.acl.missing = config.ACLTrouble
	if config.ACLToken == "" && config.ACLTrouble == "" {
		c.acl.missing = "the ConsulCluster has no spec.acl, so Lictor leaves its ACLs alone"
	}
	c.api, err = newAPI(config, authenticated)
	if err != nil {
		return nil, err
	}
	return c, nil
}

// placeholder is a token and a namespace that credentials takes out again. The library would fill empty ones from the environment.
const placeholder = "(none)"

func newAPI(config Config, transport http.RoundTripper) (*api.Client, error) {
	scheme, rest, _ := strings.Cut(config.Address, "://")
	return api.NewClient(&api.Config{
		Address:    strings.ToLower(scheme) + "://" + strings.TrimRight(rest, "/"),
		Scheme:     "http",
		Datacenter: config.Datacenter,
		Token:      placeholder,
		Namespace:  placeholder,
		HttpClient: endpoint.Client(transport),
	})
}

type tokenKey struct{}

// WithToken returns a context whose requests have that token in place of the client's.
func WithToken(ctx context.Context, token string) context.Context {
	return context.WithValue(ctx, tokenKey{}, token)
}

func tokenIn(ctx context.Context) (token string, found bool) {
	token, found = ctx.Value(tokenKey{}).(string)
	return token, found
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
	if token, _ := tokenIn(request.Context()); cmp.Or(token, c.config.Token) != "" {
		request.Header.Set("X-Consul-Token", cmp.Or(token, c.config.Token))
	}
	query := request.URL.Query()
	query.Del("partition")
	if c.config.Partition != "" {
		query.Set("partition", c.config.Partition)
	}
	if !c.config.Namespaced || query.Get("ns") == placeholder {
		query.Del("ns")
	}
	request.URL.RawQuery = query.Encode()
	return c.next.RoundTrip(request)
}
