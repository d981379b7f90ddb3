package consul

import (
	"context"
	"sync"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/entry"
)

// knownNamespaces holds the names of the Consul namespaces that have been seen to exist.
type knownNamespaces struct{ sync.Map }

// inNamespace runs a write, after creating the Consul namespace that it goes to unless that exists.
func (c *Client) inNamespace(ctx context.Context, name string, write func() error) error {
	if name == "" || name == entry.Wildcard {
		return write()
	}
	if _, known := c.namespaces.Load(name); !known {
		if err := c.ensureNamespace(ctx, name); err != nil {
			return err
		}
		c.namespaces.Store(name, true)
	}
	err := write()
	if err != nil {
		// The namespace may have been deleted since it was last seen.
		c.namespaces.Delete(name)
	}
	return err
}

func (c *Client) ensureNamespace(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	existing, _, err := c.api.Namespaces().Read(name, (&api.QueryOptions{Datacenter: c.datacenter()}).WithContext(ctx))
	if err != nil || existing != nil {
		return classify(err)
	}
	namespace := &api.Namespace{Name: name, Meta: map[string]string{entry.SourceMeta: "kubernetes"}}
	if policy := c.config.NamespacePolicy; policy != "" {
		namespace.ACLs = &api.NamespaceACLConfig{PolicyDefaults: []api.ACLLink{{Name: policy}}}
	}
	_, _, err = c.api.Namespaces().Create(namespace, (&api.WriteOptions{Datacenter: c.datacenter()}).WithContext(ctx))
	return classify(err)
}
