package claim

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/placement"
	"lictor.dev/lictor/internal/mesh/plan"
)

// Status returns the object's next status, once every cluster's result has been absorbed. changed says whether Consul
// has been changed since the last status.
func (d *Decision) Status(changed bool, now time.Time) *v1beta1.EntryStatus {
	next := &v1beta1.EntryStatus{Target: placement.NameOf(d.Object.GetOptions().Target), LastSyncedTime: d.Reported.LastSyncedTime}
	for _, row := range d.Rows {
		if !row.Leaving || !row.OK() {
			next.Clusters = append(next.Clusters, d.clusterStatus(row))
		}
	}
	d.Record.WriteTo(next)
	if d.Deleting() {
		next.DeletedBy = d.Reported.DeletedBy
	}
	if entry.SharesWith(d.Object) != nil {
		next.ObservedUID = d.Object.GetUID()
	}

	whole := d.summarize(next.Clusters)
	next.Observation = conditions.ObserveEntry(d.Reported.Observation, d.Object.GetGeneration(), whole.Reason, whole.Message)
	wasReady := d.reportedThisSpec() && conditions.Ready(d.Reported.Observation).Status == metav1.ConditionTrue
	if whole.OK() && (!wasReady || changed) {
		next.LastSyncedTime = new(metav1.NewTime(now).Rfc3339Copy())
	}
	return next
}

func (d *Decision) reportedThisSpec() bool {
	return d.Reported.ObservedGeneration == d.Object.GetGeneration()
}

// reportedOn returns what the last status says of a cluster, if that is about the present spec.
func (d *Decision) reportedOn(cluster string) (v1beta1.ClusterSync, bool) {
	i := slices.IndexFunc(d.Reported.Clusters, func(row v1beta1.ClusterSync) bool { return row.Name == cluster })
	if i < 0 || !d.reportedThisSpec() {
		return v1beta1.ClusterSync{}, false
	}
	return d.Reported.Clusters[i], true
}

func (d *Decision) wasReadyOn(cluster *v1beta1.ConsulCluster) bool {
	row, _ := d.reportedOn(cluster.Name)
	return row.Ready
}

func (d *Decision) clusterStatus(row Row) v1beta1.ClusterSync {
	if row.Pending() {
		// After a restart, what was true stands until the cluster says otherwise.
		if before, found := d.reportedOn(row.Cluster); found && !row.Leaving {
			return before
		}
		row.Outcome = plan.Because(v1beta1.ReasonClusterUnavailable, "no answer yet")
	}
	return v1beta1.ClusterSync{
		Name:               row.Cluster,
		Ready:              row.OK(),
		Reason:             row.Reason,
		Message:            conditions.Shorten(row.Message),
		PeeringState:       row.PeeringState,
		Token:              d.tokenOn(row.Cluster),
		FormerInstallation: row.FormerInstallation,
	}
}

// summarize returns how the object stands as a whole, which is as on the cluster that most needs attention.
func (d *Decision) summarize(rows []v1beta1.ClusterSync) plan.Outcome {
	if d.Halt.Reason != "" {
		return d.Halt
	}
	nowhere := d.World.Nowhere(d.Object.GetOptions().Target)
	guarded := slices.ContainsFunc(d.Rows, func(row Row) bool { return row.Reason == v1beta1.ReasonRemovalHeld })
	if nowhere != "" && !guarded && !d.Deleting() {
		return plan.Outcome{Reason: v1beta1.ReasonClusterUnavailable, Message: nowhere}
	}
	failing := slices.DeleteFunc(slices.Clone(rows), func(row v1beta1.ClusterSync) bool { return row.Ready })
	if len(failing) == 0 {
		return plan.Outcome{Reason: v1beta1.ReasonSynced, Message: d.successMessage(rows)}
	}
	worst := failing[0]
	if i := slices.IndexFunc(failing, func(row v1beta1.ClusterSync) bool { return row.Reason.Stalls() }); i >= 0 {
		worst = failing[i]
	}
	message := cmp.Or(worst.Message, string(worst.Reason))
	if len(rows) > 1 {
		message = fmt.Sprintf("%d of %d clusters are not ready. On %s: %s", len(failing), len(rows), worst.Name, message)
	}
	return plan.Outcome{Reason: worst.Reason, Message: message}
}

func (d *Decision) successMessage(rows []v1beta1.ClusterSync) string {
	message := "Consul holds the entry"
	if len(rows) > 1 {
		message += fmt.Sprintf(" on all %d clusters", len(rows))
	}
	if i := slices.IndexFunc(rows, func(row v1beta1.ClusterSync) bool { return row.Message != "" }); i >= 0 {
		message += ". " + rows[i].Message
	}
	if len(d.Checked.Warnings) > 0 {
		message += ". Warning: " + entry.Summarize(d.Checked.Warnings)
	}
	return message
}
