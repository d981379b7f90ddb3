package cluster

import (
	"context"
	"slices"
	"time"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/removal"
)

// observedID is the Consul ID that a cluster had at one place, as placeOf returns it.
type observedID struct{ place, consulID string }

// placeOf is placement.PlaceOf, and also tells a cluster from an earlier one of its name.
func placeOf(cluster *v1beta1.ConsulCluster) string {
	return string(cluster.UID) + " " + placement.PlaceOf(cluster)
}

// moved reports whether a cluster has been pointed elsewhere since its status.store was seen.
func moved(cluster *v1beta1.ConsulCluster) bool {
	if cluster.Status.StoreAt == "" {
		// A release before 0.3.0 wrote the status, so any edit since may have been of the address.
		return cluster.Status.ObservedGeneration != cluster.Generation
	}
	return cluster.Status.StoreAt != placement.PlaceOf(cluster)
}

// consulIDOf returns the Consul ID that a cluster was last seen with. A cluster that is down keeps its ID, so that no
// other takes over its Consul meanwhile.
func (r *Reconciler) consulIDOf(cluster *v1beta1.ConsulCluster) string {
	seen, ok := r.consulIDs[cluster.Name]
	switch {
	case ok && seen.place == placeOf(cluster):
		return seen.consulID
	case !moved(cluster):
		return cluster.Status.Store
	}
	return ""
}

// holdMove returns the hold of an edit that has led a cluster to another Consul than the one with its entries, or nil.
func holdMove(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster, consulID string) (*v1beta1.HeldRemoval, error) {
	before := cluster.Status
	switch {
	case !moved(cluster) || before.Store == "" || consulID == before.Store:
		return nil, nil
	case consulID == "" && removal.Has(before.HeldRemoval, v1beta1.HoldOtherConsul):
		// The hold stands until the address has answered.
		return before.HeldRemoval, nil
	case consulID == "":
		return nil, nil
	}
	tallies, err := world.Tallies(ctx, cluster)
	if err != nil || tallies[0].Total == 0 {
		return nil, err
	}
	return removal.OtherConsul(cluster, consulID, tallies[0].Total, time.Now()), nil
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
