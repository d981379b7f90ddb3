package consul

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/hashicorp/consul/api"
)

// Identity is what a cluster says of itself.
type Identity struct {
	// Version is empty if the token may not read the agent.
	Version    string
	Datacenter string
	// Primary is the datacenter that Consul sends every write to. It is empty if unknown.
	Primary string
	// TrustDomain is shared by federated datacenters. It is empty where the mesh is off.
	TrustDomain string
}

// ConsulID names the set of config entries that config leads to.
func (i Identity) ConsulID(config Config) string {
	id := cmp.Or(i.TrustDomain, config.Address)
	if config.Partition != "" && config.Partition != "default" {
		id += "/" + config.Partition
	}
	return id
}

// Identify asks the cluster who it is. It fails if the token is unknown, or missing where one is needed.
// From then on the client reads entries in the primary datacenter: a secondary has its own indexes, and would
// lose every compare-and-set.
func Identify(ctx context.Context, c *Client, config Config) (Identity, error) {
	var identity Identity
	var agent struct {
		Config struct {
			Version, Datacenter, PrimaryDatacenter string
			Server                                 bool
		}
	}
	agentErr := get(ctx, c, "/v1/agent/self", &agent)
	if agentErr != nil && ClassOf(agentErr) != Denied {
		return identity, agentErr
	}
	identity.Version, identity.Datacenter = agent.Config.Version, agent.Config.Datacenter
	if agentErr != nil {
		// Any chain names its datacenter, and reading one takes only the rights that syncing does.
		var chain struct{ Chain struct{ Datacenter string } }
		if err := get(ctx, c, "/v1/discovery-chain/consul", &chain); ClassOf(err) == Denied && config.anonymous() {
			return identity, &Error{Status: http.StatusForbidden, Message: "Consul needs an ACL token: set spec.tokenSecretRef or spec.login"}
		} else if worthRepeating(err) {
			return identity, err
		}
		identity.Datacenter = chain.Chain.Datacenter
	}
	if config.Datacenter != "" {
		identity.Datacenter = config.Datacenter
	}
	identity.Primary = agent.Config.PrimaryDatacenter
	if !agent.Config.Server {
		// A client agent need not know. With ACLs, a secondary replicates them from the primary, and tells anyone.
		var replication struct{ SourceDatacenter string }
		if err := get(ctx, c, "/v1/acl/replication", &replication); worthRepeating(err) {
			return identity, err
		}
		identity.Primary = cmp.Or(replication.SourceDatacenter, identity.Primary)
	}
	c.primary.Store(new(identity.Primary))

	var roots struct{ TrustDomain string }
	if err := get(ctx, c, "/v1/connect/ca/roots", &roots); err != nil {
		if ClassOf(err) == Unsupported && config.Partition == "" {
			return identity, nil
		}
		return identity, err
	}
	identity.TrustDomain = roots.TrustDomain
	return identity, nil
}

func get[T any](ctx context.Context, c *Client, path string, into *T) error {
	var raw json.RawMessage
	if _, err := c.query(ctx, path, &raw, api.QueryOptions{}); err != nil {
		return err
	}
	if err := json.Unmarshal(raw, into); err != nil {
		return fmt.Errorf("reading %s: %w", path, err)
	}
	return nil
}
