package consul

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/entry"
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

func (c *Client) health(ctx context.Context, i Instances, options api.QueryOptions) (json.RawMessage, *api.QueryMeta, error) {
	var raw json.RawMessage
	options.Namespace, options.Filter = c.namespace(i.resolver()), i.Filter
	meta, err := c.query(ctx, "/v1/health/service/"+i.Service, &raw, options)
	return raw, meta, err
}

var errHidden = errors.New(`the answer hides instances from Lictor's token, which needs node:read and service:read; ` +
	"`lictor acl init` updates its policy")

// Count returns how many instances pass every check, and how many there are. It fails if ACLs hid any.
func (c *Client) Count(ctx context.Context, i Instances) (passing, total int, err error) {
	raw, meta, err := c.health(ctx, i, api.QueryOptions{})
	if err != nil {
		return 0, 0, err
	}
	var instances []struct{ Checks []struct{ Status string } }
	if err := json.Unmarshal(raw, &instances); err != nil {
		return 0, 0, fmt.Errorf("reading the instances of %q: %w", i.Service, err)
	}
	// Consul does not tell a request without a token that it has hidden something.
	if meta.ResultsFilteredByACLs || len(instances) == 0 && c.anonymous && meta.DefaultACLPolicy == "deny" {
		return 0, 0, errHidden
	}
	for _, instance := range instances {
		passes := true
		for _, check := range instance.Checks {
			passes = passes && check.Status == api.HealthPassing
		}
		if passes {
			passing++
		}
	}
	return passing, len(instances), nil
}

// AwaitHealth blocks for up to wait until the instances have changed since index, and returns the next index. It only
// says when to Count: Consul may serve it from a stream, which does not tell what ACLs hid.
func (c *Client) AwaitHealth(ctx context.Context, i Instances, index uint64, wait time.Duration) (uint64, error) {
	_, meta, err := c.health(ctx, i, api.QueryOptions{WaitIndex: max(index, 1), WaitTime: wait})
	if err != nil {
		return 0, err
	}
	return meta.LastIndex, nil
}
