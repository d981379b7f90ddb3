package cluster

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

const (
	// deletionRecheck is how often a deletion that waits is looked at, and crdRecheck how often its CRD is.
	deletionRecheck = time.Second
	crdRecheck      = 5 * time.Second
)

// deletion is what is known of a cluster that is being deleted.
type deletion struct {
	uid types.UID
	// busy is when the deletion was first seen, or last had something to wait for.
	busy, crdChecked time.Time
}

// finalize lets a deleted cluster go once it has no token and no pending removal. It returns Synced then, and otherwise
// what the deletion waits for.
func (r *Reconciler) finalize(ctx context.Context, cluster *v1beta1.ConsulCluster, tally removal.Tally) (plan.Outcome, error) {
	d := r.deletions[cluster.Name]
	if d == nil || d.uid != cluster.UID {
		d = &deletion{uid: cluster.UID, busy: time.Now()}
		r.deletions[cluster.Name] = d
	}
	crdGoing := false
	if time.Since(d.crdChecked) >= crdRecheck {
		var err error
		crdGoing, err = status.CRDGoing(ctx, r.Live, kinds.ConsulCluster.CRDName())
		if err != nil {
			return plan.Outcome{}, err
		}
		d.crdChecked = time.Now()
	}

	waits := awaited(tally)
	if waits.Reason != "" {
		d.busy = time.Now()
	} else if tally.Total > 0 && time.Since(d.busy) < removal.Quiet {
		// Whatever has deleted the cluster may be about to delete its entries too.
		waits = plan.Because(v1beta1.ReasonTerminating, "its deletion waits a moment for the objects that are deleted with it")
	}
	if waits.Reason != "" && !crdGoing {
		return waits, nil
	}
	return plan.Synced, status.SetFinalizer(ctx, r.Client, kinds.ConsulCluster.Name, cluster, false)
}

// awaited says what a cluster's deletion has to wait for, or nothing.
func awaited(tally removal.Tally) plan.Outcome {
	const giveUp = "If this Consul has gone for good, remove the finalizer " + v1beta1.Finalizer
	if len(tally.Tokens) > 0 {
		return plan.Because(v1beta1.ReasonTerminating,
			"its deletion waits for the tokens of these ACLTokens, which need to be deleted, orphaned or given another target: %s. %s",
			entry.Summarize(slices.Compact(slices.Sorted(slices.Values(tally.Tokens)))), giveUp)
	}
	var keys []entry.Key
	for _, pending := range tally.Pending {
		keys = append(keys, pending.Key)
	}
	if len(keys) == 0 {
		return plan.Outcome{}
	}
	slices.SortFunc(keys, entry.Key.Compare)
	return plan.Because(v1beta1.ReasonTerminating, "its deletion waits for the removal of %s. %s", entry.Summarize(keys), giveUp)
}

// releaseRenamed lets a deleted cluster that has a successor go, once every object has moved its record there. It returns
// how soon to look again, and does nothing for any other name.
func (r *Reconciler) releaseRenamed(ctx context.Context, world *lookup.World, name string) (time.Duration, error) {
	delete(r.deletions, name)
	old, _ := world.Renamed(name)
	if old == nil {
		return 0, nil
	}
	tallies, err := world.Tallies(ctx, old)
	if err != nil || tallies[0].Recorded > 0 {
		return deletionRecheck, err
	}
	return 0, status.SetFinalizer(ctx, r.Client, kinds.ConsulCluster.Name, old, false)
}
