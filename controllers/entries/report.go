package entries

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"lictor.dev/lictor/apis/v1beta1"
	"lictor.dev/lictor/internal/consul/engine"
	"lictor.dev/lictor/internal/kube/metrics"
	"lictor.dev/lictor/internal/mesh/conditions"
	"lictor.dev/lictor/internal/mesh/entry"
)

// statusDelay is how long a status that only reports a wait is put off, since one that is about to be replaced is not
// worth an API call. In a bulk change it is put off until the end, because what the object waits for is likely part of
// that change.
const statusDelay = 500 * time.Millisecond

// resultDelay returns how long a cluster's result for an object can wait. The status waits for the other clusters anyway,
// and a reconcile looks at each, so one for each result would take time that grows with their square.
func (r *Reconciler) resultDelay(ref entry.Ref) time.Duration {
	if known, ok := r.memos.Load(ref); ok && known.(*memo).awaited.Add(-1) > 0 {
		return statusDelay
	}
	return 0
}

// waits reports whether a reason is likely to end by itself.
func waits(reason v1beta1.Reason) bool {
	return reason == v1beta1.ReasonWaitingForDependency || reason == v1beta1.ReasonBlockedByDependent
}

// noteChanges emits the Events for what was done in Consul. The engine tells of each change only once, so this cannot wait
// for the end of a pass that may fail.
func (p *pass) noteChanges(changes []engine.Change) {
	p.events().changed(p.object, changes)
	p.memo.changed = p.memo.changed || len(changes) > 0
}

// report writes the status, if it has changed, and its Events.
func (p *pass) report(ctx context.Context) (reconcile.Result, error) {
	if p.origin != stored {
		return reconcile.Result{}, nil
	}
	pending := 0
	for _, row := range p.decision.Rows {
		if row.Pending() {
			pending++
		}
	}
	if pending > 0 && pending == len(p.decision.Rows) {
		// Every cluster is still at work. The engine causes another reconcile when it has a result.
		return reconcile.Result{}, nil
	}

	previous := p.current()
	next := p.decision.Status(p.memo.changed, time.Now())
	if err := p.listContributions(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	ready := conditions.Ready(next.Observation)
	if equality.Semantic.DeepEqual(previous, next) {
		p.settle(ready)
		return reconcile.Result{}, nil
	}
	if pending > 0 || waits(v1beta1.Reason(ready.Reason)) {
		wait := p.statusDelayLeft()
		if wait > 0 {
			return reconcile.Result{RequeueAfter: wait}, nil
		}
	}

	if err := p.write(ctx, next); err != nil {
		return reconcile.Result{}, err
	}
	if previous.ObservedGeneration != next.ObservedGeneration {
		p.events().warned(p.object, p.memo.checked.Warnings)
	}
	p.events().transitioned(p.object, conditions.Ready(previous.Observation), ready)
	p.settle(ready)
	return reconcile.Result{}, nil
}

// statusDelayLeft returns how much longer a status that reports a wait may be put off. The first call starts the delay.
func (p *pass) statusDelayLeft() time.Duration {
	if p.memo.unreported.IsZero() {
		p.memo.unreported = time.Now()
	}
	waited := time.Since(p.memo.unreported)
	inBulk := p.Pool.InBulk(p.ref)
	if inBulk {
		return engine.LongestDeferral - waited
	}
	return statusDelay - waited
}

// settle notes that the status is up to date, and counts the object under its reason in the metrics.
func (p *pass) settle(ready metav1.Condition) {
	p.memo.unreported = time.Time{}
	p.memo.changed = false
	if p.memo.counted != ready.Reason {
		metrics.MoveEntry(p.ref.Kind.Name, p.memo.counted, ready.Reason)
		p.memo.counted = ready.Reason
	}
}
