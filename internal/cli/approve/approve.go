// Package approve finds the removal that a cluster's guard holds, and lets it go ahead.
package approve

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/removal"
)

// Find returns a ConsulCluster that holds a removal. If id is not empty, it must be that removal's.
func Find(ctx context.Context, c client.Reader, name, id string) (*v1beta1.ConsulCluster, error) {
	cluster := &v1beta1.ConsulCluster{}
	if err := c.Get(ctx, client.ObjectKey{Name: name}, cluster); err != nil {
		return nil, err
	}
	switch held := cluster.Status.HeldRemoval; {
	case held == nil:
		return nil, fmt.Errorf("ConsulCluster %q holds no removal", name)
	case id != "" && id != held.ID:
		return nil, fmt.Errorf("ConsulCluster %q holds no removal %s; it holds %s, of %d entries, which --dry-run shows", name, id, held.ID, held.Count)
	}
	return cluster, nil
}

// Grant approves the removal that the cluster held when it was read. If that has grown since, the id fits nothing.
func Grant(ctx context.Context, c client.Client, cluster *v1beta1.ConsulCluster) error {
	approved := cluster.DeepCopy()
	metav1.SetMetaDataAnnotation(&approved.ObjectMeta, v1beta1.ApproveRemovalAnnotation, cluster.Status.HeldRemoval.ID)
	return c.Patch(ctx, approved, client.MergeFrom(cluster))
}

// Entries lists what a cluster's hold is about, each entry with its object. It does not ask Consul which services run, so
// it may list some that are going anyway.
func Entries(ctx context.Context, c client.Reader, cluster *v1beta1.ConsulCluster) ([]string, error) {
	world, err := lookup.Load(ctx, c)
	if err != nil {
		return nil, err
	}
	tallies, err := world.Tallies(ctx, cluster)
	if err != nil {
		return nil, fmt.Errorf("listing the entries: %w", err)
	}
	var names []string
	for id := range (removal.Count{Cluster: cluster, Tally: tallies[0]}).Judge(nil).Held {
		names = append(names, fmt.Sprintf("%s (%s/%s)", id.Key, id.Object.Namespace, id.Object.Name))
	}
	slices.Sort(names)
	return names, nil
}
