package inventory

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/cli/installation"
	"lictor.dev/lictor/internal/cli/simulate"
	"lictor.dev/lictor/internal/cli/source"
	"lictor.dev/lictor/internal/kube/names"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/rollout"
)

// claimant is an object's claim on an entry, through one ConsulCluster.
type claimant struct {
	simulate.Claimant
	cluster string
}

func (c claimant) owner(installation string) entry.Owner {
	return entry.Owner{Installation: installation, Namespace: c.Entry.GetNamespace(), Name: c.Entry.GetName()}
}

// readObjects returns an empty set where Lictor is not installed.
func readObjects(ctx context.Context, reader client.Reader) (*source.Set, error) {
	var apps v1beta1.ApplicationList
	if err := reader.List(ctx, &apps); meta.IsNoMatchError(err) {
		return &source.Set{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("listing Applications: %w", err)
	}
	set, err := source.Stored(ctx, reader, metav1.NamespaceAll)
	if err != nil {
		return nil, err
	}
	var namespaces corev1.NamespaceList
	var fleets v1beta1.FleetList
	if err := cmp.Or(reader.List(ctx, &namespaces), reader.List(ctx, &fleets)); err != nil {
		return nil, fmt.Errorf("listing namespaces and Fleets: %w", err)
	}
	set.Fleets, set.Namespaces = fleets.Items, map[string]*corev1.Namespace{}
	for i := range namespaces.Items {
		set.Namespaces[namespaces.Items[i].Name] = &namespaces.Items[i]
	}
	// An Application answers for the entries of an object that was deleted by hand.
	for i := range apps.Items {
		for _, standIn := range rollout.AllDeleted(&apps.Items[i]) {
			origin := &source.Origin{Object: standIn.KindName() + " " + client.ObjectKeyFromObject(standIn).String()}
			set.Entries = append(set.Entries, &source.Declaration{Origin: origin, Entry: standIn, Paths: placement.StoredPaths})
		}
	}
	return set, nil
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

// findInstallation returns the operator's owner id.
func findInstallation(ctx context.Context, reader client.Reader, h *Holdings, claims map[entry.Key][]claimant) (string, error) {
	deployments, err := installation.Deployments(ctx, reader)
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	byDefault := false
	if len(deployments) == 1 {
		pod := deployments[0].Spec.Template.Spec
		if id := installation.Flag(pod, "owner-id"); entry.ValidInstallation(id) {
			return id, nil
		} else if id == "" {
			byDefault = !slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool {
				return len(c.EnvFrom) > 0 || slices.ContainsFunc(c.Env, func(v corev1.EnvVar) bool { return v.Name == names.Variable("owner-id") && v.ValueFrom != nil })
			})
		}
	}
	// Where the operator's settings are out of sight, the entries that its objects own bear its name.
	votes := map[string]int{}
	for key, claimants := range claims {
		for _, c := range claimants {
			if e := h.entries.Get(key); e != nil && c.Item.Current && c.Item.ConsulID == cmp.Or(h.store, c.Item.ConsulID) && e.Owner() == c.owner(e.Owner().Installation) {
				votes[e.Owner().Installation]++
			}
		}
	}
	if !byDefault && len(votes) > 0 {
		return slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return votes[a] - votes[b] }), nil
	}
	var system corev1.Namespace
	if err := reader.Get(ctx, client.ObjectKey{Name: metav1.NamespaceSystem}, &system); err != nil {
		return "", fmt.Errorf("reading the installation's identity, as --owner-id is not set: %w", err)
	}
	return string(system.UID), nil
}
