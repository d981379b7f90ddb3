package cluster

import (
	"cmp"
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/lookup"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/kube/status"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/kinds"
	"lictor.dev/lictor/internal/mesh/plan"
	"lictor.dev/lictor/internal/mesh/removal"
)

func (r *Reconciler) report(ctx context.Context, world *lookup.World, cluster *v1beta1.ConsulCluster, paused plan.Outcome, health engine.Health, consulID string, hold *v1beta1.HeldRemoval) error {
	outcome := cmp.Or(paused, health.Outcome)
	switch {
	case !outcome.OK():
	case holds(hold):
		outcome = removal.Explain(cluster.Name, hold)
	case health.Version == "":
		outcome = plan.Because(v1beta1.ReasonConnected, "Consul answers. Its version is unknown, as the token lacks agent read")
	default:
		outcome = plan.Because(v1beta1.ReasonConnected, "Consul answers")
	}
	next := cluster.Status
	next.HeldRemoval, next.Fleet = hold, world.LimitsOn(cluster)
	// Without a reason, the first attempt is under way, and the engine will call.
	if outcome.Reason != "" {
		next.Observation, next.Store = conditions.Observe(next.Observation, cluster.Generation, outcome.Reason, outcome.Message), consulID
	}
	if health.OK() {
		next.Version, next.Datacenter = health.Version, health.Datacenter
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

	switch before := cluster.Status.HeldRemoval; {
	case holds(hold) && !holds(before):
		r.announce(ctx, cluster, "Guard", removal.Explain(cluster.Name, hold))
	case holds(before) && hold != nil && hold.Approved:
		r.announce(ctx, cluster, "Guard", plan.Because(removalApproved, "the removal of %d entries is approved, as %s", hold.Count, hold.ID))
	}
	if ready := conditions.Ready(next.Observation); ready.Reason != conditions.Ready(cluster.Status.Observation).Reason && outcome.Reason != v1beta1.ReasonRemovalHeld {
		r.announce(ctx, cluster, "Connect", outcome)
	}
	return nil
}

// removalApproved is the reason of an Event only.
const removalApproved v1beta1.Reason = "RemovalApproved"

func holds(hold *v1beta1.HeldRemoval) bool { return hold != nil && !hold.Approved }

func (r *Reconciler) announce(ctx context.Context, cluster *v1beta1.ConsulCluster, action string, outcome plan.Outcome) {
	severity := corev1.EventTypeWarning
	if outcome.Reason == v1beta1.ReasonConnected || outcome.Reason == v1beta1.ReasonSuspended || outcome.Reason == removalApproved {
		severity = corev1.EventTypeNormal
	}
	r.recorder.Eventf(cluster, nil, severity, string(outcome.Reason), action, "%s", conditions.Shorten(outcome.Message))
	ctrl.LoggerFrom(ctx).Info("Cluster health changed", "reason", outcome.Reason, "detail", outcome.Message)
}
