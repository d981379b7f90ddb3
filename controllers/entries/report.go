package entries

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
	"lictor.dev/lictor/internal/mesh/plan"
)

// statusDelay holds back word of a wait, since a status that is about to be overtaken is not worth an API call. In a bulk
// change it is held until the end, as what it waits for is likely part of that.
const statusDelay = 500 * time.Millisecond

// report writes the status, if it has changed, and the Events.
func (p *pass) report(ctx context.Context) (reconcile.Result, error) {
	p.events().changed(p.object, p.changes)
	if p.origin != stored {
		return reconcile.Result{}, nil
	}
	p.memo.changed = p.memo.changed || len(p.changes) > 0
	pending := 0
	for _, r := range p.rows {
		if r.pending() {
			pending++
		}
	}
	if pending > 0 && pending == len(p.rows) {
		// The engine will call.
		return reconcile.Result{}, nil
	}

	previous, next := p.current(), p.nextStatus(p.halt)
	if err := p.listContributions(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	ready := conditions.Ready(next.Observation)
	if equality.Semantic.DeepEqual(previous, next) {
		p.settle(ready)
		return reconcile.Result{}, nil
	}
	if reason := v1beta1.Reason(ready.Reason); pending > 0 || reason == v1beta1.ReasonWaitingForDependency || reason == v1beta1.ReasonBlockedByDependent {
		if wait := p.holdBack(); wait > 0 {
			return reconcile.Result{RequeueAfter: wait}, nil
		}
	}

	if err := p.write(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	if previous.ObservedGeneration != next.ObservedGeneration {
		p.events().warned(p.object, p.memo.warnings)
	}
	p.events().transitioned(p.object, conditions.Ready(previous.Observation), ready)
	p.settle(ready)
	return reconcile.Result{}, nil
}

// holdBack returns how much longer word of a wait may be kept from the status.
func (p *pass) holdBack() time.Duration {
	if p.memo.unreported.IsZero() {
		p.memo.unreported = time.Now()
	}
	waited := time.Since(p.memo.unreported)
	if p.Pool.InBulk(p.ref) {
		return engine.LongestDeferral - waited
	}
	return statusDelay - waited
}

func (p *pass) settle(ready metav1.Condition) {
	p.memo.unreported, p.memo.changed = time.Time{}, false
	if p.memo.counted != ready.Reason {
		metrics.MoveEntry(p.ref.Kind.Name, p.memo.counted, ready.Reason)
		p.memo.counted = ready.Reason
	}
}

func (p *pass) nextStatus(whole plan.Outcome) *v1beta1.EntryStatus {
	previous, generation := p.current(), p.object.GetGeneration()
	next := &v1beta1.EntryStatus{LastSyncedTime: previous.LastSyncedTime}
	for _, r := range p.rows {
		if r.leaving && r.OK() {
			continue
		}
		if r.pending() {
			// After a restart, what was true stands until the cluster says otherwise.
			if before, ok := p.reported(r.cluster); ok && previous.ObservedGeneration == generation && !r.leaving {
				next.Clusters = append(next.Clusters, before)
				continue
			}
			r.Outcome = plan.Because(v1beta1.ReasonClusterUnavailable, "no answer yet")
		}
		next.Clusters = append(next.Clusters, v1beta1.ClusterSync{
			Name: r.cluster, Ready: r.OK(), Reason: r.Reason, Message: conditions.Shorten(r.Message), PeeringState: r.peeringState,
		})
	}
	if p.facts.Record.WriteTo(next); p.shares() {
		next.ObservedUID = p.object.GetUID()
	}
	if whole.Reason == "" {
		whole = p.summarize(next.Clusters)
	}
	next.Observation = conditions.ObserveEntry(previous.Observation, generation, whole.Reason, whole.Message)
	wasSynced := conditions.Ready(previous.Observation).Status == metav1.ConditionTrue && previous.ObservedGeneration == generation
	if whole.OK() && (!wasSynced || p.memo.changed) {
		next.LastSyncedTime = new(metav1.Now().Rfc3339Copy())
	}
	return next
}

// summarize picks the row that most needs attention.
func (p *pass) summarize(rows []v1beta1.ClusterSync) plan.Outcome {
	failing := slices.DeleteFunc(slices.Clone(rows), func(row v1beta1.ClusterSync) bool { return row.Ready })
	if len(failing) == 0 {
		message := "Consul holds the entry"
		if len(rows) > 1 {
			message += fmt.Sprintf(" on all %d clusters", len(rows))
		}
		if i := slices.IndexFunc(rows, func(row v1beta1.ClusterSync) bool { return row.Message != "" }); i >= 0 {
			message += ". " + rows[i].Message
		}
		if len(p.memo.warnings) > 0 {
			message += ". Warning: " + entry.Summarize(p.memo.warnings)
		}
		return plan.Outcome{Reason: v1beta1.ReasonSynced, Message: message}
	}
	worst := failing[max(slices.IndexFunc(failing, func(row v1beta1.ClusterSync) bool { return row.Reason.Stalls() }), 0)]
	message := cmp.Or(worst.Message, string(worst.Reason))
	if len(rows) > 1 {
		message = fmt.Sprintf("%d of %d clusters are not ready. On %s: %s", len(failing), len(rows), worst.Name, message)
	}
	return plan.Outcome{Reason: worst.Reason, Message: message}
}
