package consul

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
)

// NewestTested is the newest release of Consul that the tests have run against.
const NewestTested = "1.14.11"

// probeTimeout is how long a server may take to say who it is.
const probeTimeout = 5 * time.Second

// Identity is what a cluster says of itself.
type Identity struct {
	// Version is that of the agent which answered. It is empty if the token may not read the agent.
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

// Pulse is enough to tell whether a cluster is still the one that was identified, with all that was written to it.
type Pulse struct {
	TrustDomain string
	// Index is that of the last write to any config entry. It goes back in a restore.
	Index uint64
}

// Identify implements Server. From then on the client reads entries in the primary datacenter: a secondary has its own
// indexes, and would lose every compare-and-set.
func (c *Client) Identify(ctx context.Context) (Identity, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	identity, err := c.identifyAgent(ctx)
	if err != nil && c.isHeaderless(ctx) {
		identity, err = c.identifyAgent(ctx)
	}
	if err != nil {
		return identity, err
	}
	c.primary.Store(new(identity.Primary))
	identity.TrustDomain, err = c.TrustDomain(ctx)
	if err != nil || !c.config.Namespaced {
		return identity, err
	}
	return identity, c.refusesNamespaces(ctx)
}

// isHeaderless finds out whether an answer that was taken for a proxy's may have been Consul's, by a read that needs no login.
func (c *Client) isHeaderless(ctx context.Context) bool {
	if !c.answers.doubted.Swap(false) {
		return false
	}
	_, _, err := configEntries{c}.list(WithToken(ctx, ""), kinds.ProxyDefaults, api.QueryOptions{})
	return err == nil && c.answers.headerless.Load()
}

// refusesNamespaces returns the refusal of a request that names a namespace, which only Consul Enterprise takes.
func (c *Client) refusesNamespaces(ctx context.Context) error {
	if _, err := c.Get(ctx, entry.NewKey(kinds.ServiceDefaults, "", "consul")); ClassOf(err) == Unsupported {
		return err
	}
	return nil
}

// Describe is Identify for a command. It makes do with what the token may read, and leaves the client reading in the
// datacenter that it addresses, which may be all that is up.
func (c *Client) Describe(ctx context.Context) (identity Identity, enterprise bool, _ error) {
	domain, err := c.TrustDomain(ctx)
	if err != nil {
		return identity, false, err
	}
	identity, _ = c.identifyAgent(ctx)
	identity.TrustDomain = domain
	return identity, c.InNamespaces(true).refusesNamespaces(ctx) == nil, nil
}

type agentSelf struct {
	Config struct {
		Version, Datacenter, PrimaryDatacenter string
		Server                                 bool
	}
}

func (c *Client) identifyAgent(ctx context.Context) (Identity, error) {
	agent, _, err := read[agentSelf](ctx, c, "/v1/agent/self", api.QueryOptions{})
	identity := Identity{Version: agent.Config.Version, Datacenter: agent.Config.Datacenter, Primary: agent.Config.PrimaryDatacenter}
	if err != nil && ClassOf(err) != Denied {
		return identity, err
	}
	if err != nil {
		// Any chain names its datacenter, and reading one takes only the rights that syncing does.
		chain, _, err := read[struct{ Chain struct{ Datacenter string } }](ctx, c, "/v1/discovery-chain/consul", api.QueryOptions{})
		if ClassOf(err) == Denied && c.anonymous {
			return identity, &Error{Status: http.StatusForbidden, Message: "Consul needs an ACL token: set spec.tokenSecretRef or spec.login"}
		}
		if mayPass(err) {
			return identity, err
		}
		identity.Datacenter = chain.Chain.Datacenter
	}
	identity.Datacenter = cmp.Or(c.config.Datacenter, identity.Datacenter)
	if !agent.Config.Server {
		// A client agent need not know. With ACLs, a secondary replicates them from the primary, and tells anyone.
		replication, _, err := read[struct{ SourceDatacenter string }](ctx, c, "/v1/acl/replication", api.QueryOptions{})
		if mayPass(err) {
			return identity, err
		}
		identity.Primary = cmp.Or(replication.SourceDatacenter, identity.Primary)
	}
	return identity, nil
}

// mayPass reports whether asking again later may give an answer that this failure has not.
func mayPass(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return worthRepeating(err) || ok && (failure.throttled || failure.TimedOut)
}

// TrustDomain returns the Identity's. Consul tells it without a token.
func (c *Client) TrustDomain(ctx context.Context) (string, error) {
	roots, _, err := read[struct{ TrustDomain string }](ctx, c, "/v1/connect/ca/roots", api.QueryOptions{})
	if ClassOf(err) == Unsupported && c.config.Partition == "" {
		// The mesh is off.
		return "", nil
	}
	return roots.TrustDomain, err
}

// Probe implements Server.
func (c *Client) Probe(ctx context.Context) (Pulse, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	domain, err := c.TrustDomain(ctx)
	if err != nil {
		return Pulse{}, c.unlessBusy(err)
	}
	// All kinds share one index, and this list is the shortest.
	_, meta, err := configEntries{c}.list(ctx, kinds.ProxyDefaults, api.QueryOptions{})
	if err != nil {
		return Pulse{}, c.unlessBusy(err)
	}
	return Pulse{domain, meta.LastIndex}, nil
}

// unlessBusy replaces a failure with ErrBusy if the server has asked for fewer requests, or is still sending. A probe
// is then only stuck behind other requests, or behind a long list on a slow network.
func (c *Client) unlessBusy(err error) error {
	failure, ok := errors.AsType[*Error](err)
	if ok && (failure.throttled || failure.TimedOut && c.answers.silence() < probeTimeout/2) {
		return ErrBusy
	}
	return err
}
