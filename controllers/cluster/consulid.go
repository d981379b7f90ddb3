package cluster

import (
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/placement"
)

type observedID struct{ place, consulID string }

// placeOf identifies what decides a cluster's store.
func placeOf(cluster *v1beta1.ConsulCluster) string {
	return strings.Join([]string{string(cluster.UID), cluster.Spec.Address, cluster.Spec.Datacenter, cluster.Spec.Partition}, " ")
}

// consulIDOf returns the store that a cluster was last seen at. A cluster that is down keeps its claim on it.
func (r *Reconciler) consulIDOf(cluster *v1beta1.ConsulCluster) string {
	seen, ok := r.consulIDs[cluster.Name]
	switch {
	case ok && seen.place == placeOf(cluster):
		return seen.consulID
	case !ok && cluster.Status.ObservedGeneration == cluster.Generation:
		return cluster.Status.Store
	}
	return ""
}

// observeConsulID records a cluster's store, and has the others look again if it changed.
func (r *Reconciler) observeConsulID(world *lookup.World, name string, seen observedID) {
	if before, ok := r.consulIDs[name]; !ok || before.consulID != seen.consulID {
		for _, other := range world.Clusters {
			if other.Name != name {
				r.wake.Add(request(other.Name))
			}
		}
	}
	if r.consulIDs[name] = seen; seen == (observedID{}) {
		delete(r.consulIDs, name)
	}
}

// olderDuplicate returns the cluster that has the same store and keeps it. Creation times are in whole seconds,
// so among equals the one that already works keeps it.
func (r *Reconciler) olderDuplicate(world *lookup.World, cluster *v1beta1.ConsulCluster, consulID string) *v1beta1.ConsulCluster {
	if consulID == "" {
		return nil
	}
	duplicates := slices.DeleteFunc(slices.Clone(world.Clusters), func(other *v1beta1.ConsulCluster) bool { return r.consulIDOf(other) != consulID })
	working := func(c *v1beta1.ConsulCluster) bool {
		return c.Status.Store == consulID && conditions.Ready(c.Status.Observation).Reason != string(v1beta1.ReasonConflict)
	}
	keeper := slices.MinFunc(duplicates, func(a, b *v1beta1.ConsulCluster) int {
		switch {
		case !a.CreationTimestamp.Equal(&b.CreationTimestamp) || working(a) == working(b):
			return placement.BySeniority(a, b)
		case working(a):
			return -1
		}
		return 1
	})
	if keeper == cluster {
		return nil
	}
	return keeper
}
