// Package consul reads and writes entries over Consul's HTTP API.
package consul

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/hashicorp/consul/api"
	"k8s.io/utils/ptr"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Client talks to one partition of one Consul cluster.
type Client struct {
	api    *api.Client
	config Config
	// anonymous is set where requests are known to have no token.
	anonymous  bool
	closeIdle  func()
	answers    *answers
	acl        *acls
	namespaces knownNamespaces
	// login is nil where the token is given.
	login *loginSession
	// primary holds the datacenter that has the config entries, once Identify has found it.
	primary atomic.Pointer[string]
}

// Wrap returns a client over one that the caller has configured. Of config it goes by Namespaced, and by whether there is a Token.
func Wrap(client *api.Client, config Config) *Client {
	c := &Client{api: client, config: config, anonymous: config.anonymous(), closeIdle: func() {}, answers: &answers{}}
	c.acl = newACLs(c)
	return c
}

// InNamespaces returns a client over the same connection, which covers every Consul namespace or only the default one.
// It lasts until c is closed, and reads ACLs with its own token if there is none for them.
func (c *Client) InNamespaces(namespaced bool) *Client {
	config := c.config
	config.Namespaced = namespaced
	other := Wrap(c.api, config)
	other.acl.token = c.acl.token
	return other
}

// Namespaced reports whether the client covers every Consul namespace.
func (c *Client) Namespaced() bool { return c.config.Namespaced }

// API returns the library's client, for the requests that only a command makes.
func (c *Client) API() *api.Client { return c.api }

func (c *Client) datacenter() string { return ptr.Deref(c.primary.Load(), "") }

// DropIdle implements Server.
func (c *Client) DropIdle() { c.closeIdle() }

// Close logs out, if the client has logged in, and drops idle connections.
func (c *Client) Close() {
	if c.login != nil {
		c.login.close()
	}
	c.closeIdle()
}

func (c *Client) namespace(key entry.Key) string {
	if !c.config.Namespaced || key.Kind.Global {
		return ""
	}
	return cmp.Or(key.Namespace, "default")
}

// Get returns the entry at key, or nil if there is none.
func (c *Client) Get(ctx context.Context, key entry.Key) (*entry.Entry, error) {
	return c.Backend(key.Kind.API).Get(ctx, key)
}

// List returns all entries of a kind. An API that is switched off counts as lacking.
func (c *Client) List(ctx context.Context, kind *kinds.Kind) (Listing, error) {
	listing, err := c.Backend(kind.API).List(ctx, Query{Kind: kind})
	if failure, ok := errors.AsType[*Error](err); ok && failure.lacking {
		return Listing{Lacking: true}, nil
	}
	return listing, err
}
