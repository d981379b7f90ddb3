package consul

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/health"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// Instances selects some instances of a service, in the datacenter that the client addresses.
type Instances struct {
	// Namespace is Consul's, and Filter an expression as a resolver's subset has it.
	Namespace, Service, Filter string
}

func (i Instances) resolver() entry.Key {
	return entry.NewKey(kinds.ServiceResolver, i.Namespace, i.Service)
}

// Subset returns the instances that a subset of the service has, by the resolver that Consul holds.
func (c *Client) Subset(ctx context.Context, service Instances, name string) (Instances, error) {
	resolver, err := c.Get(ctx, service.resolver())
	if err != nil {
		return service, err
	}
	if resolver == nil {
		return service, fmt.Errorf("there is no %s to define subset %q", service.resolver(), name)
	}
	subset, found := resolver.Body.(*v1beta1.ServiceResolverEntry).Subsets[name]
	if !found {
		return service, fmt.Errorf("%s has no subset %q", service.resolver(), name)
	}
	service.Filter = subset.Filter
	return service, nil
}

var errHidden = errors.New(`the answer hides instances from Lictor's token, which needs node:read and service:read; ` +
	"`lictor acl init` updates its policy")

// listHealth reads one of the lists. It fails if ACLs hid any of it.
func (c *Client) listHealth(ctx context.Context, path string, i Instances) ([]census.Instance, error) {
	selection := census.Selection{Place: census.PlaceOf(plainNamespace(i.Namespace), i.Service, ""), Filter: i.Filter}
	instances, hidden, err := c.listInstances(ctx, path, selection)
	if hidden {
		return nil, errHidden
	}
	return instances, err
}

// Count counts the instances that the mesh routes to. Where those are sidecars, the filter applies to them, as it does in
// the mesh, and one passes only together with its instance. A service that has no sidecar at all is counted by itself.
func (c *Client) Count(ctx context.Context, i Instances) (count health.Count, err error) {
	all := Instances{Namespace: i.Namespace, Service: i.Service}
	counted, err := c.listHealth(ctx, connectPath, all)
	if err != nil {
		return count, err
	}
	count.Sidecars = len(counted) > 0
	switch {
	case !count.Sidecars:
		counted, err = c.listHealth(ctx, servicePath, i)
	case i.Filter != "":
		counted, err = c.listHealth(ctx, connectPath, i)
	}
	var behind []census.Instance
	if count.Sidecars && err == nil {
		behind, err = c.listHealth(ctx, servicePath, all)
	}
	if err != nil {
		return count, err
	}
	count.Passing = census.Usable(counted, behind, census.Passing)
	count.Total = len(counted)
	return count, nil
}

// AwaitHealth blocks for up to wait until a service's instances, or else its sidecars, have changed since index, and
// returns the next index. It only says when to Count: Consul may serve it from a stream, which does not tell what ACLs hid.
func (c *Client) AwaitHealth(ctx context.Context, i Instances, sidecars bool, index uint64, wait time.Duration) (uint64, error) {
	path := servicePath
	if sidecars {
		path = connectPath
	}
	options := api.QueryOptions{Namespace: c.namespace(i.resolver()), Filter: i.Filter, WaitIndex: max(index, 1), WaitTime: wait}
	meta, err := c.query(ctx, path+i.Service, new(json.RawMessage), options)
	if err != nil {
		return 0, err
	}
	return meta.LastIndex, nil
}
