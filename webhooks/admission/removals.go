package admission

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/mesh/census"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/removal"
)

// foresightBudget limits the count behind a warning, which reads every object twice.
const foresightBudget = 2 * time.Second

// foresee warns of what an edit of a ConsulCluster or a Fleet would do to the entries in Consul.
func (h *handlers) foresee(ctx context.Context, v *verdict, edit func(*placement.World) *placement.World) {
	if len(v.errors) > 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, foresightBudget)
	defer cancel()
	clusters, before, after, err := h.tally(ctx, edit)
	if err != nil {
		v.warn("Lictor could not count the entries that this would remove: %v", err)
	}
	for i, cluster := range clusters {
		if shutOut := sets.List(sets.New(after[i].ShutOut...).Delete(before[i].ShutOut...)); len(shutOut) > 0 {
			v.warn("this shuts out the namespaces of %d entries on ConsulCluster %q: they stay in Consul, but are no longer synced: %s",
				len(shutOut), cluster.Name, entry.Summarize(shutOut))
		}
		warnOfRemovals(v, cluster, before[i], after[i])
	}
}

// warnOfRemovals warns of the removals that an edit adds. Admission never asks Consul, so it cannot tell which services run.
func warnOfRemovals(v *verdict, cluster *v1beta1.ConsulCluster, before, after removal.Tally) {
	known := sets.New[removal.ID]()
	for _, pending := range before.Pending {
		known.Insert(pending.ID)
	}
	var removed []entry.Key
	for _, pending := range after.Pending {
		if !known.Has(pending.ID) && !pending.Unwritten {
			removed = append(removed, pending.Key)
		}
	}
	if len(removed) == 0 {
		return
	}
	slices.SortFunc(removed, entry.Key.Compare)

	count := removal.Count{Cluster: cluster, Tally: after, Now: time.Now()}
	guarded := ""
	if hold := count.Judge(census.Uniform(count.Services(), census.Absent)).Hold; hold != nil {
		guarded = ", which its removal guard will hold, because " + removal.Doubts(hold)
	} else if count.Judge(nil).Hold != nil {
		guarded = ", which its removal guard may hold if their services have instances"
	}
	v.warn("this would remove %d of %d entries from ConsulCluster %q%s: %s", len(removed), after.Total, cluster.Name, guarded, entry.Summarize(removed))
}

// tally counts the pending removals on each cluster, before and after an edit.
func (h *handlers) tally(ctx context.Context, edit func(*placement.World) *placement.World) (clusters []*v1beta1.ConsulCluster, before, after []removal.Tally, err error) {
	if !h.synced.Load() {
		return nil, nil, nil, errors.New("it is starting")
	}
	world, err := lookup.Load(ctx, h.cached)
	if err != nil {
		return nil, nil, nil, err
	}
	edited := world.Suppose(ctx, edit(world.World))
	var present []*v1beta1.ConsulCluster
	for _, cluster := range world.Clusters {
		present, clusters = append(present, cluster), append(clusters, edited.Cluster(cluster.Name))
	}
	if slices.Contains(clusters, nil) {
		// It is being deleted, which removes nothing.
		return nil, nil, nil, nil
	}
	if before, err = world.Tallies(ctx, present...); err == nil {
		after, err = edited.Tallies(ctx, clusters...)
	}
	if err != nil {
		return nil, nil, nil, err
	}
	return clusters, before, after, nil
}

// checkApproval warns of a new approval that fits no hold.
func checkApproval(v *verdict, cluster, old *v1beta1.ConsulCluster) {
	id, held := cluster.Annotations[v1beta1.ApproveRemovalAnnotation], old.Status.HeldRemoval
	switch {
	case id == "" || id == old.Annotations[v1beta1.ApproveRemovalAnnotation]:
	case held == nil:
		v.warn("%s approves nothing: no removal is held", v1beta1.ApproveRemovalAnnotation)
	case held.ID != id:
		v.warn("%s approves nothing: the held removal, of %d entries, has the id %s", v1beta1.ApproveRemovalAnnotation, held.Count, held.ID)
	}
}

// warnOfMove warns of an edit that may lead a cluster to another Consul.
func warnOfMove(v *verdict, cluster, old *v1beta1.ConsulCluster) {
	place := placement.PlaceOf(cluster)
	if old.Status.Store != "" && place != placement.PlaceOf(old) && place != old.Status.StoreAt {
		v.warn("if %s is another Consul than the one that has Lictor's entries, nothing is written there until `lictor approve %s`", place, cluster.Name)
	}
}
