package inventory

import (
	"context"
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/reach"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/mesh/entry"
)

// claimant is an object's claim on an entry, through one ConsulCluster.
type claimant struct {
	simulate.Claimant
	cluster string
}

func (c claimant) owner(id string) entry.Owner {
	return entry.Owner{Installation: id, Namespace: c.Entry.GetNamespace(), Name: c.Entry.GetName()}
}

// clustersOf returns the ConsulClusters that lead to the Consul. Federated datacenters may be several.
func (inv *Inventory) clustersOf(c *reach.Consul, stored *source.Set) ([]string, error) {
	switch {
	case len(c.Clusters) > 0:
		return reach.NamesOf(c.Clusters), nil
	case c.Name != "":
		// The user has named a cluster that none of their objects is on.
		return nil, nil
	case len(c.Perhaps) > 0 && len(stored.Clusters) > 1:
		return nil, fmt.Errorf("say with --target which ConsulCluster this Consul is: %s", strings.Join(reach.NamesOf(c.Perhaps), ", "))
	case len(c.Perhaps) == 0 && !stored.Sight.NoClusters:
		inv.note("No ConsulCluster leads to this Consul, so no entry is managed.")
	}
	return reach.NamesOf(c.Perhaps), nil
}

// findClaims adds to claims what the objects in Kubernetes want of the Consul.
func (inv *Inventory) findClaims(ctx context.Context, h *Holdings, kubernetes client.Reader, set *source.Set, claims map[entry.Key][]claimant) (err error) {
	inv.Clusters, err = inv.clustersOf(h.consul, set)
	if err != nil {
		return err
	}
	if inv.Installation == "" {
		inv.Installation, err = installation.OwnerID(ctx, kubernetes, set.Installations(h.entries, h.consul.ID), installation.Marks(h.entries))
		if err != nil {
			return err
		}
	}
	for _, cluster := range inv.Clusters {
		byKey, err := simulate.Claimants(set, inv.Installation, cluster, h.entries)
		if err != nil {
			return err
		}
		for key, claimants := range byKey {
			for _, c := range claimants {
				claims[key] = append(claims[key], claimant{c, cluster})
			}
		}
	}
	return nil
}
