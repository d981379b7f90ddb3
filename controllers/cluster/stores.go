package cluster

import (
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/placement"
)

type observedStore struct{ place, store string }

// placeOf identifies what decides a cluster's store.
func placeOf(cluster *v1beta1.ConsulCluster) string {
	return strings.Join([]string{string(cluster.UID), cluster.Spec.Address, cluster.Spec.Datacenter, cluster.Spec.Partition}, " ")
}

// storeOf returns the store that a cluster was last seen at. A cluster that is down keeps its claim on it.
func (r *Reconciler) storeOf(cluster *v1beta1.ConsulCluster) string {
	seen, ok := r.stores[cluster.Name]
	switch {
	case ok && seen.place == placeOf(cluster):
		return seen.store
	case !ok && cluster.Status.ObservedGeneration == cluster.Generation:
		return cluster.Status.Store
	}
	return ""
}

// observeStore records a cluster's store, and has the others look again if it changed.
func (r *Reconciler) observeStore(world *lookup.World, name string, seen observedStore) {
	if before, ok := r.stores[name]; !ok || before.store != seen.store {
		for _, other := range world.Clusters {
			if other.Name != name {
				r.wake.Add(request(other.Name))
			}
		}
	}
	if r.stores[name] = seen; seen == (observedStore{}) {
		delete(r.stores, name)
	}
}

// olderTwin returns the cluster that has the same store and keeps it. Creation times are in whole seconds,
// so among equals the one that already works keeps it.
func (r *Reconciler) olderTwin(world *lookup.World, cluster *v1beta1.ConsulCluster, store string) *v1beta1.ConsulCluster {
	if store == "" {
		return nil
	}
	twins := slices.DeleteFunc(slices.Clone(world.Clusters), func(other *v1beta1.ConsulCluster) bool { return r.storeOf(other) != store })
	working := func(c *v1beta1.ConsulCluster) bool {
		return c.Status.Store == store && conditions.Ready(c.Status.Observation).Reason != string(v1beta1.ReasonConflict)
	}
	keeper := slices.MinFunc(twins, func(a, b *v1beta1.ConsulCluster) int {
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
