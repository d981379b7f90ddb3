// Package reach connects a command to one Consul, by the environment or by a ConsulCluster, and finds out which it is.
package reach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/consul/api"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/consul"
	"lictor.dev/lictor/internal/mesh/conditions"
)

// Options replace what the environment or a ConsulCluster says. Each may be empty.
type Options struct {
	Address, Datacenter string
	TokenFile, CAFile   string
	// OperatorNamespace has a ConsulCluster's Secrets.
	OperatorNamespace string
	// ForACLs is set for a command that makes the operator's credentials. It uses the cluster's token for ACLs, and never logs in.
	ForACLs bool
}

// Consul is one that has answered. Its client covers every namespace, if it has any.
type Consul struct {
	*consul.Client `json:"-"`
	Address        string `json:"address"`
	Datacenter     string `json:"datacenter,omitempty"`
	// Name is that of the first of Clusters.
	Name string `json:"cluster,omitempty"`

	// Partition is the one that requests name, if they name one.
	Partition string `json:"-"`
	// ID is as in a ConsulCluster's status.store. It is empty where the mesh is off.
	ID string `json:"-"`
	// Clusters lead to this Consul: federated datacenters may be several. Of Perhaps that is not known, and Others do not.
	Clusters, Perhaps, Others []*v1beta1.ConsulCluster `json:"-"`
	// Notes say what of a ConsulCluster could not be used.
	Notes []string `json:"-"`

	// unconfirmed is set if only the user's word says that it is the cluster of that name.
	unconfirmed bool
	close       func()
}

// ByEnvironment connects as the consul command does. stored may be nil.
func ByEnvironment(ctx context.Context, options Options, stored *source.Set) (*Consul, error) {
	config := api.DefaultConfig()
	config.Address = cmp.Or(options.Address, config.Address)
	config.Datacenter = options.Datacenter
	config.TLSConfig.CAFile = cmp.Or(options.CAFile, config.TLSConfig.CAFile)
	config.TokenFile = cmp.Or(options.TokenFile, config.TokenFile)
	if _, err := readFlagFile("--consul-token-file", options.TokenFile); err != nil {
		return nil, err
	}
	connection, err := api.NewClient(config)
	if err != nil {
		return nil, fmt.Errorf("the settings for Consul: %w", err)
	}
	client := consul.Wrap(connection, consul.Config{Token: config.Token})
	c := &Consul{Address: config.Address + config.PathPrefix, close: config.HttpClient.CloseIdleConnections}
	if err := c.meet(ctx, client, config.Partition, stored); err != nil {
		return nil, err
	}
	c.Datacenter = cmp.Or(options.Datacenter, c.Datacenter)
	return c, nil
}

// readFlagFile returns nothing for a flag that was not given.
func readFlagFile(flag, path string) (string, error) {
	if path == "" {
		return "", nil
	}
	data, err := os.ReadFile(path)
	text := strings.TrimSpace(string(data))
	if err == nil && text == "" {
		err = errors.New(path + " is empty")
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	return text, nil
}

// meet asks the Consul who it is, and sorts the stored ConsulClusters by whether they lead to it.
func (c *Consul) meet(ctx context.Context, client *consul.Client, partition string, stored *source.Set) error {
	identity, enterprise, err := client.Describe(ctx)
	if err != nil {
		c.Close()
		return c.Explain(err)
	}
	c.Client = client.InNamespaces(enterprise)
	c.Datacenter = identity.Datacenter
	c.Partition = partition
	c.ID = idOf(identity.TrustDomain, partition)
	if stored == nil {
		return nil
	}
	for _, cluster := range stored.Clusters {
		switch {
		case differs(c.ID, cluster):
			c.Others = append(c.Others, cluster)
		case c.ID == "" || cluster.Status.Store == "":
			c.Perhaps = append(c.Perhaps, cluster)
		case conditions.Ready(cluster.Status.Observation).Reason == string(v1beta1.ReasonConflict):
			c.Clusters = append(c.Clusters, cluster)
		default:
			// Of several that share their entries, this one writes them.
			c.Clusters = slices.Insert(c.Clusters, 0, cluster)
		}
	}
	if len(c.Clusters) > 0 {
		c.Name = c.Clusters[0].Name
	}
	return nil
}

// idOf is empty without a trust domain. The operator then goes by the address, which a user may spell otherwise.
func idOf(trustDomain, partition string) string {
	if trustDomain == "" {
		return ""
	}
	return consul.Identity{TrustDomain: trustDomain}.ConsulID(consul.Config{Partition: partition})
}

// differs reports whether a cluster is known to lead to another Consul than the one with that ID.
func differs(id string, cluster *v1beta1.ConsulCluster) bool {
	store := cluster.Status.Store
	if strings.Contains(store, "://") {
		return id != ""
	}
	return store != "" && store != id
}

// Expect fails if this Consul is known not to be a ConsulCluster's. Otherwise it is taken to be that one from now on.
func (c *Consul) Expect(name string) error {
	named := func(cluster *v1beta1.ConsulCluster) bool { return cluster.Name == name }
	if i := slices.IndexFunc(c.Clusters, named); i >= 0 {
		c.Clusters[0], c.Clusters[i] = c.Clusters[i], c.Clusters[0]
		c.Name = name
		return nil
	}
	if len(c.Clusters) > 0 {
		return fmt.Errorf("the Consul at %s is not ConsulCluster %s, but %s", c.Address, name, c.Name)
	}
	if slices.ContainsFunc(c.Others, named) {
		return notTheCluster(c.Address, name)
	}
	if i := slices.IndexFunc(c.Perhaps, named); i >= 0 {
		c.Clusters = c.Perhaps[i : i+1]
	}
	c.Name = name
	c.unconfirmed = true
	return nil
}

func notTheCluster(address, name string) error {
	return fmt.Errorf("the Consul at %s is not ConsulCluster %s: it is not the one that the operator last saw there", address, name)
}

// String says which Consul it is, in a sentence.
func (c *Consul) String() string {
	text := "Asked the Consul at " + c.Address
	if c.Datacenter != "" {
		text += ", in datacenter " + c.Datacenter
	}
	switch {
	case c.unconfirmed:
		return text + ". Nothing confirms that it is ConsulCluster " + c.Name + "."
	case c.Name != "":
		return text + ", which is ConsulCluster " + c.Name + "."
	case len(c.Others) > 0:
		return text + ", which is NOT ConsulCluster " + strings.Join(NamesOf(c.Others), " or ") + "."
	}
	return text + "."
}

// NamesOf returns the names of some clusters.
func NamesOf(clusters []*v1beta1.ConsulCluster) []string {
	names := make([]string, len(clusters))
	for i, cluster := range clusters {
		names[i] = cluster.Name
	}
	return names
}

// Explain adds the address to a failure, since it may have come from a variable or a default.
func (c *Consul) Explain(err error) error { return fmt.Errorf("%w (Consul at %s)", err, c.Address) }

// Close logs out, if it has logged in.
func (c *Consul) Close() { c.close() }
