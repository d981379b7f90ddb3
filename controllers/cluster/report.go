package cluster

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

// report writes the cluster's status, if it has changed, and then the Events.
func (r *Reconciler) report(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster, found findings) error {
	health, hold := found.health, found.hold
	outcome := cmp.Or(found.paused, health.Outcome)
	switch {
	case !outcome.OK() && outcome.Reason != "" && found.deleting.Reason != "":
		outcome.Message += ". Meanwhile " + found.deleting.Message
	case !outcome.OK():
	case holds(hold) && found.deleting.Reason != "":
		outcome = removal.Explain(cluster.Name, hold)
		outcome.Message += ". Meanwhile " + found.deleting.Message
	case holds(hold):
		outcome = removal.Explain(cluster.Name, hold)
	case found.deleting.Reason != "":
		outcome = found.deleting
	case health.Version == "":
		outcome = plan.Because(v1beta1.ReasonConnected, "Consul answers. Its version is unknown, as the token lacks agent read")
	default:
		outcome = plan.Because(v1beta1.ReasonConnected, "Consul answers")
	}
	next := cluster.Status
	next.HeldRemoval = hold
	next.Fleet = world.LimitsOn(cluster)
	// An outcome has no reason while the first attempt to connect is under way. The engine causes another reconcile after
	// it.
	if outcome.Reason != "" {
		next.Observation = conditions.Observe(next.Observation, cluster.Generation, outcome.Reason, outcome.Message)
	}
	if found.consulID != "" {
		next.Store = found.consulID
		next.StoreAt = placement.PlaceOf(cluster)
	} else if next.StoreAt == "" && next.Store != "" {
		// The status is from before 0.3.0, and its generation is about to stop telling that the cluster was edited.
		next.StoreAt = "its address before the upgrade"
	}
	if health.OK() {
		next.Version = health.Version
		next.Datacenter = health.Datacenter
	}
	count := 0
	if holds(hold) {
		count = int(hold.Count)
	}
	metrics.SetRemovalsHeld(cluster.Name, count)
	if equality.Semantic.DeepEqual(next, cluster.Status) {
		return nil
	}
	if _, err := status.Write(ctx, r.Client, kinds.ConsulCluster.Name, cluster, next); err != nil {
		return err
	}

	before := cluster.Status.HeldRemoval
	switch {
	case holds(hold) && !holds(before):
		r.announce(ctx, cluster, removal.Explain(cluster.Name, hold))
	case holds(before) && hold != nil && hold.Approved:
		r.announce(ctx, cluster, plan.Because(removalApproved, "the hold of %d entries is approved, as %s", hold.Count, hold.ID))
	}
	reasonChanged := conditions.Ready(next.Observation).Reason != conditions.Ready(cluster.Status.Observation).Reason
	if reasonChanged && outcome.Reason != v1beta1.ReasonRemovalHeld {
		r.announce(ctx, cluster, outcome)
	}
	return nil
}

// removalApproved is a reason that only Events have, and no condition.
const removalApproved v1beta1.Reason = "RemovalApproved"

// holds reports whether there is a hold that nobody has approved yet.
func holds(hold *v1beta1.HeldRemoval) bool { return hold != nil && !hold.Approved }

func (r *Reconciler) announce(ctx context.Context, cluster *v1beta1.ConsulCluster, outcome plan.Outcome) {
	severity := corev1.EventTypeWarning
	routine := []v1beta1.Reason{v1beta1.ReasonConnected, v1beta1.ReasonSuspended, v1beta1.ReasonTerminating, removalApproved}
	if slices.Contains(routine, outcome.Reason) {
		severity = corev1.EventTypeNormal
	}
	r.Recorder.Event(cluster, severity, string(outcome.Reason), conditions.Shorten(outcome.Message))
	ctrl.LoggerFrom(ctx).Info("Cluster health changed", "reason", outcome.Reason, "detail", outcome.Message)
}
