package cluster

import (
	"slices"
	"strings"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/placement"
)

// observedID is the Consul ID that a cluster had at one place, as placeOf returns it.
type observedID struct{ place, consulID string }

// placeOf joins the fields that decide which Consul a cluster leads to.
func placeOf(cluster *v1beta1.ConsulCluster) string {
	return strings.Join([]string{string(cluster.UID), cluster.Spec.Address, cluster.Spec.Datacenter, cluster.Spec.Partition}, " ")
}

// consulIDOf returns the Consul ID that a cluster was last seen with. A cluster that is down keeps its ID, so that no
// other takes over its Consul meanwhile.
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

// observeConsulID remembers a cluster's Consul ID. If that has changed, the other clusters are reconciled again, since
// one of them may have the same ID.
func (r *Reconciler) observeConsulID(world *lookup.World, name string, seen observedID) {
	if before, ok := r.consulIDs[name]; !ok || before.consulID != seen.consulID {
		for _, other := range world.Clusters {
			if other.Name != name {
				r.wake.Add(request(other.Name))
			}
		}
	}
	r.consulIDs[name] = seen
	if seen == (observedID{}) {
		delete(r.consulIDs, name)
	}
}

// olderDuplicate returns the other cluster that has the same Consul ID and may write to that Consul, or nil. The
// oldest one may. Creation times are in whole seconds, so among equally old clusters the one that already works is
// chosen.
func (r *Reconciler) olderDuplicate(world *lookup.World, cluster *v1beta1.ConsulCluster, consulID string) *v1beta1.ConsulCluster {
	if consulID == "" {
		return nil
	}
	duplicates := slices.DeleteFunc(slices.Clone(world.Clusters), func(other *v1beta1.ConsulCluster) bool {
		return r.consulIDOf(other) != consulID
	})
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
