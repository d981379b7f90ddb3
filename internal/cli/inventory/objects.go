package inventory

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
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
func (inv *Inventory) clustersOf(all []*v1beta1.ConsulCluster, store, target string) ([]string, error) {
	var known, same, unsure []string
	for _, cluster := range all {
		switch known = append(known, cluster.Name); {
		case store == "" || cluster.Status.Store == "":
			unsure = append(unsure, cluster.Name)
		case cluster.Status.Store == store:
			same = append(same, cluster.Name)
		}
	}
	switch {
	case target != "" && !slices.Contains(known, target):
		return nil, fmt.Errorf("--target: there is no ConsulCluster %q; the cluster has [%s]", target, strings.Join(known, ", "))
	case target != "" && !slices.Contains(same, target):
		if !slices.Contains(unsure, target) {
			inv.note("The status of ConsulCluster %s says that it leads to another Consul than this one.", target)
		}
		return []string{target}, nil
	case len(same) > 0:
		return same, nil
	case len(unsure) > 0 && len(known) > 1:
		return nil, fmt.Errorf("say with --target which ConsulCluster this Consul is: %s", strings.Join(unsure, ", "))
	case len(unsure) == 0:
		inv.note("No ConsulCluster leads to this Consul, so no entry is managed.")
	}
	return unsure, nil
}

// findClaims adds to claims what the objects in Kubernetes want of the Consul.
func (inv *Inventory) findClaims(ctx context.Context, h *Holdings, kubernetes client.Reader, target string, claims map[entry.Key][]claimant) error {
	set, err := source.StoredWhole(ctx, kubernetes)
	if err != nil {
		return err
	}
	inv.Clusters, err = inv.clustersOf(set.Clusters, h.store, target)
	if err != nil {
		return err
	}
	if inv.Installation == "" {
		inv.Installation, err = installation.OwnerID(ctx, kubernetes, set.Installations(h.entries, h.store))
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
